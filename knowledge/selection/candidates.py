"""The facts that either route offers for a topic, and the features by which they are ranked."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from knowledge.concepts import fold_term
from knowledge.facts import LEXICAL_RELATIONS
from knowledge.graph.base import FACTS_PER_CONCEPT, Edge
from knowledge.retrieval.prototypes import TURN_WEIGHTS, PrototypeIndex, Scores
from knowledge.selection.evidence import Evidence
from knowledge.selection.topic import Topic
from knowledge.vectors import Vectors, WordVectors, unit_length


class Candidate(NamedTuple):
    """A fact read from the concept `origin` to the new concept `key`, which it spells `term`."""

    edge: Edge
    origin: str
    key: str
    term: str
    rank: int
    use: int | None = None
    coarse: float = 0.0


def read_from(edge: Edge, origin: str, use: int | None = None, coarse: float = 0.0) -> Candidate:
    if origin == edge.head_key:
        return Candidate(edge, origin, edge.tail_key, edge.tail, edge.head_rank, use, coarse)
    return Candidate(edge, origin, edge.head_key, edge.head, edge.tail_rank, use, coarse)


def match_entity_names(edges: Iterable[Edge], keys: Collection[str]) -> Iterator[Candidate]:
    """The one-hop facts of the concepts that were said."""
    for edge in edges:
        if edge.head_key in keys and edge.head_rank < FACTS_PER_CONCEPT:
            yield read_from(edge, edge.head_key)
        elif edge.tail_key in keys and edge.tail_rank < FACTS_PER_CONCEPT:
            yield read_from(edge, edge.tail_key)


def fine_scores(candidates: Sequence[Candidate], topic: Topic, vectors: WordVectors) -> Scores:
    """Prototype-KR's third stage: the coarse score times the closeness of each end to the query."""
    query = _extrema(vectors.of(topic.words))
    origins, terms = vectors.of(c.origin for c in candidates) @ query, vectors.of(c.key for c in candidates) @ query
    scores: Scores = np.array([candidate.coarse for candidate in candidates]) * origins.clip(0) * terms.clip(0)
    return scores


def features_of(
    candidates: Sequence[Candidate], topic: Topic, evidence: Evidence, index: PrototypeIndex, vectors: WordVectors
) -> Vectors:
    """One row for each candidate. Counts enter as shares, so that one ranker serves corpora of any size."""
    edges, origins, keys, terms, ranks, _, coarse = zip(*candidates, strict=True)
    origin_numbers, numbers, said_numbers = (
        np.array([index.numbers.get(key, -1) for key in group], dtype=np.int64)
        for group in (origins, keys, topic.words)
    )
    origin_vectors, term_vectors, said_vectors = vectors.of(origins), vectors.of(keys), vectors.of(topic.words)
    salience = np.array(list(topic.words.values())) ** 2 * -np.log(index.reply_rates[said_numbers] + 1e-4)
    extrema, centre = _extrema(said_vectors), unit_length(salience.astype(np.float32) @ said_vectors)
    routes = Counter(keys)
    usual = [
        number < 0 or index.spellings[number] in (t, fold_term(t))
        for number, t in zip(numbers.tolist(), terms, strict=True)
    ]
    columns = [
        np.log1p(np.array(coarse) * 10),
        np.log1p(evidence.term_votes[numbers] * 300),
        np.log1p(evidence.term_associations[numbers] * 1000),
        np.log1p(evidence.term_associations[origin_numbers] * 1000),
        np.log1p(index.reply_rates[numbers] * 1e5),
        np.log1p(index.reply_rates[origin_numbers] * 1e5),
        index.noun_shares[numbers],
        term_vectors @ extrema,
        origin_vectors @ extrema,
        term_vectors @ centre,
        origin_vectors @ centre,
        (term_vectors @ said_vectors.T).max(axis=1, initial=0),
        (term_vectors * origin_vectors).sum(axis=1),
        np.array([topic.phrases.get(origin, 0) for origin in origins]) / TURN_WEIGHTS[0],
        np.log([routes[key] for key in keys]),
        np.log1p(ranks),
        usual,
        [edge.relation in LEXICAL_RELATIONS for edge in edges],
    ]
    return np.array(columns, dtype=np.float32).T


def _extrema(vectors: Vectors) -> Vectors:
    highest, lowest = vectors.max(axis=0, initial=0), vectors.min(axis=0, initial=0)
    return unit_length(np.where(highest >= -lowest, highest, lowest))
