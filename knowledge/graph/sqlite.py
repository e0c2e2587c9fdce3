"""The graph that a model archive holds."""

import json
import sqlite3
import threading
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from pathlib import Path

from knowledge.graph.base import FACTS_PER_CONCEPT, Edge

_TABLE = """CREATE TABLE edges (
    id INTEGER PRIMARY KEY, head TEXT, relation TEXT, tail TEXT, head_key TEXT, tail_key TEXT,
    head_rank INTEGER, tail_rank INTEGER, weight REAL, own INTEGER)"""
_LOOKUP = """SELECT * FROM edges WHERE id IN (
    SELECT id FROM edges WHERE head_key IN (SELECT value FROM json_each(:keys)) AND head_rank < :limit
    UNION ALL SELECT id FROM edges WHERE tail_key IN (SELECT value FROM json_each(:keys)) AND tail_rank < :limit
    UNION ALL SELECT value FROM json_each(:ids)
) ORDER BY id"""
_PAGE = 5000


def write_graph(path: Path, edges: Iterable[Edge]) -> None:
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(_TABLE)
        database.executemany("INSERT INTO edges VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", edges)
        database.execute("CREATE INDEX by_head ON edges (head_key, head_rank)")
        database.execute("CREATE INDEX by_tail ON edges (tail_key, tail_rank)")


def in_memory(path: Path) -> sqlite3.Connection:
    """A copy, since Rasa deletes a model's files once it has loaded."""
    database = sqlite3.connect(":memory:", check_same_thread=False)
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as file:
        file.backup(database)
    return database


class SqliteGraph:
    def __init__(self, path: Path) -> None:
        self._database, self._lock = in_memory(path), threading.Lock()

    def __len__(self) -> int:
        with self._lock:
            return int(self._database.execute("SELECT count(*) FROM edges").fetchone()[0])

    def __iter__(self) -> Iterator[Edge]:
        for first in range(0, len(self), _PAGE):
            yield from self.lookup(keys=(), ids=range(first, first + _PAGE))

    def lookup(self, *, keys: Collection[str], ids: Collection[int], limit: int = FACTS_PER_CONCEPT) -> list[Edge]:
        parameters = {"keys": json.dumps(list(keys)), "ids": json.dumps(list(ids)), "limit": limit}
        with self._lock:
            return list(map(Edge._make, self._database.execute(_LOOKUP, parameters)))
