"""A sentence that asks something, and the words in it that point to columns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from knowledge.answers.columns import ALIKE, VALUE, ColumnIndex
from knowledge.answers.lexicon import ABOUT, DAY, EXISTS
from knowledge.answers.utterance import Term, Utterance

_ABOUT = re.compile(
    r"について|詳し|詳細|(どんな|どういう|どのような)(もの|の|やつ|感じ|ところ|とこ|\w{1,4}(です|なの|なん|\?|$))|(って|とは)(何|なに|なん)(です|\W|$)"
)
_EXISTS = re.compile(r"^(って|は|、)?(まだ|今)?(あ(る|り|ん)|ござい|置いて)")
_POINTS = re.compile(
    r"(そこ|ここ|そちら|こちら|それ|これ)(の|は|に|、|って|から一|だと|(?=[一-龥ァ-ヶ]))|(?<![ぁ-ん])[そこ]の(?![中うほ他])|(さっき|先ほど|先程|例)の|あれ(は|って|の)"
)


@dataclass(frozen=True)
class Question:
    """The words `first` up to `last` of a turn. `strangers` are those that nothing explains.

    A question that `is_general`, such as どんな商品？, names no attribute.
    """

    utterance: Utterance
    first: int
    last: int
    terms: list[Term]
    kinds: dict[int, str]
    strangers: list[int]
    is_general: bool = False

    @property
    def text(self) -> str:
        return self.utterance.text(self.first, self.last)

    @property
    def points(self) -> bool:
        """Whether it points at what is being discussed, with a word such as そちら."""
        return bool(_POINTS.search(self.text))

    def has(self, name: str) -> bool:
        return any(name in classes for classes in self.utterance.classes[self.first : self.last])

    def after(self, last: int) -> str:
        """What follows the noun that goes on from word `last`."""
        words = self.utterance.words
        while last < self.last and words[last].is_nominal and last not in self.kinds:
            last += 1
        return self.utterance.text(last, min(last + 3, self.last))


def read_question(utterance: Utterance, first: int, last: int, index: ColumnIndex) -> Question:
    kinds = {n: kind for n, kind in utterance.kinds.items() if first <= n < last}
    terms = [term for term in utterance.terms if first <= term.first < last]
    named = {n for mention in utterance.mentions for n in range(mention.first, mention.last)}
    places = {key: (a, b) for a, b, key in utterance.wordings if first <= a and b <= last and a not in named}
    places |= {f"@{kind}": (n, n + 1) for n, kind in kinds.items()}
    places |= {f"@{DAY}": (n, n + 1) for n in range(first, last) if DAY in utterance.classes[n]}
    # 書いた人 asks as much as 誰が書いた does.
    for n in range(first + 1, last):
        if utterance.words[n].text in ("人", "方") and utterance.words[n - 1].inflection == "連体形":
            places.setdefault("@who", (n, n + 1))
    paired = set()
    for cue, meaning in index.pairs:
        if not any(keys.isdisjoint(places) for keys in cue):
            spans = [places[min(keys.intersection(places))] for keys in cue]
            paired |= {n for span in spans for n in range(*span)}
            # Two words together say more than either does.
            terms.append(Term(*max(spans), "pair", {column: score + 0.1 for column, score in meaning.columns.items()}))
    terms = [term for term in terms if term.columns or term.first not in paired]
    strangers = [n for n in range(first, last) if utterance.is_unexplained(n) and n not in paired]
    inflected = {n: columns for n in strangers if (columns := index.inflected(utterance.words[n]))}
    terms += [Term(n, n + 1, "cue", columns) for n, columns in inflected.items()]
    strangers = [n for n in strangers if n not in inflected]
    if not any(term.columns and term.role != "value" for term in terms):
        for start, end in _unknown_compounds(utterance, terms, strangers):
            if columns := index.akin(utterance.words[start:end]):
                terms = [*(term for term in terms if not start <= term.first < end), Term(start, end, "noun", columns)]
                strangers = [n for n in strangers if not start <= n < end]
        counted = list(_by_units(utterance, first, last, index))
        doubtful = [*strangers, *(term.first for term in terms if term.last - term.first == 1 and not term.columns)]
        alike = {}
        for n in doubtful if len(strangers) <= 3 else ():
            is_marked = utterance.text(n + 1, n + 2) in ("は", "の")
            alike[n] = index.alike(word := utterance.words[n], loosely=n in strangers and not is_marked)
            alike[n] = alike[n] or ({} if is_marked or kinds or not word.is_nominal else index.holding(word))
        alike = {n: columns for n, columns in alike.items() if columns}
        terms = [term for term in terms if term.first not in alike] + counted
        terms += [Term(n, n + 1, "cue", columns) for n, columns in alike.items()]
        strangers = [n for n in strangers if n not in alike]
    question = Question(utterance, first, last, terms, kinds, strangers)
    if not strangers and not any(term.role != "value" for term in terms) and set(kinds.values()) <= {"what"}:
        start = max([first, *(m.last for m in utterance.mentions if first <= m.first < last)])
        marks = {ABOUT: _ABOUT.search(question.text), EXISTS: _EXISTS.match(utterance.text(start, last))}
        whole = [Term(first, first, "cue", index.meanings[f"@{mark}"].columns) for mark in marks if marks[mark]]
        return replace(question, terms=terms + whole[:1], is_general=bool(marks[ABOUT]))
    return question


def _unknown_compounds(utterance: Utterance, terms: list[Term], strangers: list[int]) -> Iterator[tuple[int, int]]:
    unknown = {*strangers, *(n for term in terms if not term.columns for n in range(term.first, term.last))}
    nouns = sorted(n for n in unknown if utterance.words[n].is_nominal)
    for _, run in groupby(enumerate(nouns), key=lambda pair: pair[1] - pair[0]):
        numbers = [n for _, n in run]
        yield numbers[0], numbers[-1] + 1


def _by_units(utterance: Utterance, first: int, last: int, index: ColumnIndex) -> Iterator[Term]:
    """何日 and 5000円以下 point to the columns whose values are in that unit."""
    named = {n for mention in utterance.mentions for n in range(mention.first, mention.last)}
    for n in range(first, last - 1):
        word, unit = utterance.words[n : n + 2]
        if word.subpos == "数詞" and n not in named and (columns := index.counted_in.get(unit.text.lower())):
            is_asked = word.text == "何"
            yield Term(n, n + 2, "pair" if is_asked else "value", dict.fromkeys(columns, ALIKE if is_asked else VALUE))
