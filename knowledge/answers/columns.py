"""What each column means, from its heading and its values, and which wordings ask for it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from dialogue.morphology import Word, nfkc, split_words
from knowledge.answers.catalogue import Column
from knowledge.answers.headings import attributes_of, kinds_shown, noted_attributes
from knowledge.answers.lexicon import Attribute, Cue, lexicon
from knowledge.answers.likeness import Likeness, without_note
from knowledge.answers.quantities import base_unit, kinds_of, quantity_of, truth_of, with_unit
from knowledge.answers.spelling import PLAIN_KANJI, kanji_of, lemma, plain, runs, spellings, wording_keys
from knowledge.concepts import is_content

# How surely each kind of wording names a column.
HEADING, NOUN, CUE, HEADING_WORD, ALIKE, VALUE = 1.2, 0.95, 0.75, 0.6, 0.6, 0.5
# Above this, a wording is believed by itself.
SURE = 0.65
# An attribute this strong is named by the heading, and not inferred.
_NAMED = 0.9
TIMES = frozenset({"when", "clock", "weekday", "span"})
_UNIT = re.compile(r"\d[万千]?([a-z%℃]+|[ァ-ー]+|時間|[ヶか]月|[一-龥])")
_COUNTED = re.compile(r"[一-龥](?=数(?:$|\())|率|(?<=\()[一-龥](?=\))")
_LEFT_OUT = ("時間", "方法", "名", "内容", "状況")
_PER = re.compile("/[日月年回泊人個台]$")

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
        self.strengths: list[float] = []
        self.fits: list[set[str]] = []
        self.units = [{q.unit for q in map(quantity_of, column.samples) if q} for column in columns]
        self.yes_or_no = {
            n for n, c in enumerate(columns) if any(truth_of(s) is not None or s == "0" for s in c.samples)
        }
        self.likeness = Likeness(columns)
        # The columns that no yes or no could come from.
        self.measures = {n for n, column in enumerate(columns) if kinds_of(column.samples) - {"where", "weekday"}}
        self.timed = {n for n, c in enumerate(columns) if any(kinds_of([cell]) & TIMES for cell in c.samples)}
        having: dict[Attribute, Scores] = defaultdict(dict)
        for number, column in enumerate(columns):
            for attribute, strength in self._add_column(number, column).items():
                having[attribute][number] = strength
        vague = [number for number, strength in enumerate(self.strengths) if strength <= CUE]
        for attribute in lexicon().attributes:
            # The table may hold it under a heading that is not listed, as 肥料 is under 元肥.
            fitting = [
                n for n in vague if (attribute.fits & self.fits[n] if attribute.fits else n not in self.measures)
            ]
            guessed = () if having[attribute] else self.likeness.sharing_kanji(attribute.roots, fitting)
            self._add_attribute(attribute, having[attribute] or dict.fromkeys(guessed, ALIKE / NOUN))
        # Words for a row of these tables, such as 映画 where there is a column 監督.
        self.sorts = {key for keys, marks in lexicon().sorts if any(having[mark] for mark in marks) for key in keys}
        self.subjects = {plain(column.subject).removesuffix("名") for column in columns}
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

    def _add_column(self, number: int, column: Column) -> dict[Attribute, float]:
        label = _PER.sub("", without_note(with_unit(column.heading, "1")[0])) or column.heading
        words = split_words(re.sub(r"(?i)(?<=[^a-z ])no\.?$", "番号", label))
        for wording in (column.heading, "".join(word.text for word in words), *column.aliases):
            for key in wording_keys(wording):
                self.meanings[key].add(number, HEADING)
                self.meanings[key].is_noun = True
        # A short heading leaves out the last word of 集合時間 or 精製方法.
        for ending in _LEFT_OUT if len(label) > 1 else ():
            if ending != "時間" or kinds_of(column.samples) & TIMES:
                self.meanings[plain(label + ending)].add(number, NOUN)
                self.meanings[plain(label + ending)].is_noun = True
        for word in filter(is_content, split_words(column.heading)):
            if lemma(word) in lexicon().classes["idle"]:
                continue
            if len(word.text) > 1 or word.text not in PLAIN_KANJI:
                self.meanings[lemma(word)].add(number, HEADING_WORD)
        shown, heading = kinds_shown(column.samples), self.likeness.headings[number]
        # Under 締め日, 15日 is a day and not fifteen days.
        is_day = heading.endswith("日") and "span" in shown and len(heading) > 2
        shown = shown - {"span"} | {"when"} if is_day else shown
        attributes = attributes_of(words, column.samples, shown)
        attributes = noted_attributes(column.heading, shown) | attributes
        if not attributes:
            attributes = {a: 0.8 for alias in column.aliases for a in lexicon().named.get(plain(alias), [])}
        # 犬 is one way of asking for ペット, so ペット asks for a column 犬, though 猫 does not. 愛犬 does.
        for attribute in () if attributes else lexicon().attributes:
            if any(len(cue) == 1 and heading in cue[0] for cue in attribute.cues):
                letters = set(kanji_of(heading)) - PLAIN_KANJI
                akin = (key for cue in attribute.cues if len(cue) == 1 for key in cue[0] if letters & set(key))
                for key in (*attribute.nouns, *akin):
                    self.meanings[key].add(number, CUE)
        self.strengths.append(strength := max(attributes.values(), default=0))
        strongest = [attribute for attribute in attributes if attributes[attribute] == strength]
        kinds = {kind: attributes[attribute] for attribute in strongest for kind in attribute.kinds}
        # 1人部屋追加 holds sums, and so no place.
        kinds = {kind: s for kind, s in kinds.items() if kind not in ("who", "where") or not shown & {"money", "clock"}}
        # Under 在宅日, the values show that 何曜日 asks for it.
        told = shown - {"degree"} if strength < _NAMED else (shown & {"money"}).difference(*(a.fits for a in strongest))
        self.kinds.append(dict.fromkeys(told, VALUE) | kinds)
        seen = Counter(unit for cell in column.samples for unit in set(_UNIT.findall(nfkc(cell).lower())))
        usual = [unit for unit, count in seen.items() if 4 * count > len(column.samples) and not is_day]
        units = [*usual, *_COUNTED.findall(nfkc(column.heading)), "円"]
        for unit in units:
            if unit != "円" or "money" in self.kinds[number]:
                self.counted_in.setdefault(base_unit(unit), set()).add(number)
        fits = shown | {kind for attribute in attributes for kind in attribute.fits}
        # Words under a heading that is only partly understood may be people or places.
        is_open = not (fits or strength == 1 or number in self.yes_or_no)
        self.fits.append({"who", "where"} if is_open else fits)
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
                    meaning.add(column, ALIKE if strength < SURE else CUE * strength)
