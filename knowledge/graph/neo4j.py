"""Graphs in Neo4j. Each is named by its content's hash, so pushing one never disturbs another that is being served."""

import json
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures import TimeoutError as NoAnswerError
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any
from urllib.parse import urlsplit

import neo4j
from neo4j.exceptions import AuthError, DriverError, Neo4jError
from tqdm import tqdm

from dialogue.errors import InputError
from knowledge.graph.base import FACTS_PER_CONCEPT, Edge, GraphUnavailableError
from knowledge.graph.sqlite import SqliteGraph

FORMAT_VERSION = 1
_BATCH = 5000
_SCHEMES = ("bolt", "bolt+s", "bolt+ssc", "neo4j", "neo4j+s", "neo4j+ssc")

_SCHEMA = (
    "CREATE CONSTRAINT gyokan_graph IF NOT EXISTS FOR (g:GyokanGraph) REQUIRE g.id IS UNIQUE",
    "CREATE CONSTRAINT gyokan_concept IF NOT EXISTS FOR (c:GyokanConcept) REQUIRE c.uid IS UNIQUE",
    "CREATE CONSTRAINT gyokan_fact IF NOT EXISTS FOR ()-[f:GYOKAN_FACT]-() REQUIRE f.uid IS UNIQUE",
)
_BEGIN = """MERGE (g:GyokanGraph {id: $graph})
    ON CREATE SET g.ready = false, g.version = $version, g.facts = $facts, g.pushed = datetime()
    RETURN g.ready AS ready"""
# `row` repeats the fact as one string, which the driver unpacks ten times faster than ten values.
_WRITE = """UNWIND $edges AS edge
    MERGE (head:GyokanConcept {uid: $prefix + edge.head_key}) ON CREATE SET head.name = edge.head
    MERGE (tail:GyokanConcept {uid: $prefix + edge.tail_key}) ON CREATE SET tail.name = edge.tail
    WITH edge, head, tail WHERE NOT EXISTS { ()-[:GYOKAN_FACT {uid: $prefix + toString(edge.id)}]->() }
    CREATE (head)-[:GYOKAN_FACT {uid: $prefix + toString(edge.id), relation: edge.relation, row: edge.row,
        head_rank: edge.head_rank, tail_rank: edge.tail_rank}]->(tail)"""
_MARK = "MATCH (g:GyokanGraph {id: $graph}) SET g.ready = $ready RETURN g.id"
_LOOKUP = """MATCH (g:GyokanGraph {id: $graph, ready: true})
    RETURN g.version AS version, COLLECT {
        UNWIND $keys AS key MATCH (:GyokanConcept {uid: $prefix + key})-[f:GYOKAN_FACT]->()
        WHERE f.head_rank < $limit RETURN f.row AS row
        UNION UNWIND $keys AS key MATCH (:GyokanConcept {uid: $prefix + key})<-[f:GYOKAN_FACT]-()
        WHERE f.tail_rank < $limit RETURN f.row AS row
        UNION UNWIND $ids AS id MATCH ()-[f:GYOKAN_FACT {uid: $prefix + toString(id)}]->() RETURN f.row AS row
    } AS rows"""
_LIST = """MATCH (g:GyokanGraph)
    RETURN g.id AS id, g.ready AS ready, g.facts AS facts, toString(date(g.pushed)) AS pushed ORDER BY g.pushed"""
_DROP = (
    """MATCH ()-[f:GYOKAN_FACT]->() WHERE f.uid STARTS WITH $prefix
    CALL (f) { DELETE f } IN TRANSACTIONS OF 5000 ROWS""",
    # A concept that somebody has linked to their own data stays, and so does the link.
    """MATCH (c:GyokanConcept) WHERE c.uid STARTS WITH $prefix AND NOT EXISTS { (c)--() }
    CALL (c) { DELETE c } IN TRANSACTIONS OF 5000 ROWS""",
    "MATCH (g:GyokanGraph {id: $graph}) DELETE g",
)


@dataclass(frozen=True)
class Neo4jAddress:
    url: str
    username: str = "neo4j"
    password: str | int | None = field(default=None, repr=False)
    database: str = "neo4j"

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

    def push(self, graph_id: str, source: SqliteGraph) -> bool:
        """False if it was there already. A graph is served only once whole, and a second push finishes it."""
        for statement in _SCHEMA:
            self._run(statement, graph_id)
        if self._run(_BEGIN, graph_id, version=FORMAT_VERSION, facts=len(source))[0]["ready"]:
            return False
        edges = iter(tqdm(source, desc="Pushing", unit=" facts"))
        while batch := [
            edge._asdict() | {"row": json.dumps(edge, ensure_ascii=False)} for edge in islice(edges, _BATCH)
        ]:
            self._run(_WRITE, graph_id, edges=batch)
        self._run(_MARK, graph_id, ready=True)
        return True

    def graphs(self) -> list[StoredGraph]:
        return [StoredGraph(**record) for record in self._run(_LIST, "")]

    def drop(self, graph_id: str) -> None:
        if not self._run(_MARK, graph_id, ready=False):
            raise InputError(f"Neo4j has no graph {graph_id}. `gyokan graph list` shows those that it has.")
        for statement in _DROP:
            self._run(statement, graph_id)

    def lookup(self, graph_id: str, keys: Collection[str], ids: Collection[int]) -> list[Edge]:
        query = neo4j.Query(_LOOKUP, timeout=self._timeout)
        job = self._readers.submit(self._run, query, graph_id, keys=list(keys), ids=list(ids), limit=FACTS_PER_CONCEPT)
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
        return sorted(map(Edge._make, json.loads(f"[{','.join(records[0]['rows'])}]")))

    def close(self) -> None:
        self._readers.shutdown(wait=False, cancel_futures=True)
        self._driver.close()

    def _run(self, query: "neo4j.Query | str", graph_id: str, **parameters: Any) -> list[neo4j.Record]:
        with self._explained(), self._driver.session(database=self._address.database) as session:
            return list(session.run(query, parameters, graph=graph_id, prefix=f"{graph_id}:"))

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

    def lookup(self, *, keys: Collection[str], ids: Collection[int]) -> list[Edge]:
        return self.store.lookup(self.id, keys, ids)
