"""What the prototype index says about a topic, before the graph is asked."""

import numpy as np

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
        self._uses, places = np.unique(uses, return_inverse=True)
        self._votes = np.bincount(places, prototypes.similarities[owners], len(self._uses))
        total = max(prototypes.similarities.sum(), 1e-9)
        self.term_votes = np.bincount(index.use_terms[self._uses], self._votes / total, size)
        self.own_uses = frozenset(uses[prototypes.rows[owners] < index.own_count].tolist())

        owners, terms, strengths = gather(index.associations, concepts)
        self.term_associations = np.bincount(terms, strengths * weights[owners], size)
        self._associated = np.unique(terms)

    def coarse(self, count: int) -> tuple[Numbers, Scores]:
        """Prototype-KR's second stage: the best uses by similarity times IDF, one for each new term."""
        scores = self._votes * self._index.use_idf[self._uses]
        order = np.argsort(-scores, kind="stable")
        terms = self._index.use_terms[self._uses[order]]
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
        return uses[order[np.unique(owners[order], return_index=True)[1]]]
