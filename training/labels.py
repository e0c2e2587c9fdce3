"""What a corpus knows about a dialogue, in character offsets so that any segmentation can use it."""

from dataclasses import dataclass, field, replace

from dialogue.turns import Span, Turn


@dataclass(frozen=True)
class Link:
    """The right answers for one role of the word at `source`. A word is named by any one of its characters."""

    source: Span
    role: str
    targets: tuple[Span, ...] = ()
    non_words: tuple[str, ...] = ()


@dataclass(frozen=True)
class Phrase:
    """A noun phrase that ends at `last`, with every place where it may fairly be said to start."""

    last: Span
    starts: tuple[int, ...]


@dataclass
class LabelledDialogue:
    """A role with no link is empty if `exhaustive`. In `checked_turns` it is at least not filled by an earlier turn."""

    turns: list[Turn]
    links: list[Link] = field(default_factory=list)
    phrases: list[Phrase] = field(default_factory=list)
    exhaustive: bool = False
    checked_turns: frozenset[int] = frozenset()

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
        )


def character(turn: int, offset: int) -> Span:
    return Span(turn, offset, offset + 1)
