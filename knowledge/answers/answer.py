"""An answer, and the sentences that it is put in. Values go in as they are, and users' words never do."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

from knowledge.answers.quantities import is_empty
from knowledge.facts import Fact

MOST_LISTED = 5
_IS_SENTENCE = re.compile(r"[。！？!?\n]|(です|ます|ません|ください)$")
_YES = re.compile(r"あり|有り?|可能?|[○◯〇]|yes|true|ok", re.IGNORECASE)
_NO = re.compile(r"なし|無し?|不可能?|[×✕]|no|false|ng", re.IGNORECASE)


class Cell(NamedTuple):
    table: str
    row: str
    column: str
    value: str


@dataclass(frozen=True)
class Answer:
    """`cells` from the builder's data, or `facts` of common sense, are what the text rests on.

    The `kind` is `value` if it states any, `which` if it asks for the row, `empty` if the cells are, and `unknown`
    if no row or column fits.
    """

    text: str
    kind: Literal["value", "which", "empty", "unknown"]
    cells: list[Cell] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)

    @property
    def is_found(self) -> bool:
        return self.kind != "unknown"


def stating(cells: Sequence[Cell], *, opening: str = "", lacks: bool = False) -> Answer:
    sentences = []
    for row, group in groupby(cells, key=lambda cell: cell.row):
        for number, cell in enumerate(group):
            subject = cell.column if number or row in opening else f"{row}の{cell.column}"
            if is_empty(cell.value):
                sentences.append(f"すみません、{subject}は情報がありません。")
            elif _IS_SENTENCE.search(cell.value):
                sentences.append(
                    f"{subject}は次のとおりです。{cell.value}{'' if cell.value[-1] in '。！？!?' else '。'}"
                )
            else:
                is_word = _YES.fullmatch(cell.value) or _NO.fullmatch(cell.value)
                sentences.append(f"{subject}は「{cell.value}」です。" if is_word else f"{subject}は{cell.value}です。")
    text = opening + "".join(sentences) + ("そのほかは情報がありません。" if lacks else "")
    return Answer(text, "empty" if all(is_empty(cell.value) for cell in cells) else "value", list(cells))


def truth_of(value: str) -> bool | None:
    return True if _YES.fullmatch(value) else False if _NO.fullmatch(value) else None


def asking_which(names: Sequence[str]) -> Answer:
    if not 1 < len(set(names)) <= MOST_LISTED:
        return Answer("当てはまるものがいくつもあります。名前を詳しく教えてください。", "which")
    listed = f"{names[0]}と{names[1]}のどちら" if len(names) == 2 else f"{'、'.join(names)}のどれ"
    return Answer(f"{listed}についてですか？", "which")


def asking_what() -> Answer:
    return Answer("どれについてですか？名前を教えてください。", "unknown")


def lacking(name: str) -> Answer:
    return Answer(f"すみません、{name}について、その情報はありません。", "unknown")
