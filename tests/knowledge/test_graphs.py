"""One contract for both stores, and what is particular to Neo4j."""

import signal
from contextlib import closing
from dataclasses import replace

import pytest
from neo4j import READ_ACCESS, GraphDatabase

from benchmarks.table_answers import answerer_of
from dialogue.errors import InputError
from knowledge.graph.base import FACTS_PER_CONCEPT, Edge, GraphUnavailableError
from knowledge.graph.neo4j import Neo4jAddress, Neo4jStore
from knowledge.graph.sqlite import SqliteGraph, write_graph
from tests.helpers import ROOT, selector_of, turns

ODD = "'\"}) DETACH DELETE n //\\"
EDGES = [
    *(Edge(n, "猫", "HasA", f"物{n}", "猫", f"物{n}", n, 0, 1.5, False) for n in range(40)),
    Edge(40, ODD, ODD, "🍣", ODD, "🍣", 0, 0, 3.0, True),
]


def sqlite_graph(path, edges):
    write_graph(path, edges)
    return SqliteGraph(path)


@pytest.fixture
def source(tmp_path):
    return sqlite_graph(tmp_path / "graph.sqlite", EDGES)


@pytest.fixture(params=["sqlite", "neo4j"])
def graph(request, source):
    if request.param == "sqlite":
        return source
    store = request.getfixturevalue("store")
    store.push("contract", source)
    return store.graph("contract")


@pytest.fixture
def cypher(neo4j):
    with GraphDatabase.driver(neo4j.address.url, auth=("neo4j", neo4j.address.password)) as driver:
        yield lambda query: [tuple(record) for record in driver.execute_query(query).records]


@pytest.mark.parametrize(
    ("keys", "ids", "expected"),
    [
        ([], [], []),
        (["犬"], [999], []),
        (["猫"], [], EDGES[:FACTS_PER_CONCEPT]),
        (["物30"], [], [EDGES[30]]),
        (["物3", "🍣"], [39, 3], [EDGES[3], EDGES[39], EDGES[40]]),
        ([ODD], [], [EDGES[40]]),
    ],
)
def test_lookup_gives_each_fact_once_in_order(graph, keys, ids, expected):
    assert graph.lookup(keys=keys, ids=ids) == expected


def test_both_stores_select_the_same_facts(store, starter, selector):
    store.push(starter.graph_id, starter.graph)
    remote = selector_of(starter, store.graph(starter.graph_id))
    for text in ("猫を飼い始めました", "来週京都へ旅行します", "風邪をひいて熱がある"):
        assert remote.select([text]).facts == selector.select([text]).facts != []


def test_pushing_twice_changes_nothing(store, source, cypher):
    assert store.push("twice", source)
    before = cypher("MATCH (a) OPTIONAL MATCH (a)-[r]->() RETURN count(a), count(r)")
    assert not store.push("twice", source)
    assert cypher("MATCH (a) OPTIONAL MATCH (a)-[r]->() RETURN count(a), count(r)") == before


def test_a_push_cut_short_is_not_served_and_can_be_finished(store, source, tmp_path, cypher):
    store.push("served", source)
    large = sqlite_graph(
        tmp_path / "large", [Edge(n, "a", "IsA", "b", f"a{n}", f"b{n}", 0, 0, 1, False) for n in range(5200)]
    )

    class CutShort:
        def __len__(self):
            return len(large)

        def __iter__(self):
            yield from list(large)[:5100]
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store.push("next", CutShort())
    with pytest.raises(GraphUnavailableError, match="gyokan graph push"):
        store.graph("next").lookup(keys=["a1"], ids=[])
    assert store.graph("served").lookup(keys=[], ids=range(41)) == EDGES
    store.push("next", large)
    assert cypher("MATCH ()-[f:GYOKAN_FACT]->() WHERE f.uid STARTS WITH 'next:' RETURN count(f)") == [(5200,)]
    assert store.graph("served").lookup(keys=["a1"], ids=[]) == []


def test_dropping_touches_nothing_else(store, source, cypher):
    store.push("old", source)
    store.push("old2", source)
    cypher("MATCH (c:GyokanConcept {uid: 'old:猫'}) CREATE (:Customer {uid: 'old:1'})-[:LIKES]->(c)")
    store.drop("old")
    assert "old" not in [stored.id for stored in store.graphs()]
    assert cypher("MATCH (c:GyokanConcept) WHERE c.uid STARTS WITH 'old:' RETURN c.uid") == [("old:猫",)]
    assert cypher("MATCH (:Customer)-[r:LIKES]->() RETURN count(r)") == [(1,)]
    assert store.graph("old2").lookup(keys=[], ids=range(41)) == EDGES


