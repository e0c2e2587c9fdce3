"""What a corpus knows about a dialogue, in character offsets so that any segmentation can use it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from dialogue.completion.grammar.parse import parse
from dialogue.turns import Span, Turn


@dataclass(frozen=True)
class Link:
    """The right answers for one role of the word at `source`. A word is named by any one of its characters."""

    source: Span
    role: str
    targets: tuple[Span, ...] = ()
    non_words: tuple[str, ...] = ()
    needed: bool = True


@dataclass(frozen=True)
class Phrase:
    """A noun phrase that ends at `last`, with every place where it may fairly be said to start."""

    last: Span
    starts: tuple[int, ...]


@dataclass
class LabelledDialogue:
    """A role with no link is empty if `exhaustive`. In `checked_turns` it is at least not filled by an earlier turn.

    Only in `settled_turns` is it known that a sentence with no OMITTED link that is needed may be left alone.
    """

    turns: list[Turn]
    links: list[Link] = field(default_factory=list)
    phrases: list[Phrase] = field(default_factory=list)
    exhaustive: bool = False
    checked_turns: frozenset[int] = frozenset()
    settled_turns: frozenset[int] = frozenset()

    def followed_by(self, other: "LabelledDialogue") -> "LabelledDialogue":
        def moved(span: Span) -> Span:
            return replace(span, turn=span.turn + len(self.turns))

        links = (
            replace(link, source=moved(link.source), targets=tuple(map(moved, link.targets))) for link in other.links
        )
        return LabelledDialogue(
            turns=[*self.turns, *other.turns],
            links=[*self.links, *links],
            phrases=[*self.phrases, *(replace(phrase, last=moved(phrase.last)) for phrase in other.phrases)],
            checked_turns=self.checked_turns | {turn + len(self.turns) for turn in other.checked_turns},
            settled_turns=self.settled_turns | {turn + len(self.turns) for turn in other.settled_turns},
        )


def character(turn: int, offset: int) -> Span:
    return Span(turn, offset, offset + 1)


def mentions_of(phrase: str, turns: Sequence[Turn]) -> list[Span]:
    pattern = re.compile(r"\s*".join(map(re.escape, "".join(phrase.split()))))
    return [Span(number, *found.span()) for number, turn in enumerate(turns) for found in pattern.finditer(turn.text)]


def omitted(turns: Sequence[Turn], place: Span, targets: tuple[Span, ...], *, needed: bool = True) -> Iterator[Link]:
    """The OMITTED link of each word in the sentences that `place` touches."""
    said = parse(turns[place.turn])
    if said.words:
        first, last = (said.sentence_of(said.word_at(offset)) for offset in (place.start, place.end - 1))
        for word in said.words[first.first : last.stop]:
            yield Link(character(place.turn, word.start), "OMITTED", targets, needed=needed)
