"""A turn's predicates and their arguments."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from dialogue.turns import Span


@dataclass(frozen=True)
class Argument:
    """Either a phrase of the dialogue, with its `span`, or an exophor: speaker, listener or general."""

    text: str
    span: Span | None
    confidence: float
    rivals: tuple["Argument", ...] = ()
    inserted: bool = False

    def to_json(self) -> dict[str, Any]:
        return (
            self._pointer()
            | {"inserted": self.inserted}
            | ({"alternatives": [rival._pointer() for rival in self.rivals]} if self.rivals else {})
        )

    def _pointer(self) -> dict[str, Any]:
        confidence = {"confidence": round(self.confidence, 3)}
        if self.span is None:
            return {"exophor": self.text, **confidence}
        return {"turn": self.span.turn, "start": self.span.start, "end": self.span.end, "text": self.text, **confidence}


@dataclass(frozen=True)
class Predicate:
    """A word with arguments: NOM (が), ACC (を), DAT (に), GEN (の), or COREF for a demonstrative's referent."""

    start: int
    end: int
    arguments: dict[str, Argument]

    def to_json(self) -> dict[str, Any]:
        arguments = {role: argument.to_json() for role, argument in self.arguments.items()}
        return {"start": self.start, "end": self.end, "arguments": arguments}


@dataclass(frozen=True)
class Analysis:
    """`lacked` gives the earlier phrases that the text between two offsets may lack. Format 1 cannot tell."""

    predicates: tuple[Predicate, ...] = ()
    lacked: Callable[[int, int], list[Argument]] | None = None
