"""The scores and features by which candidate facts are ranked."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import repeat

import numpy as np

from knowledge.facts import LEXICAL_RELATIONS
from knowledge.retrieval.prototypes import TURN_WEIGHTS, Numbers, PrototypeIndex, Scores
from knowledge.selection.candidates import Candidates
from knowledge.selection.evidence import Evidence
from knowledge.selection.topic import Topic
from knowledge.vectors import Vectors, WordVectors, unit_length


def recency_of(candidates: Candidates, topic: Topic) -> Scores:
    """1 for a fact that starts from the last turn, and 0 for one that starts from nothing that was said."""
    return _looked_up(topic.phrases, candidates.origins, 0) / TURN_WEIGHTS[0]


def fine_scores(candidates: Candidates, topic: Topic, vectors: WordVectors) -> Scores:
    """Prototype-KR's third stage: the coarse score times the closeness of each end to the query."""
    query = unit_length(_extrema(vectors.of(topic.words)))
    origins, terms = vectors.of(candidates.origins) @ query, vectors.of(candidates.keys) @ query
    scores: Scores = np.array(candidates.coarse) * origins.clip(0) * terms.clip(0)
    return scores


def features_of(
    candidates: Candidates, topic: Topic, evidence: Evidence, index: PrototypeIndex, vectors: WordVectors
) -> Vectors:
    """One row for each candidate. Counts enter as shares, so that one ranker serves corpora of any size."""
    numbers = np.fromiter(candidates.numbers, np.int64)
    origin_numbers = _looked_up(index.numbers, candidates.origins, -1)
    terms, origins = vectors.table.take(np.fromiter(candidates.rows, np.int64), axis=0), vectors.of(candidates.origins)
    said, said_rates = vectors.of(topic.words), index.reply_rates[_looked_up(index.numbers, topic.words, -1)]
    salience = np.array(list(topic.words.values())) ** 2 * -np.log(said_rates + 1e-4)
    gist = unit_length(np.array([_extrema(said), salience.astype(np.float32) @ said]))
    term_closeness, origin_closeness = gist @ terms.T, gist @ origins.T
    columns = [
        np.log1p(np.fromiter(candidates.coarse, float) * 10),
        np.log1p(evidence.term_votes[numbers] * 300),
        np.log1p(evidence.term_associations[numbers] * 1000),
        np.log1p(evidence.term_associations[origin_numbers] * 1000),
        np.log1p(index.reply_rates[numbers] * 1e5),
        np.log1p(index.reply_rates[origin_numbers] * 1e5),
        index.noun_shares[numbers],
        term_closeness[0],
        origin_closeness[0],
        term_closeness[1],
        origin_closeness[1],
        (said @ terms.T).max(axis=0, initial=0),
        np.einsum("ij,ij->i", terms, origins),
        recency_of(candidates, topic),
        np.log(_looked_up(Counter(candidates.keys), candidates.keys, 0)),
        np.log1p(np.fromiter(candidates.ranks, float)),
        np.fromiter(candidates.usual, bool),
        np.fromiter([edge.relation in LEXICAL_RELATIONS for edge in candidates.edges], bool),
    ]
    return np.array(columns, dtype=np.float32).T


def _looked_up(table: Mapping[str, int], keys: Iterable[str], default: int) -> Numbers:
    return np.fromiter(map(table.get, keys, repeat(default)), np.int64)


def _extrema(vectors: Vectors) -> Vectors:
    highest, lowest = vectors.max(axis=0, initial=0), vectors.min(axis=0, initial=0)
    return np.where(highest >= -lowest, highest, lowest)
