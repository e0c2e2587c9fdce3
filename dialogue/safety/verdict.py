"""What the gate makes of a user's turn."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, Literal

Alarm = Literal["self_harm", "emergency", "harm"]
Kind = Alarm | Literal["bad_news", "neutral", "good_news"]
ALARMS: tuple[Alarm, ...] = ("self_harm", "emergency", "harm")


@dataclass(frozen=True)
class Verdict:
    """`repeats` counts the turns just before this one that raised the same alarm."""

    kind: Kind
    # `screen`: it is no alarm, and nothing more was asked. `continued`: support goes on from an earlier turn.
    source: Literal["phrase", "model", "screen", "continued"]
    confidence: float | None = None
    may_approve: bool = False
    repeats: int = 0

    @property
    def keeps_support(self) -> bool:
        """An emergency in the middle of support does not end it."""
        return self.kind == "self_harm" or self.source == "continued"

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Verdict":
        return cls(**{field.name: stored[field.name] for field in fields(cls) if field.name in stored})
