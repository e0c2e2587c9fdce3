"""Hotel customers' turns in ASDC, with what people said that they meant."""

import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.scoring.rows import Json, as_rows, from_lines
from benchmarks.scoring.text import CONTENT, fold, said_in
from training.corpora.asdc import read_dialogues
from training.corpora.splits import Split

# The rewriters add these to nearly every turn. Adding one is neither wanted nor wrong.
_GENERIC = (
    "宿 ホテル 旅館 宿泊 旅行 希望 要望 条件 予定 利用 予約 今回 以上 良 方 探 知 泊 何 様 名 プラン タイプ"
).split()
_BARE = re.compile(r"(はい|ええ|いいえ|いえ|そうですね|そうです|大丈夫です|ありがとうございます|わかりました|\W)+")
_ORDINAL = re.compile("前者|後者|最初の|[1一2二](つ目|番目)")


def lodging(folder: Path, split: Split) -> Iterator[Json]:
    """Each rewritten turn of the long chats."""
    for turn in (each for each in read_dialogues(folder, split) if each.rewrite):
        name, turns, rewrite = turn.id, as_rows(turn.turns), turn.rewrite
        typed = turns[-1]["text"]
        words = [] if _BARE.fullmatch(typed) else _restored(rewrite, typed, said_in(turns[-5:-1]))
        needs = [word for word in words if len(word) > 1]
        yield {"id": name, "turns": turns[-10:], "meaning": " ".join([rewrite, *_GENERIC]), "needs": needs}


def choices(folder: Path, split: Split) -> Iterator[Json]:
    """Answers that pick the first or the second of two options. The word that tells the two apart is needed."""
    for row in from_lines((folder / "data/supplemental/scud/2turn_choices.Example.jsonl").read_bytes()):
        name, question = row["sid"]["id"], row["context"][-1]["text"]
        typed, rewrite = "".join(row["sources"]), " ".join(row["targets"])
        pointing = row["sources"][int(name.rpartition("-")[2])]
        if row["purpose"] != split or not _ORDINAL.search(pointing) or re.search("[?？]|ですか", typed):
            continue
        words = _restored(rewrite, typed, fold(question))
        if telling := [word for word in words if fold(question).count(word) == 1 and word != "部屋"]:
            turns = [{"speaker": "bot", "text": question}, {"speaker": "user", "text": typed}]
            meaning = " ".join([rewrite, "部屋", *_GENERIC])
            yield {"id": name, "turns": turns, "meaning": meaning, "needs": telling[-1:], "strict": True}


def _restored(rewrite: str, typed: str, earlier: str) -> list[str]:
    """The rewrite's words that were said earlier and not typed. 【customer】 stands for the speaker."""
    words = dict.fromkeys(CONTENT.findall(fold(re.sub("【.*?】", " ", rewrite).replace(" ", "、"))))
    return [word for word in words if word not in _GENERIC and word in earlier and word not in fold(typed)]
