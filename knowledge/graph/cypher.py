"""The statements that keep graphs and tables in Neo4j. Every value goes in as a parameter."""

SCHEMA = (
    "CREATE CONSTRAINT gyokan_graph IF NOT EXISTS FOR (g:GyokanGraph) REQUIRE g.id IS UNIQUE",
    "CREATE CONSTRAINT gyokan_concept IF NOT EXISTS FOR (c:GyokanConcept) REQUIRE c.uid IS UNIQUE",
    "CREATE CONSTRAINT gyokan_fact IF NOT EXISTS FOR ()-[f:GYOKAN_FACT]-() REQUIRE f.uid IS UNIQUE",
    "CREATE CONSTRAINT gyokan_row IF NOT EXISTS FOR (r:GyokanRow) REQUIRE r.uid IS UNIQUE",
)
BEGIN = """MERGE (g:GyokanGraph {id: $graph})
    ON CREATE SET g.ready = false, g.version = $version, g.facts = $facts, g.pushed = datetime()
    RETURN g.ready AS ready"""
# `row` repeats the fact as one string, which the driver unpacks ten times faster than ten values.
WRITE = """UNWIND $edges AS edge
    MERGE (head:GyokanConcept {uid: $prefix + edge.head_key}) ON CREATE SET head.name = edge.head
    MERGE (tail:GyokanConcept {uid: $prefix + edge.tail_key}) ON CREATE SET tail.name = edge.tail
    WITH edge, head, tail WHERE NOT EXISTS { ()-[:GYOKAN_FACT {uid: $prefix + toString(edge.id)}]->() }
    CREATE (head)-[:GYOKAN_FACT {uid: $prefix + toString(edge.id), relation: edge.relation, row: edge.row,
        head_rank: edge.head_rank, tail_rank: edge.tail_rank}]->(tail)"""
WRITE_ROWS = """UNWIND $rows AS row
    MERGE (r:GyokanRow {uid: $prefix + toString(row.id)}) SET r.name = row.name, r.row = row.row"""
MARK = "MATCH (g:GyokanGraph {id: $graph}) SET g.ready = $ready RETURN g.id"
LOOKUP = """MATCH (g:GyokanGraph {id: $graph, ready: true})
    RETURN g.version AS version, COLLECT {
        UNWIND $keys AS key MATCH (:GyokanConcept {uid: $prefix + key})-[f:GYOKAN_FACT]->()
        WHERE f.head_rank < $limit RETURN f.row AS row
        UNION UNWIND $keys AS key MATCH (:GyokanConcept {uid: $prefix + key})<-[f:GYOKAN_FACT]-()
        WHERE f.tail_rank < $limit RETURN f.row AS row
        UNION UNWIND $ids AS id MATCH ()-[f:GYOKAN_FACT {uid: $prefix + toString(id)}]->() RETURN f.row AS row
    } AS rows"""
LOOKUP_ROWS = """MATCH (g:GyokanGraph {id: $graph, ready: true})
    RETURN g.version AS version, COLLECT {
        UNWIND $ids AS id MATCH (r:GyokanRow {uid: $prefix + toString(id)}) RETURN r.row
    } AS rows"""
LIST = """MATCH (g:GyokanGraph)
    RETURN g.id AS id, g.ready AS ready, g.facts AS facts, toString(date(g.pushed)) AS pushed ORDER BY g.pushed"""
DROP = (
    """MATCH ()-[f:GYOKAN_FACT]->() WHERE f.uid STARTS WITH $prefix
    CALL (f) { DELETE f } IN TRANSACTIONS OF 5000 ROWS""",
    # A concept or row that somebody has linked to their own data stays, and so does the link.
    """MATCH (c:GyokanConcept) WHERE c.uid STARTS WITH $prefix AND NOT EXISTS { (c)--() }
    CALL (c) { DELETE c } IN TRANSACTIONS OF 5000 ROWS""",
    """MATCH (r:GyokanRow) WHERE r.uid STARTS WITH $prefix AND NOT EXISTS { (r)--() }
    CALL (r) { DELETE r } IN TRANSACTIONS OF 5000 ROWS""",
    "MATCH (g:GyokanGraph {id: $graph}) DELETE g",
)
