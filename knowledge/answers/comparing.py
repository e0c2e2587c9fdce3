"""Questions that pick a row by its value, such as 安いほう and どっちが軽い."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from knowledge.answers.answer import MOST_LISTED
from knowledge.answers.catalogue import Catalogue, Thing
from knowledge.answers.column_choice import choose_columns
from knowledge.answers.columns import SURE, ColumnIndex
from knowledge.answers.focus import Focus
from knowledge.answers.quantities import quantity_of
from knowledge.answers.questions import Question
from knowledge.answers.utterance import GRADES

_SUPERLATIVE = re.compile(r"一番|いちばん|最も|もっとも|最安")
_CHOOSES = re.compile(r"どっち|どちら(?!も)|どれ(?![くぐだほ])|より")
_PICKS = re.compile(r"な?(ほう|方|やつ|もの|の(は|が|を|ある|あり|ない|で(?!す)|って|の))")


class Comparison(NamedTuple):
    """`rest` is the question without the words that compare."""

    column: int
    adjective: str
    wants_greatest: bool
    rest: Question


def comparison_in(question: Question, allowed: Collection[int], index: ColumnIndex) -> Comparison | None:
    utterance, classes = question.utterance, question.utterance.classes
    is_choice = _CHOOSES.search(question.text) or _SUPERLATIVE.search(question.text)
    for n in range(question.first, question.last):
        ends = classes[n] & GRADES
        picks = _PICKS.match(utterance.text(n + 1, n + 4))
        if (
            not ends
            or utterance.text(n + 1, n + 2) == "さ"
            or not (is_choice or picks)
            or _describes_attribute(question, n)
            or (question.points and not picks)
            or any(m.first <= n < m.last for m in utterance.mentions)
        ):
            continue
        # In 安いほうの保証, what follows is asked of the winner.
        last = n + 1 if picks or _SUPERLATIVE.search(utterance.text(question.first, n)) else question.last
        # In 送料無料で軽いの, the adjective is not about what came before で.
        joint = max((m for m in range(question.first, n) if utterance.words[m].text in ("で", "て")), default=0)
        joint = 0 if any(term.role == "noun" and term.last == joint for term in question.terms) else joint
        own = replace(question, terms=[term for term in question.terms if joint <= term.first < last], kinds={})
        columns = choose_columns(own, [column for column in allowed if index.units[column]], index).columns
        if not columns:
            return None
        rest = replace(
            question,
            terms=[t for t in question.terms if t.first >= last and (t.best > SURE or "sort" not in classes[t.first])],
            strangers=[number for number in question.strangers if number != n],
        )
        word = utterance.words[n]
        adjective = word.base if word.pos == "形容詞" else "安い" if word.text == "最安" else f"{word.text}な"
        # 早い and 速い have one lemma.
        is_greatest = "greatest" in ends and ("least" not in ends or word.base == "速い")
        # A greater date is newer, but a greater age is older.
        is_age = word.lemma in ("古い", "新しい", "最新") and "date" not in index.units[columns[0]]
        is_age = is_age and index.units[columns[0]] != {""}
        return Comparison(columns[0], adjective, is_greatest != is_age, rest)
    return None


def _describes_attribute(question: Question, adjective: int) -> bool:
    """いちばん近い駅 is not the nearest row."""
    classes = set[str]().union(*question.utterance.classes[adjective + 1 : adjective + 2])
    is_noun = any(term.first == adjective + 1 and term.role == "noun" for term in question.terms)
    return (is_noun or "attribute" in classes) and "sort" not in classes


def rank(compared: Comparison, focus: Focus, catalogue: Catalogue, *, is_named: bool) -> tuple[list[Thing], str] | None:
    """The winners and a sentence that names them, or all the rows and no sentence if they cannot be ranked."""
    if compared.rest.strangers and not is_named:
        return None
    rows, text = focus.rows if len(focus.rows) > 1 else focus.discussed, compared.rest.text
    is_superlative = bool(_SUPERLATIVE.search(text))
    is_overall = is_superlative and len(focus.rows) < 2 and not re.search("中で|うち", text)
    if is_overall:
        ends = catalogue.columns[compared.column].ends
        rows = tuple(ends[compared.wants_greatest]) if ends and not is_named else ()
    if len(rows) < (1 if is_overall else 2):
        return None
    things = catalogue.things(rows)
    best = winners(things, compared, catalogue)
    if not best or (len(best) == len(things) and not is_overall):
        return things, ""
    names = "と".join(thing.name for thing in best[:MOST_LISTED]) + ("など" if len(best) > MOST_LISTED else "")
    scope = "" if not is_superlative else "いちばん" if is_overall or is_named else "その中でいちばん"
    return best[:MOST_LISTED], f"{scope}{compared.adjective}のは{names}です。"


def winners(things: Sequence[Thing], compared: Comparison, catalogue: Catalogue) -> list[Thing]:
    """None if any value cannot be ranked with the others."""
    quantities = [quantity for thing in things if (quantity := quantity_of(catalogue.said(thing, compared.column)))]
    if len(quantities) < len(things) or len({quantity.unit for quantity in quantities}) != 1:
        return []
    best = (max if compared.wants_greatest else min)(quantities)
    return [thing for thing, quantity in zip(things, quantities, strict=True) if quantity == best]
