"""Facts made ready for the graph: keyed, merged, cleared of offensive terms, and ranked."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from tqdm import tqdm

from dialogue.morphology import fold, split_words
from knowledge.concepts import key_of
from knowledge.facts import LEXICAL_RELATIONS, Fact
from knowledge.graph.base import Edge
from knowledge.sources.fact_files import SourcedFact
from knowledge.wordlist import shipped_list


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
        if head_key != tail_key and not (bad_head or bad_tail):
            edges.append(Edge(len(edges), fact.head, fact.relation, fact.tail, head_key, tail_key, 0, 0, weight, own))
    return edges


def rank_edges(edges: Sequence[Edge], usefulness: Callable[[str, str], float]) -> list[Edge]:
    """Order each concept's facts: the builder's own, then by the `usefulness` of going from it to the other end."""
    around: dict[str, list[tuple[tuple[bool, bool, float, float], int, bool]]] = defaultdict(list)
    for edge in edges:
        for key, other, at_head in ((edge.head_key, edge.tail_key, True), (edge.tail_key, edge.head_key, False)):
            merit = edge.own, edge.relation not in LEXICAL_RELATIONS, usefulness(key, other), edge.weight
            around[key].append((merit, edge.id, at_head))
    ranks = [[0, 0] for _ in edges]
    for entries in around.values():
        for rank, (_, number, at_head) in enumerate(sorted(entries, key=lambda entry: entry[0], reverse=True)):
            ranks[number][not at_head] = rank
    return [edge._replace(head_rank=head, tail_rank=tail) for edge, (head, tail) in zip(edges, ranks, strict=True)]
