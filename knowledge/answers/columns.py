"""What each column means, from its heading and its values, and which wordings ask for it."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np

from dialogue.morphology import Word, nfkc, split_words
from knowledge.answers.catalogue import Column
from knowledge.answers.headings import attributes_of, kinds_shown
from knowledge.answers.lexicon import Attribute, Cue, lexicon
from knowledge.answers.quantities import quantity_of, truth_of, with_unit
from knowledge.answers.spelling import lemma, plain, runs, spellings, surfaces, wording_keys
from knowledge.concepts import is_content, key_of
from knowledge.vectors import shipped_vectors

# How surely each kind of wording names a column.
HEADING, NOUN, CUE, HEADING_WORD, ALIKE, VALUE = 1.2, 0.95, 0.75, 0.6, 0.6, 0.5
# Above this, a wording is believed by itself.
SURE = 0.65
_ALIKE_COSINE, _LISTED_COSINE = 0.7, 0.8
_SHORT_CELL = 20
_NOTE = re.compile(r"[(\[【].*?[)\]】]")
_KANJI = re.compile(r"[一-龥]+")
# These stand in too many words to say that two are related.
_PLAIN_KANJI = frozenset(
    "日時分年月間期人者員名品物数量料金代額用方法所場地業店館会大小中上下出入本体化的性度可不無有最対発開定電予食合"
)
_UNIT = re.compile(r"\d[万千]?([a-z%℃]+|[ァ-ー]+|時間|[ヶか]月|[一-龥])")

Scores = dict[int, float]


@dataclass
class Meaning:
    """The columns that a wording asks for. One with none still names an attribute, which the tables lack."""

    columns: Scores = field(default_factory=dict)
    is_noun: bool = False
    fits: frozenset[str] = frozenset()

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
        self.yes_or_no = {
            n for n, c in enumerate(columns) if any(truth_of(s) is not None or s == "0" for s in c.samples)
        }
        self._headings = [plain(_NOTE.sub("", nfkc(column.heading))) for column in columns]
        self._kanji = ["".join(_KANJI.findall(heading)) for heading in self._headings]
        self._heading_words = [(n, w) for n, c in enumerate(columns) for w in split_words(c.heading) if is_content(w)]
        self._vectors = shipped_vectors().of(key_of([word]) for _, word in self._heading_words)
        lists = [(n, cell) for n, c in enumerate(columns) for cell in c.samples if "、" in cell and "。" not in cell]
        nouns = ((n, w) for n, cell in lists for w in split_words(cell) if w.subpos == "普通名詞" and is_content(w))
        self._values = ["|".join(plain(cell) for cell in c.samples if len(cell) < _SHORT_CELL) for c in columns]
        self._listed = sorted({(n, key_of([word])) for n, word in nouns})
        self._listed_vectors = shipped_vectors().of(key for _, key in self._listed)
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
            self.sorts |= {plain(text).removesuffix("名")} - {""}
        self.sorts |= lexicon().classes["any"]
        known = {*self.meanings, *lexicon().question_kinds, *(key for cue, _ in self.pairs for k in cue for key in k)}
        known.update(self.sorts, *lexicon().classes.values())
        self._openings = {key[:length] for key in known for length in range(1, len(key) + 1)}

    def wordings_in(self, words: Sequence[Word]) -> list[tuple[int, int, str]]:
        """Each run of words that may be a known wording, with its key."""
        return sorted({run for keys in spellings(words) for run in runs(words, keys, self._openings.__contains__)})

    def is_wording(self, text: str) -> bool:
        """Whether `text` asks for some column."""
        return any(self.meanings[key].columns for key in {plain(text), *wording_keys(text)} if key in self.meanings)

    def asked_by(self, kind: str, among: Collection[int] | None = None) -> list[int]:
        """Every column that fits a question word about as well as the best, as 大人 and 子供 both do いくら."""
        fitting = {
            n: kinds[kind] for n, kinds in enumerate(self.kinds) if kind in kinds and (among is None or n in among)
        }
        return [column for column, sureness in fitting.items() if sureness > max(fitting.values()) - 0.15]

    def inflected(self, word: Word) -> Scores:
        """The columns whose heading is the word without its kana, as 繰越 is 繰り越せる."""
        kanji = "".join(_KANJI.findall(word.text))
        return {n: NOUN for n, other in enumerate(self._kanji) if kanji == other} if len(kanji) > 1 else {}

    def akin(self, compound: Sequence[Word]) -> Scores:
        """The columns whose heading starts as a compound does (勤務先 for 勤務地) or abbreviates it (社保, ナビ)."""
        keys = surfaces(compound)
        initials = "".join(key[:1] for key in keys)
        found = [
            n
            for n, heading in enumerate(self._headings)
            if (len(keys) > 1 and len(keys[0]) > 1 and heading[:-1] == keys[0])
            or (len(heading) > 1 and (heading == initials or "".join(keys).endswith(heading)))
        ]
        return dict.fromkeys(found, CUE)

    def holding(self, word: Word) -> Scores:
        """The columns whose values speak of such things, as a list with 鶏肉 does of 豚肉."""
        key = plain(word.text)
        if len(found := {n for n, text in enumerate(self._values) if len(key) > 1 and key in text}) == 1:
            return dict.fromkeys(found, ALIKE)
        cosines = self._listed_vectors @ shipped_vectors().of([key_of([word])])[0]
        found = {n for (n, _), cosine in zip(self._listed, cosines, strict=True) if cosine >= _LISTED_COSINE}
        return dict.fromkeys(found if len(found) == 1 else (), ALIKE)

    def alike(self, word: Word, *, loosely: bool) -> Scores:
        """The columns that a word in no list may still ask for, as 寒い does 耐寒性, and `loosely`, 虫 病害虫."""
        stem = word.text if word.pos == "名詞" else "".join(_KANJI.findall(word.lemma)[:1])
        # One kanji of a verb is too little: 食べる does not ask for 食塩, nor 合う for 歩合.
        is_telling = len(stem) > 1 or (bool(stem) and word.pos == "形容詞")
        key, is_noun = plain(stem), word.pos == "名詞" and stem not in _PLAIN_KANJI
        found = {
            n: ALIKE
            for n, heading in enumerate(self._headings)
            if (is_telling and key in heading) or (is_noun and key and heading.endswith(key))
        }
        letters = set("".join(_KANJI.findall(stem))) - _PLAIN_KANJI if loosely else set()
        sharing = [n for n, heading in enumerate(self._headings) if not letters.isdisjoint(heading)]
        cosines = self._vectors @ shipped_vectors().of([key_of([word])])[0]
        found = found or {self._heading_words[n][0]: ALIKE for n in np.flatnonzero(cosines >= _ALIKE_COSINE)}
        return found or ({sharing[0]: ALIKE} if len(sharing) == 1 else {})

    def _add_column(self, number: int, column: Column) -> dict[Attribute, float]:
        label = _NOTE.sub("", nfkc(with_unit(column.heading, "1")[0])) or column.heading
        words = split_words(re.sub(r"(?i)(?<=[^a-z ])no\.?$", "番号", label))
        for wording in (column.heading, "".join(word.text for word in words), *column.aliases):
            for key in wording_keys(wording):
                self.meanings[key].add(number, HEADING)
                self.meanings[key].is_noun = True
        for word in filter(is_content, split_words(column.heading)):
            if len(word.text) > 1 or (column.heading.endswith(word.text) and word.text not in _PLAIN_KANJI):
                self.meanings[lemma(word)].add(number, HEADING_WORD)
        shown = kinds_shown(column.samples)
        attributes = attributes_of(words, column.samples, shown)
        if not attributes:
            attributes = {a: 0.8 for alias in column.aliases for a in lexicon().named.get(plain(alias), [])}
        # 犬 is one way of asking for ペット, so ペット asks for a column 犬, though 猫 does not. 愛犬 does.
        for attribute in () if attributes else lexicon().attributes:
            if any(len(cue) == 1 and self._headings[number] in cue[0] for cue in attribute.cues):
                letters = set(self._kanji[number]) - _PLAIN_KANJI
                akin = (key for cue in attribute.cues if len(cue) == 1 for key in cue[0] if letters & set(key))
                for key in (*attribute.nouns, *akin):
                    self.meanings[key].add(number, CUE)
        strongest = [a for a, strength in attributes.items() if strength == max(attributes.values())]
        kinds = {kind: attributes[attribute] for attribute in strongest for kind in attribute.kinds}
        # Under 在宅日, the values show that 何曜日 asks for it.
        is_vague = max(attributes.values(), default=0) < 0.9
        self.kinds.append(dict.fromkeys(shown - {"degree"} if is_vague else (), VALUE) | kinds)
        for unit in (*_UNIT.findall(nfkc(" ".join(column.samples)).lower()), "円"):
            if unit != "円" or "money" in self.kinds[number]:
                self.counted_in.setdefault(unit, set()).add(number)
        self.fits.append(shown | {kind for attribute in attributes for kind in attribute.fits})
        return attributes

    def _add_attribute(self, attribute: Attribute, columns: Scores) -> None:
        for noun in attribute.nouns:
            self.meanings[noun].is_noun = True
            self.meanings[noun].fits |= attribute.fits
            for column, strength in columns.items():
                self.meanings[noun].add(column, NOUN * strength)
        for cue in attribute.cues:
            meanings = [self.meanings[key] for key in cue[0]] if len(cue) == 1 else [Meaning()]
            if len(cue) > 1 and columns:
                self.pairs.append((cue, meanings[0]))
            for meaning in meanings:
                meaning.fits |= attribute.fits
                for column, strength in columns.items():
                    meaning.add(column, CUE * strength)
