"""Which rows a conversation is about."""

from collections.abc import Sequence
from dataclasses import dataclass

_REMEMBERED = 5


@dataclass(frozen=True)
class Focus:
    """`rows` are what a question would be about, `group` were last shown together, and `seen` has the latest last.

    `is_crowded` means that too many rows fit to list them, and `age` counts the turns since a row was mentioned.
    """

    rows: tuple[int, ...] = ()
    group: tuple[int, ...] = ()
    seen: tuple[int, ...] = ()
    is_crowded: bool = False
    age: int = 0

    @property
    def discussed(self) -> tuple[int, ...]:
        """The rows that 安いほう chooses among."""
        return self.group if self.group and set(self.rows) <= set(self.group) else self.seen[-2:]

    def on(self, rows: Sequence[int], *, is_crowded: bool = False) -> "Focus":
        rows = tuple(dict.fromkeys(rows))
        seen = (*(row for row in self.seen if row not in rows), *rows)[-_REMEMBERED:]
        return Focus(rows, rows if len(rows) > 1 else self.group, seen, is_crowded)
