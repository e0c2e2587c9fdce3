"""The columns that a question's wording asks for."""

import re
from collections.abc import Collection
from itertools import product
from typing import NamedTuple

from knowledge.answers.columns import CUE, HEADING, SURE, TIMES, VALUE, ColumnIndex
from knowledge.answers.questions import Question
from knowledge.answers.terms import Term
from knowledge.answers.utterance import PLAIN


class Choice(NamedTuple):
    """`lacks` is set if an attribute was asked for that none of the columns holds."""

    columns: list[int]
    lacks: bool = False


def choose_columns(question: Question, allowed: Collection[int], index: ColumnIndex) -> Choice:
    """The columns that the wording asks for. Whether the question is about the row at all is not judged here."""
    terms = [term._replace(columns={c: s for c, s in term.columns.items() if c in allowed}) for term in question.terms]
    kinds = {n: kind for n, kind in question.kinds.items() if kind != "what"}
    lacking = [
        term for term in terms if term.role == "noun" and not term.columns and not _is_plain_word(question, term)
    ]
    words = question.utterance.words
    # In 駐車場の料金 and 火葬代, the price is not the row's own.
    for owner, head in product(list(terms), repeat=2):
        is_compound = owner.last == head.first and bool(owner.columns) and words[owner.first].is_nominal
        is_compound = is_compound and owner.role in ("cue", "value") and head.role == "noun" and head.best < HEADING
        is_sure = is_compound or ((owner in lacking or owner.best > SURE) and _qualifies(question, owner, head))
        is_own = head.best > CUE and (head.role == "cue" or head.last - head.first > 2)
        if (
            is_sure
            and owner.columns.keys().isdisjoint(head.columns)
            and not is_own
            and (head.columns or not head.fits or head.fits - TIMES)
        ):
            if owner.role == head.role == "noun" and any("who" in index.fits[column] for column in owner.columns):
                return Choice([], lacks=True)
            terms, lacking = [term for term in terms if term != head], [term for term in lacking if term != head]
        # Nor does ポイントの有効期限 ask for the points.
        elif is_sure and head in lacking and head.fits and head.fits <= TIMES and index.timed.isdisjoint(owner.columns):
            terms = [term for term in terms if term != owner]
    chosen: list[int] = []
    terms = [term for term in terms if term.columns]
    # In 駅からの時間, the station is only where it is measured from.
    terms = [t for t in terms if t.role != "noun" or not question.after(t.last).startswith("から")] or terms
    while terms:
        scores = _scores(question, terms, kinds, index)
        best = [column for column, score in scores.items() if score > max(scores.values()) - 0.04]
        used = [term for term in terms if not term.columns.keys().isdisjoint(best)]
        if not best or (
            lacking and all(term.role != "noun" or term.best < SURE for term in used) and _overrules(question, lacking)
        ):
            break
        chosen += best
        # A question word belongs to the nearest wording, and a further cue counts only in a clause of its own.
        kinds = {n: kind for n, kind in kinds.items() if all(_are_apart(question, term.first, n) for term in used)}
        terms = [term for term in terms if term not in used and term.best > SURE]
        terms = [t for t in terms if t.role == "noun" or all(_are_apart(question, t.first, u.first) for u in used)]
    if not lacking and (chosen or not any(term.role == "noun" and term.best > SURE for term in terms)):
        dateless = [kind for kind in kinds.values() if kind in ("money", "where") or not question.has("today")]
        chosen += [column for kind in dateless for column in index.asked_by(kind, allowed)]
    chosen.sort(key=lambda column: min((t.first for t in question.terms if column in t.columns), default=-1))
    idle = bool(terms or lacking) or any(not t.columns and not words[t.last - 1].is_nominal for t in question.terms)
    return Choice(list(dict.fromkeys(chosen)), lacks=bool(lacking) if chosen else idle)


def _is_plain_word(question: Question, term: Term) -> bool:
    return bool(question.utterance.classes[term.last - 1] & PLAIN) and term.last - term.first == 1


def _overrules(question: Question, lacking: list[Term]) -> bool:
    """In 送料は高い？, the cue is about the attribute that is lacking."""
    return any(not re.match("で(?!き)|[にとだ]", question.after(term.last)) for term in lacking)


def _qualifies(question: Question, owner: Term, head: Term) -> bool:
    if owner.last > head.first or owner == head:
        return False
    if owner.role == "noun":
        return question.utterance.text(owner.last, head.first) in ("", "の", "のお", "のご", "さんの")
    words = question.utterance.words
    is_attributive = words[head.first - 1].inflection == "連体形"
    is_attributive = is_attributive and all(word.pos == "助動詞" for word in words[owner.last : head.first])
    return is_attributive and head.role == "noun" and any(w.pos == "動詞" for w in words[owner.first : owner.last])


def _are_apart(question: Question, one: int, other: int) -> bool:
    between = question.utterance.words[min(one, other) + 1 : max(one, other)]
    topics = [word for word in between if word.text in ("は", "って", "が")]
    return any(word.text in ("、", "あと", "と") for word in between) and not topics


def _scores(question: Question, terms: list[Term], kinds: dict[int, str], index: ColumnIndex) -> dict[int, float]:
    scores: dict[int, float] = {}
    for column in sorted({column for term in terms for column in term.columns}):
        own = sorted((term for term in terms if column in term.columns), key=lambda term: term.columns[column])
        evidence = sorted({term.first: term.columns[column] for term in own}.values())
        asked = {kind for n, kind in kinds.items() if not all(_are_apart(question, term.first, n) for term in own)}
        is_named = any(term.role == "noun" and term.columns[column] > SURE for term in own)
        fits = not asked or any(term.role == "pair" for term in own) or bool(asked & index.fits[column])
        # 監督は何歳 does not ask for the director, but 駐車場はいくら may well be answered by 無料.
        # Nor does 予約は何時から ask for a column that holds no time.
        may_fit = "who" not in index.kinds[column] and (not asked <= TIMES or column in index.timed)
        if fits or (is_named and may_fit) or (asked == {"degree"} and evidence[-1] > VALUE):
            bonus = 0.3 if asked & index.kinds[column].keys() else 0.2 if asked & index.fits[column] else 0
            scores[column] = evidence[-1] + 0.5 * sum(evidence[:-1]) + bonus
    return scores
