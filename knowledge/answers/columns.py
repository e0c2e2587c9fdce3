"""What each column means, from its heading and its values, and which wordings ask for it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from dialogue.morphology import Word, nfkc, split_words
from knowledge.answers.catalogue import Column
from knowledge.answers.lexicon import Attribute, Cue, lexicon
from knowledge.answers.quantities import kinds_of, quantity_of
from knowledge.answers.spelling import lemma, plain, runs, spellings, surfaces, wording_keys
from knowledge.concepts import is_content, key_of
from knowledge.vectors import shipped_vectors

# How surely each kind of wording names a column.
HEADING, NOUN, CUE, HEADING_WORD, ALIKE, VALUE = 1.2, 0.95, 0.75, 0.6, 0.6, 0.5
# Above this, a wording is believed by itself.
SURE = 0.65
_ALIKE_COSINE = 0.7
_NOTE = re.compile(r"[(\[【].*?[)\]】]")
_KANJI = re.compile(r"[一-龥]+")
# These stand in too many words to say that two are related.
_PLAIN_KANJI = frozenset(
    "日時分年月間期人者員名品物数量料金代額用方法所場地業店館会大小中上下出入本体化的性度可不無有最対発開定電予"
)
_UNIT = re.compile(r"\d[万千]?([a-z%℃]+|[ァ-ー]+|時間|[ヶか]月|[一-龥])")
_TOLD_BY_VALUES = frozenset({"money", "clock", "weekday", "span", "when"})

Scores = dict[int, float]


@dataclass
class Meaning:
    """The columns that a wording asks for. One with none still names an attribute, which the tables lack."""

    columns: Scores = field(default_factory=dict)
    is_noun: bool = False

    def add(self, column: int, score: float) -> None:
        self.columns[column] = max(score, self.columns.get(column, 0))


class ColumnIndex:
    """`kinds` are the question words that ask for each column, and how surely, and `fits` those that agree with it."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self.meanings: dict[str, Meaning] = defaultdict(Meaning)
        self.pairs: list[tuple[Cue, Meaning]] = []
        self.kinds: list[dict[str, float]] = []
        self.counted_in: dict[str, set[int]] = {}
        self.fits: list[set[str]] = []
        self.units = [{q.unit for q in map(quantity_of, column.samples) if q} for column in columns]
        self._headings = [plain(_NOTE.sub("", nfkc(column.heading))) for column in columns]
        self._heading_words = [(n, w) for n, c in enumerate(columns) for w in split_words(c.heading) if is_content(w)]
        self._vectors = shipped_vectors().of(key_of([word]) for _, word in self._heading_words)
        having: dict[Attribute, Scores] = defaultdict(dict)
        for number, column in enumerate(columns):
            for attribute, strength in self._add_column(number, column).items():
                having[attribute][number] = strength
        for attribute in lexicon().attributes:
            self._add_attribute(attribute, having[attribute])
        # Words for a row of these tables, such as 映画 where there is a column 監督.
        self.sorts = {key for keys, marks in lexicon().sorts if any(having[mark] for mark in marks) for key in keys}
        for text in {text for column in columns for text in (column.subject, column.table.rpartition(".")[0])}:
            self.sorts |= {lemma(word) for word in split_words(text) if is_content(word)}
        self.sorts |= lexicon().classes["any"]
        known = {*self.meanings, *lexicon().question_kinds, *(key for cue, _ in self.pairs for k in cue for key in k)}
        known.update(self.sorts, *lexicon().classes.values())
        self._openings = {key[:length] for key in known for length in range(1, len(key) + 1)}

    def wordings_in(self, words: Sequence[Word]) -> list[tuple[int, int, str]]:
        """Each run of words that may be a known wording, with its key."""
        return sorted({run for keys in spellings(words) for run in runs(words, keys, self._openings.__contains__)})

    def alike(self, word: Word, *, loosely: bool) -> Scores:
        """The columns that a word in no list may still ask for, as 寒い does 耐寒性, and `loosely`, 虫 病害虫."""
        stem = word.text if word.pos == "名詞" else "".join(_KANJI.findall(word.lemma)[:1])
        is_telling = len(stem) > 1 or (bool(stem) and word.pos != "名詞")
        found = {n: ALIKE for n, heading in enumerate(self._headings) if is_telling and plain(stem) in heading}
        letters = set("".join(_KANJI.findall(stem))) - _PLAIN_KANJI if loosely else set()
        sharing = [n for n, heading in enumerate(self._headings) if not letters.isdisjoint(heading)]
        cosines = self._vectors @ shipped_vectors().of([key_of([word])])[0]
        found = found or {self._heading_words[n][0]: ALIKE for n in np.flatnonzero(cosines >= _ALIKE_COSINE)}
        return found or ({sharing[0]: ALIKE} if len(sharing) == 1 else {})

    def _add_column(self, number: int, column: Column) -> dict[Attribute, float]:
        words = split_words(_NOTE.sub("", nfkc(column.heading)) or column.heading)
        for wording in (column.heading, "".join(word.text for word in words), *column.aliases):
            for key in wording_keys(wording):
                self.meanings[key].add(number, HEADING)
                self.meanings[key].is_noun = True
        for word in filter(is_content, split_words(column.heading)):
            if len(word.text) > 1:
                self.meanings[lemma(word)].add(number, HEADING_WORD)
        shown = kinds_of(column.samples) | _kinds_of_names(column.samples)
        attributes = _attributes_of(words, shown)
        if not attributes:
            attributes = {a: 0.8 for alias in column.aliases for a in lexicon().named.get(plain(alias), [])}
        strongest = [a for a, strength in attributes.items() if strength == max(attributes.values())]
        kinds = {kind: attributes[attribute] for attribute in strongest for kind in attribute.kinds}
        self.kinds.append(kinds if strongest else dict.fromkeys(shown - {"degree"}, VALUE))
        for unit in _UNIT.findall(nfkc(" ".join(column.samples)).lower()):
            if unit != "円" or "money" in self.kinds[number]:
                self.counted_in.setdefault(unit, set()).add(number)
        self.fits.append(shown | {kind for attribute in attributes for kind in attribute.fits})
        return attributes

    def _add_attribute(self, attribute: Attribute, columns: Scores) -> None:
        for noun in attribute.nouns:
            self.meanings[noun].is_noun = True
            for column, strength in columns.items():
                self.meanings[noun].add(column, NOUN * strength)
        for cue in attribute.cues:
            meanings = [self.meanings[key] for key in cue[0]] if len(cue) == 1 else [Meaning()]
            if len(cue) > 1 and columns:
                self.pairs.append((cue, meanings[0]))
            for meaning in meanings:
                for column, strength in columns.items():
                    meaning.add(column, CUE * strength)


