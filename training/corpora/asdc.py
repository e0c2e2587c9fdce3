"""The Accommodation Search Dialog Corpus (ASDC), in which people rewrote each customer's turn to stand alone."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from dialogue.morphology import split_words
from dialogue.turns import Turn
from training.corpora.splits import Split

_KNOWN_SHARE = 0.7


@dataclass(frozen=True)
class Rewritten:
    """A dialogue up to a customer's turn, and each of that turn's `sentences` as typed and as written out in full."""

    id: str
    dialogue: str
    part: str
    turns: list[Turn]
    sentences: list[tuple[str, str]]

    @property
    def rewrite(self) -> str:
        return " ".join(rewrite for _, rewrite in self.sentences)


def read_dialogues(folder: Path, split: Split = "train") -> Iterator[Rewritten]:
    """Each customer's turn in the long chats of a split. A mere greeting has an empty rewrite."""
    for path in sorted((folder / "data/main/dialog/json").glob("*.json")):
        dialogue = json.loads(path.read_text(encoding="utf-8"))
        if dialogue["meta"]["purpose"] != split:
            continue
        rewrites = defaultdict(list)
        for row in _rows(folder / f"data/main/scud/{path.stem}.jsonl"):
            rewrites[_turn_id(row)].append((row["text"].replace("▁", "\n"), row["scud"]))
        turns: list[Turn] = []
        for said in dialogue["utterances"]:
            turns = [*turns, _turn(said)]
            if turns[-1].speaker == "user":
                yield Rewritten(said["id"]["id"], path.stem, "main", turns, rewrites[said["id"]["id"]])


def read_exchanges(folder: Path) -> Iterator[Rewritten]:
    """The short exchanges of the training split. Each row rewrites one sentence, so a turn's rows are joined."""
    for path in sorted((folder / "data/supplemental/scud").glob("*.jsonl")):
        by_turn = defaultdict(list)
        for row in _rows(path):
            if row["purpose"] == "train":
                by_turn[_turn_id(row)].append(row)
        for name, rows in by_turn.items():
            turns = [*map(_turn, rows[0]["context"]), Turn("user", "".join(rows[0]["sources"]))]
            sentences = [
                (row["sources"][int(row["sid"]["id"].rpartition("-")[2])], " ".join(row["targets"])) for row in rows
            ]
            yield Rewritten(name, name, path.name.removesuffix(".Example.jsonl"), turns, sentences)


def read_plain_exchanges(folder: Path) -> Iterator[list[Turn]]:
    """The short exchanges of the training split that nobody rewrote."""
    for path in sorted((folder / "data/vanilla").glob("*.jsonl")):
        yield from (list(map(_turn, row["utterances"])) for row in _rows(path) if row["purpose"] == "train")


def says_most_of(rewrite: str, phrase: str, *, besides: str) -> bool:
    """Whether a rewrite holds most of those nouns of `phrase` that the typed turn, `besides`, does not."""
    words = _nouns_of(phrase)
    new = [word for word in words if word not in besides] or words
    return sum(len(word) for word in new if word in rewrite) >= _KNOWN_SHARE * sum(map(len, new))


@lru_cache(maxsize=1024)
def _nouns_of(phrase: str) -> list[str]:
    return [word.text for word in split_words(phrase) if word.pos in ("名詞", "形状詞")] or [phrase]


def _rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def _turn_id(row: dict[str, Any]) -> str:
    return str(row["sid"]["id"]).rpartition("-")[0]


def _turn(said: dict[str, Any]) -> Turn:
    return Turn("user" if said["name"].startswith(("customer", "user")) else "bot", said["text"])
