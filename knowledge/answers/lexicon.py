"""The shipped wordings of attributes and questions, from attributes.txt and words.txt."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from dialogue.morphology import split_words
from knowledge.answers.spelling import PLAIN_KANJI, is_grammar, kanji_of, plain, wording_keys

QUESTION_KINDS = ("money", "when", "clock", "weekday", "who", "where", "span", "degree", "what")
# In a cue, these stand for a request to hear about a row, for a bare "is there one?", and for any word for a day.
ABOUT, EXISTS, DAY = "about", "exists", "day"

_CHIEF_NOUNS = 4

# The keys of each wording that a cue needs in one clause.
Cue = tuple[frozenset[str], ...]


@dataclass(frozen=True, eq=False)
class Attribute:
    """A question word of one of its `kinds` asks for it, and one that it `fits` agrees with it.

    Its `roots` are the telling kanji of its chief names.
    """

    kinds: frozenset[str]
    fits: frozenset[str]
    nouns: frozenset[str]
    headings: frozenset[str]
    endings: tuple[str, ...]
    cues: tuple[Cue, ...]
    roots: frozenset[frozenset[str]]


class Lexicon:
    def __init__(self) -> None:
        self.attributes = [_attribute(kinds, wordings) for kinds, wordings in lines_of("attributes.txt")]
        self.named: dict[str, list[Attribute]] = {}
        self.headed: dict[str, list[Attribute]] = {}
        for attribute in self.attributes:
            for heading in attribute.headings:
                self.headed.setdefault(heading, []).append(attribute)
            for noun in attribute.nouns:
                self.named.setdefault(noun, []).append(attribute)
        self.classes: dict[str, set[str]] = defaultdict(set)
        self.sorts: list[tuple[frozenset[str], set[Attribute]]] = []
        for name, line in lines_of("words.txt"):
            words, _, headings = line.partition("/")
            keys = frozenset(key for word in words.split() for key in wording_keys(word))
            self.classes[name] |= keys
            if headings:
                self.sorts.append((keys, {found for noun in headings.split() for found in self.named[plain(noun)]}))
        self.question_kinds = {key: kind for kind in reversed(QUESTION_KINDS) for key in self.classes[kind]}


@cache
def lexicon() -> Lexicon:
    return Lexicon()


def lines_of(name: str) -> Iterator[tuple[str, str]]:
    for line in (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            head, _, rest = line.partition(":")
            yield head, rest


def _attribute(kinds: str, wordings: str) -> Attribute:
    nouns, _, cues = (part.split() for part in wordings.partition("|"))
    return Attribute(
        kinds=frozenset(kind for kind in kinds.split() if kind[0] != "("),
        fits=frozenset(kind.strip("()") for kind in kinds.split()),
        nouns=frozenset(key for noun in nouns if noun[0] not in "-=" for key in wording_keys(noun)),
        headings=frozenset(plain(noun[1:]) for noun in nouns if noun[0] == "="),
        endings=tuple(noun[1:] for noun in nouns if noun[0] == "-"),
        cues=tuple(tuple(map(_cue_keys, cue.split("+"))) for cue in cues),
        roots=frozenset(frozenset(kanji_of(noun)) - PLAIN_KANJI for noun in nouns[:_CHIEF_NOUNS]) - {frozenset()},
    )


def _cue_keys(wording: str) -> frozenset[str]:
    if wording in (*QUESTION_KINDS, ABOUT, EXISTS, DAY):
        return frozenset({f"@{wording}"})
    words = split_words(wording)
    # In どこの and やってない, the grammar is what makes the cue.
    is_literal = len(words) > 1 and is_grammar(words[-1]) and words[-1].text not in ("から", "まで")
    return frozenset({plain(wording)} if is_literal else wording_keys(wording))
