"""What every graph store offers."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

from knowledge.facts import Fact

# A hub such as 人 has thousands of facts. Only a concept's best are worth a look.
FACTS_PER_CONCEPT = 24


class Edge(NamedTuple):
    """A stored fact. Each rank is its place among the facts of that end's concept, counted from 0."""

    id: int
    head: str
    relation: str
    tail: str
    head_key: str
    tail_key: str
    head_rank: int
    tail_rank: int
    weight: float
    own: bool

    @property
    def fact(self) -> Fact:
        return Fact(self.head, self.relation, self.tail)


class GraphUnavailableError(RuntimeError):
    """The store cannot answer now. It may later."""


class FactGraph(Protocol):
    def lookup(self, *, keys: Collection[str], ids: Collection[int], limit: int = FACTS_PER_CONCEPT) -> list[Edge]:
        """In one round trip, the best `limit` facts of each concept in `keys` and the facts `ids`, once each by id."""
