"""Who said what, and where in a conversation a phrase stands."""

from dataclasses import dataclass
from typing import Literal

Speaker = Literal["user", "bot"]
SPEAKERS: tuple[Speaker, ...] = ("user", "bot")


@dataclass(frozen=True)
class Turn:
    speaker: Speaker
    text: str

    @property
    def is_command(self) -> bool:
        """A payload such as /restart or /inform{"item": "本"}, which is not speech."""
        return self.text.lstrip().startswith("/")


@dataclass(frozen=True, order=True)
class Span:
    """Code points `start` to `end` of the turn with index `turn`."""

    turn: int
    start: int
    end: int
