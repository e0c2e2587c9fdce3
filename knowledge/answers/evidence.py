"""The words of a question that point to columns: listed wordings, pairs of them, counters, and then likenesses."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from knowledge.answers.columns import ALIKE, CUE, NOUN, SURE, VALUE, ColumnIndex
from knowledge.answers.lexicon import ABOUT, DAY, EXISTS
from knowledge.answers.quantities import base_unit
from knowledge.answers.questions import Question
from knowledge.answers.terms import Term
from knowledge.answers.utterance import Utterance
from knowledge.concepts import is_content

_ABOUT = re.compile(
    r"について|詳し|詳細|(どんな|どういう|どのような)(もの|の|やつ|感じ|ところ|とこ|\w{1,4}(です|なの|なん|\?|$))|(って|とは)(何|なん)(です|\W|$)"
    r"|何の\w{1,4}(です|なの|なん|\?|$)"
)
_EXISTS = re.compile(r"^(って|は|、)?(まだ|今)?(あ(る|り|ん)|ござい|置いて)")
_MOST_GUESSED = 3
# A number in one of these units says which column it is about, where 1個 or 3日 could be about any.
_TELLING_UNITS = ("歳", "人", "g", "m", "l", "gb", "m2")


def read_question(utterance: Utterance, first: int, last: int, index: ColumnIndex) -> Question:
    kinds = {n: kind for n, kind in utterance.kinds.items() if first <= n < last}
    terms = [term for term in utterance.terms if first <= term.first < last]
    strangers = [n for n in range(first, last) if utterance.is_unexplained(n)]
    # In どこの空港, the noun says what is asked for, and not どこの.
    terms = [term for term in terms if not (term.first in kinds and term.role == "cue" and term.last in strangers)]
    question = _with_spelt_headings(
        _with_pairs(Question(utterance, first, last, terms, kinds, strangers), index), index
    )
    counted = list(_by_units(question, index))
    if not question.names_column:
        question = _with_likenesses(question, index)
    elif any(term.best > SURE for term in question.terms):
        # A counter then only decides among the columns that have been named.
        named = {column for term in question.terms if term.role == "noun" for column in term.columns}
        counted = [term for term in counted if term.role == "pair" and (not named or named & term.columns.keys())]
    question = _without_idle_guesses(replace(question, terms=question.terms + counted), index)
    telling = [
        t for t in question.terms if t.role != "value" and (t.columns or "sort" not in utterance.classes[t.first])
    ]
    if not question.strangers and not telling and set(kinds.values()) <= {"what"}:
        start = max([first, *(m.last for m in utterance.mentions if first <= m.first < last)])
        marks = {ABOUT: _ABOUT.search(question.text), EXISTS: _EXISTS.match(utterance.text(start, last))}
        whole = [Term(first, first, "cue", index.meanings[f"@{mark}"].columns) for mark in marks if marks[mark]]
        return replace(question, terms=question.terms + whole[:1], is_general=bool(marks[ABOUT]))
    return question


def _explained(question: Question, term: Term, words: set[int]) -> Question:
    """With `term` in place of whatever led nowhere among `words`."""
    terms = [other for other in question.terms if other.columns or words.isdisjoint(range(other.first, other.last))]
    return replace(question, terms=[*terms, term], strangers=[n for n in question.strangers if n not in words])


def _with_pairs(question: Question, index: ColumnIndex) -> Question:
    utterance, first, last = question.utterance, question.first, question.last
    places = {k: (a, b) for a, b, k in utterance.wordings if first <= a and b <= last and a not in utterance.named}
    counters = dict(_counters(question))
    places |= {f"@{kind}": (n, n + 1) for n, kind in question.kinds.items() if kind != "what" or n not in counters}
    places |= {f"@{DAY}": (n, n + 1) for n in range(first, last) if DAY in utterance.classes[n]}
    # 書いた人 asks as much as 誰が書いた does.
    for n in range(first + 1, last):
        if utterance.words[n].text in ("人", "方") and utterance.words[n - 1].inflection == "連体形":
            places.setdefault("@who", (n, n + 1))
    for cue, meaning in index.pairs:
        if not any(keys.isdisjoint(places) for keys in cue):
            spans = [places[min(keys.intersection(places))] for keys in cue]
            # Two words together say more than either does.
            term = Term(*max(spans), "pair", {column: score + 0.1 for column, score in meaning.columns.items()})
            paired = {n for span in spans for n in range(*span)}
            # もう出荷した？ asks for the state of an order, though 出荷 by itself asks for a date.
            kept = [t for t in question.terms if not (t.role == "noun" and t.first in paired and term.best > CUE)]
            kept = [t for t in question.terms if t in kept or t.best > NOUN or t.columns.keys() & term.columns.keys()]
            question = _explained(replace(question, terms=kept), term, paired)
    return question


def _with_spelt_headings(question: Question, index: ColumnIndex) -> Question:
    words, sure = question.utterance.words, {t.first for t in question.terms if t.best > CUE}
    free = [n for t in question.terms if t.first not in sure for n in range(t.first, t.last)]
    free = sorted(n for n in {*question.strangers, *free} if words[n].pos in ("名詞", "動詞", "形容詞"))
    for numbers in (*((n,) for n in question.strangers), *pairwise(free)):
        if columns := index.likeness.spelt_by([words[n] for n in numbers]):
            term = Term(numbers[-1], numbers[-1] + 1, "cue", dict.fromkeys(columns, NOUN))
            question = _explained(question, term, set(numbers))
    return question


def _with_likenesses(question: Question, index: ColumnIndex) -> Question:
    utterance = question.utterance
    for start, end in _unknown_compounds(question):
        if columns := index.likeness.akin(utterance.words[start:end]):
            question = _explained(question, Term(start, end, "noun", dict.fromkeys(columns, CUE)), {*range(start, end)})
    if len(strangers := question.strangers) > _MOST_GUESSED:
        return question
    kinds = set(question.kinds.values())
    asked = kinds - {"what", "degree", "where"}
    among = {column for column, fits in enumerate(index.fits) if not asked or asked & fits}
    idle = {t.last - 1: t.role for t in question.terms if not t.columns and (t.role == "cue" or t.last - t.first == 1)}
    idle = {
        n: role for n, role in idle.items() if is_content(utterance.words[n]) and "sort" not in utterance.classes[n]
    }
    for n in (*strangers, *idle):
        word, is_marked = utterance.words[n], utterance.text(n + 1, n + 2) in ("は", "の")
        columns = index.likeness.alike(word, among, loosely=n in strangers and not is_marked)
        if not columns and word.pos == "動詞" and question.kinds:
            columns = index.likeness.done_in(word, {c for c in among if index.fits[c] & kinds or kinds == {"what"}})
        # 燃費 is known to be another attribute than 燃料.
        if idle.get(n) == "noun":
            columns = {column for column in columns if index.strengths[column] < 1}
        if not (columns or is_marked or question.kinds) and word.is_nominal:
            columns = index.likeness.holding(word)
        if columns:
            question = _explained(question, Term(n, n + 1, "cue", dict.fromkeys(columns, ALIKE)), {n})
    return question


def _without_idle_guesses(question: Question, index: ColumnIndex) -> Question:
    """遊べる？ wants a yes or a no, and 何を植えた？ a thing, so neither asks for a quantity or a date."""
    words = question.utterance.words
    if set(question.kinds.values()) - {"what"}:
        return question
    if any(n in question.kinds for n, _ in _counters(question)):
        # Nor does 何匹釣れた？ ask for a column of words.
        guesses = [
            t for t in question.terms if t.role == "cue" and 0 < t.best <= ALIKE and words[t.first].pos == "動詞"
        ]
        return _without(question, [term for term in guesses if term.columns.keys().isdisjoint(index.measures)])
    deeds = [
        term
        for term in question.terms
        if term.role == "cue"
        and 0 < term.best <= (CUE if question.kinds else ALIKE)
        and term.columns.keys() <= index.measures
        if any(
            word.pos == "動詞" and word.lemma != "有る"
            for word in words[term.first : term.last + 1 + (question.after(term.last)[:1] == "を")]
        )
    ]
    return _without(question, deeds)


def _without(question: Question, dropped: list[Term]) -> Question:
    terms = [term for term in question.terms if term not in dropped]
    return replace(question, terms=terms, strangers=sorted([*question.strangers, *(term.first for term in dropped)]))


def _unknown_compounds(question: Question) -> Iterator[tuple[int, int]]:
    unknown = {*question.strangers, *(n for t in question.terms if not t.columns for n in range(t.first, t.last))}
    nouns = sorted(n for n in unknown if question.utterance.words[n].is_nominal)
    for _, run in groupby(enumerate(nouns), key=lambda pair: pair[1] - pair[0]):
        numbers = [n for _, n in run]
        yield numbers[0], numbers[-1] + 1


def _counters(question: Question) -> Iterator[tuple[int, str]]:
    """Where each number or 何 stands that has a counter, and that counter."""
    words = question.utterance.words
    for n in set(range(question.first, question.last)) - question.utterance.named:
        if len(words[n].text) == 2 and words[n].text[0] == "何" and words[n].pos == "名詞":
            yield n, words[n].text[1]
        elif words[n].subpos == "数詞" and n + 1 < question.last and words[n + 1].pos in ("名詞", "接尾辞"):
            yield n, words[n + 1].text.lower()


def _by_units(question: Question, index: ColumnIndex) -> Iterator[Term]:
    """何日 and 5000円以下 point to the columns whose values are in that unit."""
    for n, counter in sorted(_counters(question)):
        # キロ is short for two units.
        units = ("g", "m") if counter == "キロ" else (base_unit(counter),)
        if not (columns := {column for unit in units for column in index.counted_in.get(unit, ())}):
            continue
        number = question.utterance.words[n].text
        last = n + 1 + (not number.endswith(counter))
        if number[0] == "何":
            yield Term(n, last, "pair", dict.fromkeys(columns, ALIKE))
        elif units[0] in _TELLING_UNITS and len(columns) == 1 and not question.kinds:
            yield Term(n, last, "cue", dict.fromkeys(columns, ALIKE))
        else:
            yield Term(n, last, "value", dict.fromkeys(columns, VALUE))
