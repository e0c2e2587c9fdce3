"""A turn with its omitted phrases written in, and the way back to what was typed."""

from dataclasses import asdict, dataclass
from typing import Any

from dialogue.analysis.arguments import Argument, Predicate
from dialogue.completion.placement import Place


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

    @property
    def text(self) -> str:
        return self.place.before + self.phrase + self.place.after

    def to_json(self) -> dict[str, Any]:
        source = asdict(self.argument.span) | {"mark": asdict(self.mark)} if self.argument.span else {}
        return {
            "offset": self.place.offset,
            "text": self.text,
            "confidence": round(self.argument.confidence, 3),
            **source,
        }


@dataclass(frozen=True)
class Completion:
    """`insertions` are in the order of their places."""

    typed: str
    predicates: tuple[Predicate, ...] = ()
    insertions: tuple[Insertion, ...] = ()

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
