"""Questions that pick a row by its value, such as 安いほう and どっちが軽い."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from knowledge.answers.catalogue import Thing
from knowledge.answers.choosing import choose_columns
from knowledge.answers.columns import ColumnIndex
from knowledge.answers.quantities import quantity_of
from knowledge.answers.questions import Question

SUPERLATIVE = re.compile(r"一番|いちばん|最も|もっとも|最安")
_CHOOSES = re.compile(r"どっち|どちら(?!も)|どれ(?![くぐだほ])|より")
_PICKS = re.compile(r"な?(ほう|方|やつ|もの|の(は|が|を|で(?!す)|って|の))")


class Comparison(NamedTuple):
    """`rest` is the question without the words that compare."""

    column: int | None
    adjective: str
    wants_greatest: bool
    rest: Question


def comparison_in(question: Question, allowed: Collection[int], index: ColumnIndex) -> Comparison | None:
    utterance = question.utterance
    is_choice = _CHOOSES.search(question.text) or SUPERLATIVE.search(question.text)
    for n in range(question.first, question.last):
        ends = utterance.classes[n] & {"least", "greatest"}
        picks = _PICKS.match(utterance.text(n + 1, n + 4))
        if not ends or not (is_choice or picks) or any(m.first <= n < m.last for m in utterance.mentions):
            continue
        # In 安いほうの保証, what follows is asked of the winner.
        last = n + 1 if picks or SUPERLATIVE.search(utterance.text(question.first, n)) else question.last
        own = replace(question, terms=[term for term in question.terms if term.first < last], kinds={})
        columns = [c for c in choose_columns(own, allowed, index).columns if index.units[c]]
        rest = replace(
            question,
            terms=[term for term in question.terms if term.first >= last],
            strangers=[number for number in question.strangers if number != n],
        )
        word = utterance.words[n]
        adjective = word.base if word.pos == "形容詞" else f"{word.text}な"
        # A greater date is newer, but a greater age is older.
        is_age = word.lemma in ("古い", "新しい", "最新") and columns and "date" not in index.units[columns[0]]
        is_age = is_age and index.units[columns[0]] != {""}
        return Comparison(columns[0] if columns else None, adjective, ("greatest" in ends) != bool(is_age), rest)
    return None


def winners(things: Sequence[Thing], column: int, *, wants_greatest: bool) -> list[Thing]:
    """None if any value cannot be ranked with the others."""
    quantities = [quantity for thing in things if (quantity := quantity_of(thing.cells.get(column, "")))]
    if len(quantities) < len(things) or len({quantity.unit for quantity in quantities}) != 1:
        return []
    best = (max if wants_greatest else min)(quantities)
    return [thing for thing, quantity in zip(things, quantities, strict=True) if quantity == best]
