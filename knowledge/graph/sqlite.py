"""The graph that a model archive holds."""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from knowledge.graph.base import FACTS_PER_CONCEPT, Edge

_TABLE = """CREATE TABLE edges (
    id INTEGER PRIMARY KEY, head TEXT, relation TEXT, tail TEXT, head_key TEXT, tail_key TEXT,
    head_rank INTEGER, tail_rank INTEGER, weight REAL, own INTEGER)"""
_PAGE = 5000
_RANKS = 1 << 32
# Unlike Edge._make, this runs no Python for each fact.
_edge_of = partial(tuple.__new__, Edge)


def write_graph(path: Path, edges: Iterable[Edge]) -> None:
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(_TABLE)
        database.executemany("INSERT INTO edges VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", edges)


def in_memory(path: Path) -> sqlite3.Connection:
    """A copy, since Rasa deletes a model's files once it has loaded."""
    database = sqlite3.connect(":memory:", check_same_thread=False)
    with closing(_opened(path)) as file:
        file.backup(database)
    return database


class SqliteGraph:
    """Read whole into arrays. A query takes several times as long, and gives up the interpreter's lock at every value.

    Ids count from 0, so they are also the rows' numbers.
    """

    def __init__(self, path: Path) -> None:
        self._rows = _read_rows(path)
        keys, ranks = (
            self._rows[:, [Edge._fields.index(f"{end}_{part}") for end in ("head", "tail")]].ravel()
            for part in ("key", "rank")
        )
        self._concepts = {key: number for number, key in enumerate(dict.fromkeys(keys))}
        # Both ends of every fact, in order of concept and then of rank.
        places = np.fromiter(map(self._concepts.get, keys), np.int64) * _RANKS + ranks.astype(np.int64)
        order = np.argsort(places)
        self._places, self._ids = places[order], (order // 2).astype(np.int32)

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Edge]:
        return map(Edge._make, self._rows)

    def lookup(self, *, keys: Collection[str], ids: Collection[int], limit: int = FACTS_PER_CONCEPT) -> list[Edge]:
        firsts = (self._concepts[key] * _RANKS for key in keys if key in self._concepts)
        bounds = self._places.searchsorted(np.array([(first, first + limit) for first in firsts], np.int64))
        size = len(self)
        found = {number for number in ids if 0 <= number < size}
        found.update(*(self._ids[start:end].tolist() for start, end in bounds.tolist()))
        return list(map(_edge_of, self._rows.take(sorted(found), axis=0).tolist()))


def _opened(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)


def _read_rows(path: Path) -> NDArray[np.object_]:
    """Equal values of one type share an object, which keeps a fact to about 150 bytes."""
    pages = [np.empty((0, len(Edge._fields)), object)]
    shared: defaultdict[type, dict[object, object]] = defaultdict(dict)
    with closing(_opened(path)) as file:
        cursor = file.execute("SELECT * FROM edges ORDER BY id")
        while page := cursor.fetchmany(_PAGE):
            ids, *columns = zip(*page, strict=True)
            columns = [tuple(map(shared[type(column[0])].setdefault, column, column)) for column in columns]
            pages.append(np.array([ids, *columns], object).T)
    return np.ascontiguousarray(np.concatenate(pages))