def test_a_frozen_server_times_out_and_then_recovers(neo4j, store, source):
    store.push("frozen", source)
    with closing(Neo4jStore(neo4j.address, timeout=3)) as impatient:
        assert store.graph("frozen").lookup(keys=[], ids=[0]) == impatient.graph("frozen").lookup(keys=[], ids=[0])
        neo4j.process.send_signal(signal.SIGSTOP)
        try:
            with pytest.raises(GraphUnavailableError, match="did not answer within 3 s"):
                impatient.graph("frozen").lookup(keys=[], ids=[0])
        finally:
            neo4j.process.send_signal(signal.SIGCONT)
        assert impatient.graph("frozen").lookup(keys=[], ids=[0]) == EDGES[:1]


def test_a_password_is_never_shown(neo4j):
    address = replace(neo4j.address, password="not-the-password")
    with closing(Neo4jStore(address)) as store, pytest.raises(GraphUnavailableError, match="credentials") as refused:
        store.graphs()
    with pytest.raises(InputError) as misplaced:
        Neo4jAddress("bolt://neo4j:not-the-password@127.0.0.1")
    assert "not-the-password" not in f"{refused.value} {misplaced.value} {address}"


def test_both_stores_give_the_same_answers_from_tables(store, source, cypher):
    answerer = answerer_of(ROOT / "tests/data/tables/shop.csv")
    store.push("tables", source, answerer.catalogue)
    asked = turns("テレビと炊飯器の型番は？")
    assert answerer.answer(asked, store.graph("tables")) == answerer.answer(asked) is not None
    cypher("MATCH (r:GyokanRow {name: 'テレビ'}) WHERE r.uid STARTS WITH 'tables:' DELETE r")
    with pytest.raises(GraphUnavailableError, match="lost rows"):
        answerer.answer(asked, store.graph("tables"))
    store.drop("tables")
    assert cypher("MATCH (r:GyokanRow) WHERE r.uid STARTS WITH 'tables:' RETURN count(r)") == [(0,)]


def test_the_environment_names_the_database_unless_the_address_does(neo4j, monkeypatch):
    monkeypatch.setenv("NEO4J_DATABASE", "elsewhere")
    with closing(Neo4jStore(neo4j.address)) as store, pytest.raises(GraphUnavailableError, match="DatabaseNotFound"):
        store.graphs()
    with closing(Neo4jStore(replace(neo4j.address, database="neo4j"))) as store:
        assert "none" not in [stored.id for stored in store.graphs()]


def test_a_lookup_is_sent_as_a_read(store):
    with pytest.raises(GraphUnavailableError, match="AccessMode"):
        store.read("CREATE (:Written)", "any")


@pytest.fixture
def asked_databases(monkeypatch):
    """The Community server has one database. An empty home database is played by asking it for a graph that it lacks."""
    asked, send = [], Neo4jStore._send

    def sent(store, query, parameters, database, mode):
        if mode == READ_ACCESS:
            asked.append(database)
            parameters = parameters if database else parameters | {"graph": "absent"}
        return send(store, query, parameters, database, mode)

    monkeypatch.delenv("NEO4J_DATABASE", raising=False)
    monkeypatch.setattr(Neo4jStore, "_send", sent)
    return asked


def test_a_graph_that_the_home_database_lacks_is_found_where_0_1_0_pushed_it(asked_databases, store, source):
    store.push("first", source)
    assert store.graph("first").lookup(keys=[], ids=[0]) == EDGES[:1]
    assert asked_databases == [None, "neo4j"]


def test_where_that_database_does_not_exist_the_error_says_to_push(asked_databases, store, monkeypatch):
    monkeypatch.setattr("knowledge.graph.neo4j._FIRST_DATABASE", "elsewhere")
    with pytest.raises(GraphUnavailableError, match="gyokan graph push"):
        store.graph("first").lookup(keys=[], ids=[0])
    assert asked_databases == [None, "elsewhere"]


def test_a_named_database_is_the_only_one_asked(asked_databases, neo4j):
    with closing(Neo4jStore(replace(neo4j.address, database="neo4j"))) as store, pytest.raises(GraphUnavailableError):
        store.graph("never pushed").lookup(keys=[], ids=[0])
    assert asked_databases == ["neo4j"]
