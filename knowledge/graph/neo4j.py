"""Graphs in Neo4j. Each is named by its content's hash, so pushing one never disturbs another that is being served."""

import json
import os
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures import TimeoutError as NoAnswerError
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any
from urllib.parse import urlsplit

import neo4j
from neo4j.exceptions import AuthError, DriverError, Neo4jError
from tqdm import tqdm

from dialogue.errors import InputError
from knowledge.answers.catalogue import Thing
from knowledge.graph import cypher
from knowledge.graph.base import FACTS_PER_CONCEPT, Edge, GraphUnavailableError
from knowledge.graph.sqlite import SqliteGraph

FORMAT_VERSION = 1
_BATCH = 5000
_SCHEMES = ("bolt", "bolt+s", "bolt+ssc", "neo4j", "neo4j+s", "neo4j+ssc")
# Release 0.1.0 pushed to this one, whatever the home database.
_FIRST_DATABASE = "neo4j"


@dataclass(frozen=True)
class Neo4jAddress:
    """Without a `database`, it is the one that NEO4J_DATABASE names, or else the user's home database."""

    url: str
    username: str = "neo4j"
    password: str | int | None = field(default=None, repr=False)
    database: str | None = None

    def __post_init__(self) -> None:
        if "@" in self.url:
            raise InputError("put the credentials in `username` and `password`, not in `url`.")
        if urlsplit(self.url).scheme not in _SCHEMES:
            raise InputError(
                "`url` must start with bolt:// or neo4j://, or one of their secure forms such as bolt+s://."
            )


@dataclass(frozen=True)
class StoredGraph:
    id: str
    ready: bool
    facts: int
    pushed: str


class Neo4jStore:
    """`timeout` bounds connecting and each lookup, in seconds. Nothing connects until the first call."""

    def __init__(self, address: Neo4jAddress, *, timeout: float = 10.0) -> None:
        self._address, self._timeout = address, timeout
        self._database = address.database or os.environ.get("NEO4J_DATABASE") or None
        self._driver = neo4j.GraphDatabase.driver(
            address.url,
            auth=None if address.password is None else (address.username, str(address.password)),
            connection_timeout=timeout,
            connection_acquisition_timeout=timeout,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
        # The driver has no read timeout, so a frozen server would otherwise hold the caller.
        self._readers = ThreadPoolExecutor(8, thread_name_prefix="gyokan-neo4j")

    def graph(self, graph_id: str) -> "Neo4jGraph":
        return Neo4jGraph(self, graph_id)

    def push(self, graph_id: str, source: SqliteGraph, things: Iterable[Thing] = ()) -> bool:
        """False if it was there already. A graph is served only once whole, and a second push finishes it."""
        for statement in cypher.SCHEMA:
            self._run(statement, graph_id)
        if self._run(cypher.BEGIN, graph_id, version=FORMAT_VERSION, facts=len(source))[0]["ready"]:
            return False
        edges = iter(tqdm(source, desc="Pushing", unit=" facts"))
        while batch := [
            edge._asdict() | {"row": json.dumps(edge, ensure_ascii=False)} for edge in islice(edges, _BATCH)
        ]:
            self._run(cypher.WRITE, graph_id, edges=batch)
        rows = ({"id": thing.id, "name": thing.name, "row": thing.to_json()} for thing in things)
        while batch := list(islice(rows, _BATCH)):
            self._run(cypher.WRITE_ROWS, graph_id, rows=batch)
        self._run(cypher.MARK, graph_id, ready=True)
        return True

    def graphs(self) -> list[StoredGraph]:
        return [StoredGraph(**record) for record in self._run(cypher.LIST, "")]

    def drop(self, graph_id: str) -> None:
        if not self._run(cypher.MARK, graph_id, ready=False):
            raise InputError(f"Neo4j has no graph {graph_id}. `gyokan graph list` shows those that it has.")
        for statement in cypher.DROP:
            self._run(statement, graph_id)

    def read(self, statement: str, graph_id: str, **parameters: Any) -> list[str]:
        """The rows that a lookup finds in a graph that is ready."""
        query = neo4j.Query(statement, timeout=self._timeout)
        job = self._readers.submit(self._read, query, parameters | _naming(graph_id))
        try:
            records = job.result(self._timeout)
        except NoAnswerError as error:
            job.cancel()
            raise GraphUnavailableError(
                f"Neo4j at {self._address.url} did not answer within {self._timeout} s"
            ) from error
        if not records:
            raise GraphUnavailableError(
                f"Neo4j at {self._address.url} does not have this model's graph ({graph_id}). "
                f"Load it with: gyokan graph push MODEL"
            )
        if records[0]["version"] != FORMAT_VERSION:
            raise GraphUnavailableError(f"Graph {graph_id} was pushed by a later gyokan. Upgrade rasa-gyokan.")
        return list(records[0]["rows"])

    def close(self) -> None:
        self._readers.shutdown(wait=False, cancel_futures=True)
        self._driver.close()

    def _run(self, query: str, graph_id: str, **parameters: Any) -> list[neo4j.Record]:
        return self._send(query, parameters | _naming(graph_id), self._database, neo4j.WRITE_ACCESS)

    def _read(self, query: neo4j.Query, parameters: dict[str, Any]) -> list[neo4j.Record]:
        """As a read, so that a cluster can send it to any member."""
        records = self._send(query, parameters, self._database, neo4j.READ_ACCESS)
        if not records and self._database is None:
            with suppress(GraphUnavailableError):
                return self._send(query, parameters, _FIRST_DATABASE, neo4j.READ_ACCESS)
        return records

    def _send(
        self, query: "neo4j.Query | str", parameters: dict[str, Any], database: str | None, mode: str
    ) -> list[neo4j.Record]:
        with self._explained(), self._driver.session(database=database, default_access_mode=mode) as session:
            return list(session.run(query, parameters))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        where = f"Neo4j at {self._address.url}"
        try:
            yield
        except AuthError as error:
            raise GraphUnavailableError(
                f"{where} refused the credentials. Set `username` and `password` in endpoints.yml, or NEO4J_PASSWORD."
            ) from error
        except Neo4jError as error:
            # Its message can quote a parameter, and those are users' words.
            raise GraphUnavailableError(f"{where} reported {error.code}") from error
        except (DriverError, OSError) as error:
            raise GraphUnavailableError(f"{where} cannot be reached ({type(error).__name__})") from error


@dataclass(frozen=True)
class Neo4jGraph:
    store: Neo4jStore
    id: str

    def lookup(self, *, keys: Collection[str], ids: Collection[int], limit: int = FACTS_PER_CONCEPT) -> list[Edge]:
        rows = self.store.read(cypher.LOOKUP, self.id, keys=list(keys), ids=list(ids), limit=limit)
        return sorted(map(Edge._make, json.loads(f"[{','.join(rows)}]")))

    def things(self, ids: Collection[int]) -> list[Thing]:
        found = {t.id: t for t in map(Thing.from_json, self.store.read(cypher.LOOKUP_ROWS, self.id, ids=list(ids)))}
        if not found.keys() >= set(ids):
            raise GraphUnavailableError(f"Graph {self.id} has lost rows of its tables. Drop it, and push it again.")
        return [found[number] for number in ids]


def _naming(graph_id: str) -> dict[str, str]:
    return {"graph": graph_id, "prefix": f"{graph_id}:"}
