"""The Accommodation Search Dialog Corpus (ASDC), in which people rewrote each customer's turn to stand alone."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dialogue.turns import Turn
from training.corpora.splits import Split


@dataclass(frozen=True)
class Rewritten:
    """A dialogue up to a customer's turn, and each of that turn's `sentences` as typed and as written out in full."""

    id: str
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
                yield Rewritten(said["id"]["id"], "main", turns, rewrites[said["id"]["id"]])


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
            yield Rewritten(name, path.name.removesuffix(".Example.jsonl"), turns, sentences)


def _rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def _turn_id(row: dict[str, Any]) -> str:
    return str(row["sid"]["id"]).rpartition("-")[0]


def _turn(said: dict[str, Any]) -> Turn:
    return Turn("user" if said["name"].startswith(("customer", "user")) else "bot", said["text"])
