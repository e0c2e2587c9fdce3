"""The builder's tables as a model archive holds them: things, their cells, and an index of their names."""

import json
import threading
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from dialogue.errors import InputError
from knowledge.answers.answer import Cell
from knowledge.answers.quantities import with_unit
from knowledge.graph.sqlite import in_memory

FORMAT_VERSION = 1
FILE_NAME = "tables.sqlite"
# The `table` of the columns that come from the builder's triples.
FACTS = "facts"
# A part that more names share is `crowded`: the things are not listed, so that size does not slow a lookup.
MOST_SHARERS = 40
_OPENING = 3
_PAGE = 2000
# The column under which names are searched.
NAMES = -1
_TESTS = {
    **{sign: f"{{0}}.size {sign} ? AND {{0}}.unit = ?" for sign in ("<", "<=", ">", ">=")},
    "truth": "{0}.truth = ?",
    "item": "instr({0}.items, '|' || ? || '|')",
    "piece": "instr({0}.items, ?)",
    "among": "{0}.thing IN (SELECT value FROM json_each(?))",
}

Test = Literal["<", "<=", ">", ">=", "truth", "item", "piece", "among"]


@dataclass(frozen=True)
class Column:
    """`subject` is the heading over the names. `ends` are the things with the least and the greatest value, if any.

    The `samples` of its values have the unit that the heading gives.
    """

    table: str
    subject: str
    heading: str
    aliases: list[str]
    samples: list[str]
    ends: list[list[int]]


class Thing(NamedTuple):
    """A row, or the rows of several tables that share a name. `cells` are by column number."""

    id: int
    name: str
    spellings: list[str]
    cells: dict[int, str]

    @classmethod
    def from_json(cls, text: str) -> "Thing":
        number, name, spellings, cells = json.loads(text)
        return cls(number, name, spellings, dict(cells))

    def to_json(self) -> str:
        return json.dumps([self.id, self.name, self.spellings, list(self.cells.items())], ensure_ascii=False)


class Entry(NamedTuple):
    """What a key is: the whole name of some things, a part of others' names, or a value in some columns."""

    whole: list[int]
    part: list[int]
    crowded: bool
    columns: list[int]


class Condition(NamedTuple):
    """A cell of `column` has a size in `unit`, a truth, an item of its list or a piece of text that passes `test`."""

    column: int
    test: Test
    operand: float | str
    unit: str = ""


class ThingStore(Protocol):
    def things(self, ids: Collection[int]) -> list[Thing]:
        """In the order of `ids`."""


class Catalogue:
    def __init__(self, path: Path) -> None:
        self._database, self._lock = in_memory(path), threading.Lock()
        version, self._size, columns = self._database.execute("SELECT * FROM about").fetchone()
        if version != FORMAT_VERSION:
            raise InputError(
                f"These tables have format {version}, and this gyokan reads format {FORMAT_VERSION}. "
                f"Upgrade rasa-gyokan."
            )
        self.columns = [Column(**column) for column in json.loads(columns)]
        (self._longest,) = self._database.execute("SELECT coalesce(max(length(key)), 0) FROM keys").fetchone()
        openings = self._database.execute("SELECT DISTINCT substr(key, 1, ?) FROM keys", (_OPENING,))
        self._openings = {opening[:length] for (opening,) in openings for length in range(1, _OPENING + 1)}

    def __len__(self) -> int:
        return int(self._size)

    def __iter__(self) -> Iterator[Thing]:
        for first in range(0, len(self), _PAGE):
            yield from self.things(range(first, min(first + _PAGE, len(self))))

    def may_open(self, key: str) -> bool:
        """False for nearly every run of words that no key starts with, which spares the database."""
        return len(key) <= self._longest and key[:_OPENING] in self._openings

    def entries(self, keys: Collection[str]) -> dict[str, Entry]:
        found = self._select("SELECT keys.key, entry FROM json_each(?) JOIN keys ON keys.key = value", keys)
        return {key: Entry(*json.loads(entry)) for key, entry in found}

    def keys_near(self, key: str, shared: int) -> list[str]:
        """Those that open with the same `shared` characters as `key`. None if it is a key itself."""
        if not self.may_open(key[:shared]) or self.entries([key]):
            return []
        starts = "keys.key BETWEEN value AND value || char(1114111)"
        query = f"SELECT keys.key FROM json_each(?) JOIN keys ON {starts} LIMIT {_PAGE}"
        return [found for (found,) in self._select(query, [key[:shared]])]

    def things(self, ids: Collection[int]) -> list[Thing]:
        query = "SELECT thing FROM json_each(?) AS asked JOIN things ON things.id = value ORDER BY asked.key"
        return [Thing.from_json(thing) for (thing,) in self._select(query, ids)]

    def find(self, conditions: Sequence[Condition]) -> list[int]:
        """The first things that meet every condition, up to one more than `MOST_SHARERS`."""
        names = [f"c{n}" for n in range(len(conditions))]
        tests = [
            f"{name}.col = ? AND {name}.thing = c0.thing AND {_TESTS[condition.test].format(name)}"
            for name, condition in zip(names, conditions, strict=True)
        ]
        values = [v for c in conditions for v in (c.column, c.operand, c.unit)[: 1 + _TESTS[c.test].count("?")]]
        tables = " CROSS JOIN ".join(f"cells {name}" for name in names)
        query = f"SELECT c0.thing FROM {tables} WHERE {' AND '.join(tests)} LIMIT {MOST_SHARERS + 1}"
        with self._lock:
            return [thing for (thing,) in self._database.execute(query, values)]

    def said(self, thing: Thing, column: int) -> str:
        """A cell with the unit that its heading gives."""
        return with_unit(self.columns[column].heading, thing.cells.get(column, ""))[1]

    def cell(self, thing: Thing, column: int) -> Cell:
        return Cell(self.columns[column].table, thing.name, self.columns[column].heading, thing.cells.get(column, ""))

    def _select(self, query: str, values: Collection[str] | Collection[int]) -> list[tuple[str, ...]]:
        with self._lock:
            return self._database.execute(query, (json.dumps(list(values)),)).fetchall() if values else []
