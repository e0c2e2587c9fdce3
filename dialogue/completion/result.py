"""A turn with its omitted phrases written in, and the way back to what was typed."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, get_args

from dialogue.analysis.arguments import Argument, Predicate
from dialogue.completion.placement import Place
from dialogue.turns import Span

Kind = Literal["argument", "reference", "topic", "predicate", "correction", "choice", "answer", "offer", "return"]
KINDS: frozenset[Kind] = frozenset(get_args(Kind))
# The kinds in which the user points at something in so many words.
POINTING: frozenset[Kind] = frozenset({"choice", "reference", "return"})


@dataclass(frozen=True)
class Mark:
    """How an insertion is written in a training example: 【`text`】 at `offset`."""

    offset: int
    text: str


@dataclass(frozen=True)
class Insertion:
    place: Place
    phrase: str
    argument: Argument
    mark: Mark
    kind: Kind = "argument"

    @property
    def span(self) -> Span | None:
        """Where the phrase was said. 私 and あなた have no such place."""
        return self.argument.span

    @property
    def confidence(self) -> float:
        return self.argument.confidence

    @property
    def text(self) -> str:
        return self.place.before + self.phrase + self.place.after

    def to_json(self) -> dict[str, Any]:
        source = asdict(self.argument.span) | {"mark": asdict(self.mark)} if self.argument.span else {}
        return {
            "offset": self.place.offset,
            "text": self.text,
            "kind": self.kind,
            "confidence": round(self.confidence, 3),
            **source,
        }


@dataclass(frozen=True)
class Completion:
    """`insertions` are in the order of their places. `candidates` are all readings weighed, the likeliest first."""

    typed: str
    predicates: tuple[Predicate, ...] = ()
    insertions: tuple[Insertion, ...] = ()
    candidates: tuple["Completion", ...] = ()

    @property
    def confidence(self) -> float:
        return min((insertion.confidence for insertion in self.insertions), default=1.0)

    @property
    def text(self) -> str:
        text = self.typed
        for insertion in reversed(self.insertions):
            text = text[: insertion.place.offset] + insertion.text + text[insertion.place.offset :]
        return text

    def inserted_spans(self) -> list[tuple[int, int, Insertion]]:
        """Where each insertion starts and ends in the completed text."""
        spans, added = [], 0
        for insertion in self.insertions:
            start = insertion.place.offset + added
            spans.append((start, start + len(insertion.text), insertion))
            added += len(insertion.text)
        return spans

    def typed_offset(self, offset: int) -> int:
        """An offset of the completed text as one of the typed text. Inside an insertion, it is that one's place."""
        return offset - sum(min(max(offset - start, 0), end - start) for start, end, _ in self.inserted_spans())

    def to_json(self) -> dict[str, Any]:
        return {
            "predicates": [predicate.to_json() for predicate in self.predicates],
            "insertions": [insertion.to_json() for insertion in self.insertions],
        }
