"""One turn, read for the rows that it names and the wordings that point to columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from dialogue.morphology import Word, nfkc
from knowledge.answers.catalogue import Catalogue
from knowledge.answers.columns import ALIKE, HEADING, SURE, ColumnIndex
from knowledge.answers.lexicon import lexicon
from knowledge.answers.mentions import TITLES, Mention, mentions_from
from knowledge.answers.names import Hit, hits_in
from knowledge.answers.respelling import words_with_names
from knowledge.answers.spelling import is_grammar
from knowledge.answers.terms import Term, names_and_terms
from knowledge.concepts import is_content

MAX_CHARACTERS = 600
# Names and wordings are weighed in pairs, on the event loop, so a message that is nothing else must be cut short.
_MOST_READINGS = 30
# The classes of words that do not change what a question is about.
PLAIN = frozenset({"filler", "sort", "kind", "today", "day"})
GRADES = frozenset({"least", "greatest"})
_PLAIN_SUFFIXES = frozenset(
    "御 さん 様 さま ちゃん くん 等 たち 達 的 帯 面 系 数 先 額 性 感 度 め 目 中 類 さ 料 代 費".split()
)
# These read the words that follow, with a bar after each. 誰でも and いつか ask nothing, but いつか教えて does.
_INDEFINITE = re.compile(
    r"([冊回度個本人]\|)?([でに]\|?)?も\||([冊回度個本]\|)?か\|(?!な|しら|教|わか|分|知|ご\|存|を|\?)"
)
_LASTS = re.compile(r"くらい|ぐらい|ほど|で\||かか|も[つち]|[持使借貸預]")
_CLASSES = ("filler", "today", "day", "personal", "least", "greatest")


@dataclass(frozen=True)
class Utterance:
    """`kinds` and `classes` are by word: the kind of question word that starts there, and its classes in words.txt."""

    words: list[Word]
    wordings: list[tuple[int, int, str]]
    mentions: list[Mention]
    terms: list[Term]
    kinds: dict[int, str]
    classes: list[set[str]]

    def text(self, first: int = 0, last: int | None = None) -> str:
        return "".join(word.text for word in self.words[first:last])

    @cached_property
    def named(self) -> set[int]:
        """The words that are part of a row's name."""
        return {n for mention in self.mentions for n in range(mention.first, mention.last)}

    @property
    def is_graded(self) -> bool:
        """Whether it has an adjective that may pick a row, such as 安い."""
        return any(classes & GRADES for classes in self.classes)

    def is_unexplained(self, number: int) -> bool:
        word = self.words[number]
        is_telling = is_content(word) or (word.pos == "接尾辞" and word.is_nominal and word.text not in _PLAIN_SUFFIXES)
        if word.usage == "副詞可能" and not self.classes[number] & {"personal"}:
            return False
        is_counter = number > 0 and self.words[number - 1].subpos == "数詞"
        covered = number in self.named or any(term.first <= number < term.last for term in self.terms)
        return is_telling and not (
            is_counter or self.words[number].usage == "助数詞" or covered or self.classes[number] & PLAIN
        )

    def sentences(self) -> Iterator[tuple[int, int]]:
        first = 0
        for n, word in enumerate(self.words):
            following = self.words[n + 1].text if n + 1 < len(self.words) else None
            ends = word.text[-1] in "。?!" and n not in self.named
            if following is None or (ends and following[0] not in "。?!"):
                yield first, n + 1
                first = n + 1


def shortened(text: str) -> str:
    """A long message is read at both ends, where its subject and its question stand."""
    half = MAX_CHARACTERS // 2
    return f"{text[:half]}。{text[1 - half :]}" if len(text) > MAX_CHARACTERS else text


def read_utterance(text: str, catalogue: Catalogue, index: ColumnIndex) -> Utterance:
    words = words_with_names("。".join(nfkc(text).splitlines()), catalogue)
    wordings = index.wordings_in(words)
    kinds, classes = _classify(words, wordings, index)
    hits = list(hits_in(words, catalogue))
    # A word that most names have, as 補助 in a table of grants, says what sort of thing a row is.
    sorts = {n for hit in hits if _is_in_most_names(hit, catalogue) for n in range(hit.first, hit.last)}
    sorts |= {first for first, last, key in wordings if key in index.subjects and last == first + 1}
    hits, terms = names_and_terms(words, wordings, hits, index, kinds, classes)
    terms = [_as_sort(term) if term.first in sorts and term.best < HEADING else term for term in terms]
    for n in sorts:
        classes[n].add("sort")
    hits, terms = hits[-_MOST_READINGS:], terms[-_MOST_READINGS:]
    explained = {n: bool(term.columns) for term in terms if term.role != "value" for n in range(term.first, term.last)}
    for first, last, key in wordings:
        if any(hit[:2] == (first, last) for hit in hits) and (key in lexicon().named or index.is_wording(key)):
            classes[first].add("attribute")
    mentions = mentions_from(words, hits, explained, classes, catalogue)
    # In 森部長の内線, the title is part of the name.
    terms = [t for t in terms if not any(m.last == t.first and words[t.first].text in TITLES for m in mentions)]
    # In コマツのバックホー, the value only says which row is meant.
    starts = {mention.first for mention in mentions if words[mention.first - 1].text == "の"}
    terms = [t for t in terms if t.role != "value" or t.last + 1 not in starts] if kinds else terms
    for mention in mentions:
        for n in range(mention.first, mention.last):
            classes[n].discard("personal")
        if mention.last < len(words) and words[mention.last].text in TITLES:
            classes[mention.last] = {"filler", *classes[mention.last]} - {"personal"}
    return Utterance(words, wordings, mentions, terms, kinds, classes)


def _is_in_most_names(hit: Hit, catalogue: Catalogue) -> bool:
    return not hit.entry.whole and len(hit.entry.part) > max(3, 0.7 * len(catalogue))


def _as_sort(term: Term) -> Term:
    """補助金は？ still asks for the sum, but any other wording in the question comes first."""
    return term._replace(role="cue", columns={column: ALIKE for column, score in term.columns.items() if score > SURE})


def _classify(
    words: Sequence[Word], wordings: Sequence[tuple[int, int, str]], index: ColumnIndex
) -> tuple[dict[int, str], list[set[str]]]:
    kinds: dict[int, str] = {}
    classes: list[set[str]] = [set() for _ in words]
    known = lexicon()
    for first, last, key in sorted(wordings, key=lambda r: (r[0] - r[1], known.question_kinds.get(r[2]) == "what")):
        names = {name for name in _CLASSES if key in known.classes[name]} | ({"sort"} if key in index.sorts else set())
        if key in known.question_kinds and "kind" not in classes[first] and not is_grammar(words[first]):
            names.add("kind")
            after = "|".join(word.text for word in words[last : last + 3]) + "|"
            if not _INDEFINITE.match(after):
                kinds[first] = "span" if key in ("何日", "何年") and _LASTS.match(after) else known.question_kinds[key]
        for n in range(first, last):
            classes[n] |= names
    return kinds, classes