def _attributes_of(heading: Sequence[Word], shown: set[str]) -> dict[Attribute, float]:
    """How surely a heading names each attribute. In 駐車料金, the first noun says what sort of 料金 it is."""
    named, text = lexicon().named, "".join(surfaces(heading))
    found = {run for keys in spellings(heading) for run in runs(heading, keys, bool) if run[2] in named}
    found = {run for run in found if len(run[2]) > 1 or run[1] - run[0] == len(heading) or run[1] == len(heading)}
    longest = [a for a in found if not any(b[0] <= a[0] and a[1] <= b[1] and a[:2] != b[:2] for b in found)]
    strengths: dict[Attribute, float] = {}
    for first, last, key in longest:
        is_qualified = any(other[1] <= first for other in longest)
        strength = 1.0 if last - first == len(heading) else 0.75 if is_qualified else 0.9
        # 時間 is a time of day or a length of time, and the values tell which.
        agreeing = [attribute for attribute in named[key] if attribute.kinds & shown & _TOLD_BY_VALUES]
        strengths |= dict.fromkeys(agreeing or named[key], strength)
    if not any(last == len(heading) for _, last, _ in longest):
        for attribute in lexicon().attributes:
            by_values = "money" in shown and "money" in attribute.kinds and attribute.endings
            is_refuted = attribute.kinds <= _TOLD_BY_VALUES and not shown
            if by_values or (text.endswith(attribute.endings) and not is_refuted):
                strengths.setdefault(attribute, 0.7)
    return strengths


def _kinds_of_names(cells: Sequence[str]) -> set[str]:
    """A column of short proper names is taken for people, unless they look like anything else."""
    named = [cell for cell in cells if len(cell) < 20 and any(w.subpos == "固有名詞" for w in split_words(cell))]
    if 2 * len(named) <= len(cells) or kinds_of(cells):
        return set()
    return (
        {"where"} if 2 * sum(cell.endswith(tuple("都道府県市区町村駅国")) for cell in named) > len(named) else {"who"}
    )
