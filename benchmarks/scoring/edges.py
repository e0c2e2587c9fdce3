"""ConceptNet's Japanese edges, in the form in which facts are checked."""

from pathlib import Path

from benchmarks.scoring.text import fold
from knowledge.sources.conceptnet import read_conceptnet

# A relation and its two ends, in either direction.
Edge = tuple[str, frozenset[str]]


def edge_of(head: str, relation: str, tail: str) -> Edge:
    return relation, frozenset((fold(head), fold(tail)))


def read_edges(conceptnet: Path) -> set[Edge]:
    return {edge_of(fact.head, fact.relation, fact.tail) for fact, _ in read_conceptnet(conceptnet)}
