"""はい or いいえ before a cell, only where the question leaves no doubt about what they would mean."""

import operator
import re

from dialogue.morphology import nfkc
from knowledge.answers.bounds import BOUND, limits_of
from knowledge.answers.columns import HEADING_WORD
from knowledge.answers.quantities import quantity_of, truth_of
from knowledge.answers.questions import Question
from knowledge.answers.spelling import plain

_COPULA = r"(です|でした|だ|なの|なんです)?(か|っけ|よね|かな)?\W*$"
_AFFIRMS = re.compile(r"(は|って|も)?、?(まだ)?(あ(る|ります)|でき(る|ます)|可能|ok|OK)(の|ん)?" + _COPULA)
_IS = re.compile(_COPULA)
_TESTS = {"<=": operator.le, "<": operator.lt, ">=": operator.ge, ">": operator.gt}


def yes_or_no(question: Question, column: int, value: str) -> str:
    truth = _truth(question, column, nfkc(value))
    return "" if truth is None or question.kinds else "はい、" if truth else "いいえ、"


def _truth(question: Question, column: int, value: str) -> bool | None:
    if (bound := BOUND.search(question.text)) and _IS.match(question.text, bound.end()):
        limits, held = limits_of(bound), quantity_of(value)
        if not held or not limits or any(limit.unit != held.unit for _, limit in limits):
            return None
        return all(_TESTS[test](held.size, limit.size) for test, limit in limits)
    term = max((term for term in question.terms if column in term.columns), default=None, key=lambda term: term.last)
    if term is None:
        return None
    utterance = question.utterance
    ending = utterance.text(term.last, question.last)
    # Only the heading itself will do: 喫煙できますか has the opposite answer under 禁煙.
    if term.columns[column] > 1 and _AFFIRMS.match(ending):
        return truth_of(value)
    # A list may be incomplete, so a value that is not in it is not denied.
    if term.role == "value" and term.columns[column] < HEADING_WORD and _IS.match(ending):
        return plain(utterance.text(term.first, term.last)) in map(plain, value.split("、")) or None
    return None
