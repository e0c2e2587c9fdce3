"""The facts that either route offers for a topic."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from dialogue.morphology import fold
from knowledge.graph.base import FACTS_PER_CONCEPT, Edge
from knowledge.retrieval.prototypes import PrototypeIndex
from knowledge.selection.topic import Topic
from knowledge.vectors import WordVectors

# A fact, the concept that it is read from, and the use and coarse score that it has if a prototype offered it.
Way = tuple[Edge, str, int | None, float]


class Candidates(NamedTuple):
    """Facts, each read from a concept in `origins` to a new one in `keys`, which it spells as in `terms`.

    They are held as columns, since an object for each costs more than ranking them does. `numbers` place the new
    concepts in the index and `rows` in the word vectors. A term is `usual` if the dialogues spell it that way.
    """

    edges: tuple[Edge, ...] = ()
    origins: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()
    ranks: tuple[int, ...] = ()
    uses: tuple[int | None, ...] = ()
    coarse: tuple[float, ...] = ()
    numbers: tuple[int, ...] = ()
    rows: tuple[int, ...] = ()
    usual: tuple[bool, ...] = ()


class CandidateReader:
    def __init__(self, index: PrototypeIndex, vectors: WordVectors) -> None:
        # The same few thousand terms come up at every turn.
        self._describe = lru_cache(maxsize=1 << 15)(partial(_describe, index, vectors))

    def read(self, ways: Iterable[Way], topic: Topic) -> Candidates:
        """Those that lead to something that was not said."""
        said, text, describe, found = topic.phrases, topic.folded_text, self._describe, []
        for edge, origin, use, coarse in ways:
            _, head, _, tail, head_key, tail_key, head_rank, tail_rank, _, _ = edge
            key, term, rank = (tail_key, tail, head_rank) if origin == head_key else (head_key, head, tail_rank)
            folded, number, row, is_usual = describe(key, term)
            if key not in said and folded not in text:
                found.append((edge, origin, key, term, rank, use, coarse, number, row, is_usual))
        return Candidates(*zip(*found, strict=True))


def match_entity_names(
    edges: Iterable[Edge], depths: Mapping[str, int], taken: Collection[tuple[int, str]]
) -> list[Way]:
    """The one-hop facts of the concepts that were said, but for the ids and origins that are `taken`.

    `depths` gives how many of each concept's are wanted. The builder's own always are.
    """
    ways: list[Way] = []
    for edge in edges:
        if edge.head_key in depths:
            origin, rank = edge.head_key, edge.head_rank
        elif edge.tail_key in depths:
            origin, rank = edge.tail_key, edge.tail_rank
        else:
            continue
        if rank < (FACTS_PER_CONCEPT if edge.own else depths[origin]) and (edge.id, origin) not in taken:
            ways.append((edge, origin, None, 0.0))
    return ways


def _describe(index: PrototypeIndex, vectors: WordVectors, key: str, term: str) -> tuple[str, int, int, bool]:
    folded, number = fold(term), index.numbers.get(key, -1)
    return folded, number, vectors.row_of(key), number < 0 or index.spellings[number] in (term, folded)
