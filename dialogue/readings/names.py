"""The things that a bot knows by name."""

from collections.abc import Iterable
from typing import NamedTuple

from dialogue.morphology import fold
from dialogue.names.lookup import Lookup, Name


class Thing(NamedTuple):
    """An entity and its value. A thing that only a table names has no entity, and its `kind` is empty."""

    kind: str
    value: str

    @property
    def term(self) -> str:
        """How it is counted among the words of examples."""
        return "=" + fold(self.value)


class Named(NamedTuple):
    """A thing, and the code points that name it."""

    start: int
    end: int
    thing: Thing

    def overlaps(self, other: "Named") -> bool:
        return self.start < other.end and other.start < self.end


class Names:
    """Of two names with the same text, the first counts."""

    def __init__(self, names: Iterable[Name]) -> None:
        self.by_text: dict[str, Name] = {}
        for name in names:
            self.by_text.setdefault(fold(name.text), name)
        self.by_text.pop("", None)
        self._lookup = Lookup(self.by_text.values())

    def find(self, text: str) -> list[Named]:
        found = {m.start: Named(m.start, m.end, Thing(m.name.kind, m.name.value)) for m in self._lookup.find(text)}
        return list(found.values())
