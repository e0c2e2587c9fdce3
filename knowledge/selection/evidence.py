"""What the prototype index says about a topic, before the graph is asked."""

import numpy as np
from numpy.typing import NDArray

from knowledge.retrieval.prototypes import TURN_WEIGHTS, Numbers, PrototypeIndex, Prototypes, Scores, gather
from knowledge.selection.topic import Topic


class Evidence:
    """Arrays named `term_…` have an entry for every concept, and a last one of 0 for concepts that no dialogue has."""

    def __init__(self, index: PrototypeIndex, topic: Topic, prototypes: Prototypes) -> None:
        self._index = index
        size = len(index.keys) + 1
        said = {index.numbers[key]: weight for key, weight in topic.phrases.items() if key in index.numbers}
        concepts = np.array(list(said), dtype=np.int64)
        weights = np.array(list(said.values())) / TURN_WEIGHTS[0]
        self._said = np.zeros(size, dtype=bool)
        self._said[concepts] = True

        owners, uses, _ = gather(index.uses, prototypes.rows)
        self._uses = _distinct(uses)
        self._votes = np.bincount(self._uses.searchsorted(uses), prototypes.similarities[owners], len(self._uses))
        self._terms = index.use_terms[self._uses]
        total = max(prototypes.similarities.sum(), 1e-9)
        self.term_votes = np.bincount(self._terms, self._votes / total, size)
        self.own_uses = frozenset(uses[prototypes.rows[owners] < index.own_count].tolist())

        owners, terms, strengths = gather(index.associations, concepts)
        self.term_associations = np.bincount(terms, strengths * weights[owners], size)
        self._associated = _distinct(terms)

    def coarse(self, count: int) -> tuple[Numbers, Scores]:
        """Prototype-KR's second stage: the best uses by similarity times IDF, one for each new term."""
        scores = self._votes * self._index.use_idf[self._uses]
        order = np.argsort(-scores, kind="stable")
        terms = self._terms[order]
        firsts = np.sort(np.unique(terms, return_index=True)[1])
        best = order[firsts[~self._said[terms[firsts]]][:count]]
        return self._uses[best], scores[best]

    def two_hop(self, count: int) -> Numbers:
        """A use for each term that often follows this topic, from a concept that was said or that follows it too."""
        fresh = self._associated[~self._said[self._associated]]
        terms = fresh[np.argsort(-self.term_associations[fresh], kind="stable")[:count]]
        owners, uses, counts = gather(self._index.uses_by_term, terms)
        origins = self._index.use_origins[uses]
        merit = (self._said[origins] + self.term_associations[origins] + 1e-4) * np.log1p(counts)
        order = np.lexsort((-merit, owners))
        return uses[order[_firsts(owners)]]


def _distinct(numbers: Numbers) -> Numbers:
    """As np.unique, whose generality costs more than these few numbers do."""
    ordered = np.sort(numbers)
    return ordered[_firsts(ordered)]


def _firsts(ordered: Numbers) -> NDArray[np.bool_]:
    """Where each run of equal numbers begins."""
    firsts = np.ones(len(ordered), dtype=bool)
    firsts[1:] = ordered[1:] != ordered[:-1]
    return firsts
