"""Who said what, and where in a conversation a phrase stands."""

from dataclasses import dataclass
from typing import Literal

Speaker = Literal["user", "bot"]
SPEAKERS: tuple[Speaker, ...] = ("user", "bot")


@dataclass(frozen=True)
class Turn:
    """`options` are the titles of the buttons or cards that came with the text, in the order shown."""

    speaker: Speaker
    text: str
    options: tuple[str, ...] = ()

    @property
    def shown(self) -> str:
        """All that the user saw: the text, then each option on a line of its own."""
        return "\n".join((self.text, *self.options))

    @property
    def is_command(self) -> bool:
        """A payload such as /restart or /inform{"item": "本"}, which is not speech."""
        return self.text.lstrip().startswith("/")


@dataclass(frozen=True, order=True)
class Span:
    """Code points `start` to `end` of what was `shown` in the turn with index `turn`."""

    turn: int
    start: int
    end: int
