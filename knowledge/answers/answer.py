"""An answer, and the sentences that it is put in. Values go in as they are, and users' words never do."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal, NamedTuple

from knowledge.answers.quantities import is_empty, truth_of, with_unit
from knowledge.facts import Fact

MOST_LISTED = 5
_MOST_OFFERED = 12
_IS_SENTENCE = re.compile(r"[。！？!?\n]|(です|ます|ません|ください)$")


class Cell(NamedTuple):
    table: str
    row: str
    column: str
    value: str


@dataclass(frozen=True)
class Answer:
    """`cells` from the builder's data, or `facts` of common sense, are what the text rests on.

    The `kind` is `value` if it states any, `which` if it asks for the row, `empty` if the cells are, and `unknown`
    if no row or column fits. One that `defers` is only for a turn that nothing else of the bot's takes.
    """

    text: str
    kind: Literal["value", "which", "empty", "unknown"]
    cells: list[Cell] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    defers: bool = False

    @property
    def is_found(self) -> bool:
        return self.kind != "unknown" and not self.defers


def stating(cells: Sequence[Cell], *, opening: str = "", lacks: bool = False) -> Answer:
    sentences = []
    for row, group in groupby(cells, key=lambda cell: cell.row):
        for number, cell in enumerate(group):
            heading, value = with_unit(cell.column, cell.value)
            subject = heading if number or row in opening else f"{row}の{heading}"
            if is_empty(cell.value):
                sentences.append(f"すみません、{subject}は情報がありません。")
            elif _IS_SENTENCE.search(cell.value):
                sentences.append(
                    f"{subject}は次のとおりです。{cell.value}{'' if cell.value[-1] in '。！？!?' else '。'}"
                )
            else:
                is_word = truth_of(value) is not None
                sentences.append(f"{subject}は「{value}」です。" if is_word else f"{subject}は{value}です。")
    text = opening + "".join(sentences) + ("そのほかは情報がありません。" if lacks else "")
    return Answer(text, "empty" if all(is_empty(cell.value) for cell in cells) else "value", list(cells))


def listing(cells: Sequence[Cell], *, has_more: bool) -> Answer:
    """The rows that a search found. Values that they all share are stated once."""
    names = list(dict.fromkeys(cell.row for cell in cells))
    if not names:
        return Answer("すみません、その条件に合うものは見つかりませんでした。", "empty")
    opening = f"{'、'.join(names)}{'など' if has_more else ''}があります。"
    if len(names) == 1:
        return stating(cells, opening=opening)
    own = [cell for cell in cells if cell.row == names[0]]
    if len({(cell.column, cell.value) for cell in cells}) == len(own):
        return replace(stating(own, opening=f"{opening}いずれも"), cells=list(cells))
    answer = stating(cells)
    return replace(answer, text=opening + answer.text)


def asking_which(names: Sequence[str]) -> Answer:
    if not 1 < len(set(names)) <= MOST_LISTED:
        return Answer("当てはまるものがいくつもあります。名前を詳しく教えてください。", "which")
    listed = f"{names[0]}と{names[1]}のどちら" if len(names) == 2 else f"{'、'.join(names)}のどれ"
    return Answer(f"{listed}についてですか？", "which")


def asking_what() -> Answer:
    return Answer("どれについてですか？名前を教えてください。", "unknown")


def lacking(row: Sequence[Cell]) -> Answer:
    """The wording may only have been missed, so the headings are offered to ask again by."""
    headings = list(dict.fromkeys(with_unit(cell.column, cell.value)[0] for cell in row if not is_empty(cell.value)))
    more = "など" * (len(headings) > _MOST_OFFERED)
    offer = f"{'、'.join(headings[:_MOST_OFFERED])}{more}ならお答えできます。" if headings else ""
    return Answer(f"すみません、{row[0].row}について、その情報はありません。{offer}", "unknown")
