"""One turn, read for the rows that it names and the wordings that point to columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from dialogue.morphology import Word, nfkc
from knowledge.answers.catalogue import Catalogue
from knowledge.answers.columns import ALIKE, HEADING, SURE, VALUE, ColumnIndex, Scores
from knowledge.answers.lexicon import lexicon
from knowledge.answers.mentions import TITLES, Mention, mentions_from
from knowledge.answers.names import Hit, hits_in
from knowledge.answers.respelling import words_with_names
from knowledge.answers.spelling import is_grammar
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
_UNITS = "年月日歳階部目"
# These read the words that follow, with a bar after each. 誰でも and いつか ask nothing, but いつか教えて does.
_INDEFINITE = re.compile(
    r"([冊回度個本人]\|)?([でに]\|?)?も\||([冊回度個本]\|)?か\|(?!な|しら|教|わか|分|知|ご\|存|を|\?)"
)
_LASTS = re.compile(r"くらい|ぐらい|ほど|で\||かか|も[つち]|[持使借貸預]")
_MARKS_TOPIC = ("は", "の", "って")
_CLASSES = ("filler", "today", "day", "personal", "least", "greatest")


class Term(NamedTuple):
    """Words `first` up to `last` point to `columns`, or to an attribute that the tables lack.

    Such an attribute `fits` some question words, which may then be asking for it.
    """

    first: int
    last: int
    role: Literal["noun", "cue", "pair", "value"]
    columns: Scores
    fits: frozenset[str] = frozenset()

    @property
    def best(self) -> float:
        return max(self.columns.values(), default=0)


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
    hits, terms = _longest(words, wordings, hits, index, kinds, classes)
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


def _longest(
    words: Sequence[Word],
    wordings: Sequence[tuple[int, int, str]],
    hits: Sequence[Hit],
    index: ColumnIndex,
    kinds: dict[int, str],
    classes: Sequence[set[str]],
) -> tuple[list[Hit], list[Term]]:
    """Where readings overlap, the longest wins, and then the likeliest kind."""
    terms: dict[tuple[int, int], Term] = {}
    for first, last, key in wordings:
        is_unit = len(key) == 1 and key in _UNITS and first > 0 and words[first - 1].subpos == "数詞"
        if (meaning := index.meanings.get(key)) and not is_unit and not all(map(_is_empty_word, words[first:last])):
            known = terms.get((first, last), Term(first, last, "cue", {}))
            columns = {c: max(s, known.columns.get(c, 0)) for c, s in (known.columns | meaning.columns).items()}
            role = "noun" if meaning.is_noun and (columns or words[last - 1].pos != "動詞") else known.role
            terms[first, last] = Term(first, last, role, columns, known.fits | meaning.fits)
    last_evidence = max([*kinds, *(term.first for term in terms.values() if term.columns)], default=-1)
    ranked: list[tuple[int, Hit | Term]] = [(3 if term.columns else 7, term) for term in terms.values()]
    for hit in hits:
        is_marked = hit.last < len(words) and words[hit.last].text in _MARKS_TOPIC
        is_subject = is_marked and hit.last <= last_evidence
        is_word = hit.last - hit.first == 1
        if hit.entry.columns and not is_grammar(words[hit.first]) and words[hit.last - 1].pos != "動詞":
            ranked.append((5, Term(hit.first, hit.last, "value", dict.fromkeys(hit.entry.columns, VALUE))))
        # A sushi bar has a row いくら, and a name may be spelt like a particle or a verb.
        if "kind" in classes[hit.first] and "kind" in classes[hit.last - 1] and not is_subject:
            continue
        if hit.entry.whole and (not is_word or words[hit.first].is_nominal or (is_marked and len(hit.key) > 1)):
            term = terms.get(hit[:2])
            ranked.append((4 if term and term.columns and term.role == "noun" and not is_subject else 1, hit))
        elif (hit.entry.part or hit.entry.crowded) and _may_be_part(words[hit.first : hit.last], hit.key, is_marked):
            is_row = is_subject and "sort" not in classes[hit.first]
            ranked.append((2 if is_row else 6 if hit.entry.columns and not is_marked else 4, hit))

    def order(item: tuple[int, Hit | Term]) -> tuple[bool, int, int]:
        rank, found = item
        is_idle = isinstance(found, Term) and found.role == "cue" and not found.columns
        return is_idle, words[found.first].start - words[found.last - 1].end, rank

    taken: set[int] = set()
    chosen = []
    for _, found in sorted(ranked, key=order):
        if taken.isdisjoint(span := range(found.first, found.last)):
            taken.update(span)
            chosen.append(found)
    chosen.sort(key=lambda found: found.first)
    return [hit for hit in chosen if isinstance(hit, Hit)], [term for term in chosen if isinstance(term, Term)]


def _is_empty_word(word: Word) -> bool:
    return is_grammar(word) or word.pos in ("接続詞", "感動詞")


def _may_be_part(words: Sequence[Word], key: str, is_marked: bool) -> bool:
    is_noun = words[-1].is_nominal and words[-1].pos != "代名詞" and not is_grammar(words[0])
    # The number in a code or a room's name, but not a count of something.
    if is_marked and len(key) > 2 and words[-1].text.isdecimal():
        return True
    is_year = words[0].subpos == "数詞" and words[-1].text in ("年", "月")
    return (is_noun and not is_year and any(map(is_content, words))) or (
        len(key) > 3 and (is_marked or words[-1].pos == "感動詞")
    )
