"""Facts made ready for the graph: keyed, merged, cleared of others' offensive terms, and ranked."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

import numpy as np
from tqdm import tqdm

from dialogue.morphology import fold, split_words
from dialogue.safety.wordlist import shipped_list
from knowledge.concepts import key_of
from knowledge.facts import LEXICAL_RELATIONS, Fact
from knowledge.graph.base import Edge
from knowledge.sources.fact_files import SourcedFact


def make_edges(sourced: Iterable[SourcedFact]) -> list[Edge]:
    """Unranked edges, numbered from 0."""

    @cache
    def read(term: str) -> tuple[str, bool]:
        words = split_words(term)
        return key_of(words) or fold(term), shipped_list("offensive").found_in(words)

    strongest: dict[Fact, tuple[bool, float]] = {}
    for item in sourced:
        strongest[item.fact] = max((item.own, item.weight), strongest.get(item.fact, (False, 0.0)))
    edges: list[Edge] = []
    for fact, (own, weight) in tqdm(strongest.items(), desc="Building the graph", unit=" facts"):
        (head_key, bad_head), (tail_key, bad_tail) = read(fact.head), read(fact.tail)
        # The builder's own words are not second-guessed: バカ貝 is a clam, and クズ a plant.
        if own or (head_key != tail_key and not (bad_head or bad_tail)):
            edges.append(Edge(len(edges), fact.head, fact.relation, fact.tail, head_key, tail_key, 0, 0, weight, own))
    return edges


def rank_edges(edges: Sequence[Edge], usefulness: Callable[[str, str], float]) -> list[Edge]:
    """Order each concept's facts: the builder's own, then by the `usefulness` of going from it to the other end."""
    ends = [(edge.head_key, edge.tail_key) for edge in edges]
    numbers: dict[str, int] = {}
    # Each edge is here twice: as seen from its head, and then from its tail.
    concepts = np.fromiter((numbers.setdefault(key, len(numbers)) for pair in ends for key in pair), np.int64)
    useful = np.fromiter((usefulness(*way) for pair in ends for way in (pair, pair[::-1])), np.float64)
    merits = np.array([(e.weight, e.relation not in LEXICAL_RELATIONS, e.own) for e in edges]).reshape(-1, 3)
    weights, about_things, own = -merits.repeat(2, axis=0).T
    order = np.lexsort((weights, -useful, about_things, own, concepts))
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order)) - np.searchsorted(concepts[order], concepts[order])
    pairs = zip(edges, ranks[::2].tolist(), ranks[1::2].tolist(), strict=True)
    return [edge._replace(head_rank=head, tail_rank=tail) for edge, head, tail in pairs]
