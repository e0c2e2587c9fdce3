"""What every reply generator offers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from dialogue.turns import Turn
from knowledge.facts import SelectedFact


@dataclass(frozen=True)
class Draft:
    """A possible reply. `fault` is the generator's own reason not to send it, if it has one."""

    text: str
    score: float = 0.0
    fault: str | None = None


class GenerationError(RuntimeError):
    """No drafts could be made. The message holds none of the user's text."""


class Generator(Protocol):
    # How often to ask before giving up, when no draft passes the filter.
    attempts: int

    def draft(self, turns: Sequence[Turn], facts: Sequence[SelectedFact], deadline: float) -> list[Draft]:
        """Drafts of a reply to the completed `turns`, best first. `deadline` is a reading of `time.monotonic`."""
