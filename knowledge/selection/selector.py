"""Fact selection: Prototype-KR, entity name matching, and a trained ranking of both."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from knowledge.concepts import fold_term
from knowledge.facts import SelectedFact, Source
from knowledge.graph.base import FactGraph
from knowledge.retrieval.prototypes import TURN_WEIGHTS, PrototypeIndex, Prototypes, Scores
from knowledge.scorer import FeatureScorer
from knowledge.selection.candidates import Candidate, features_of, fine_scores, match_entity_names, read_from
from knowledge.selection.evidence import Evidence
from knowledge.selection.topic import Topic
from knowledge.vectors import WEIGHTS, Vectors, WordVectors

Method = Literal["ranked", "prototype-kr", "entity"]
METHODS: tuple[Method, ...] = ("ranked", "prototype-kr", "entity")
DEFAULT_TOP = 20
RANKER_FILE = "fact-ranker.npz"

_PROTOTYPES_PER_FACT = 5
_COARSE_PER_FACT = 2
# A fact that starts from something that was said makes a reply easier to follow.
_ANCHOR_BONUS = 2.0


@dataclass(frozen=True)
class Selection:
    facts: list[SelectedFact]
    prototypes: Prototypes


@dataclass(frozen=True)
class Offer:
    """Everything gathered for a topic, before it is ranked."""

    topic: Topic
    prototypes: Prototypes
    evidence: Evidence
    candidates: list[Candidate]


class FactSelector:
    """`ranker` was fitted to `vectors`. By default it is the shipped one."""

    def __init__(
        self, *, graph: FactGraph, index: PrototypeIndex, vectors: WordVectors, ranker: FeatureScorer | None = None
    ) -> None:
        self.index = index
        self.graph = graph
        self._vectors = vectors
        self._ranker = ranker or FeatureScorer(WEIGHTS / RANKER_FILE)

    def select(self, texts: Sequence[str], top: int = DEFAULT_TOP, method: Method = "ranked") -> Selection:
        """The best facts for a reply to the last of `texts`, each with a different new term."""
        offer = self.gather(Topic.of(texts), top, method)
        return Selection(self.rank(offer, top, method), offer.prototypes)

    def gather(self, topic: Topic, top: int, method: Method, *, retrieve_by: Topic | None = None) -> Offer:
        """`retrieve_by` is for training, where it may be the response, and no pair may be its own prototype."""
        prototypes = self.index.retrieve((retrieve_by or topic).phrases, _PROTOTYPES_PER_FACT * top)
        if retrieve_by:
            prototypes = prototypes.without_identical()
        evidence = Evidence(self.index, topic, prototypes)
        uses: dict[int, float] = {}
        if method == "ranked":
            uses = dict.fromkeys(evidence.two_hop(top).tolist(), 0.0)
        if method != "entity":
            best, scores = evidence.coarse(_COARSE_PER_FACT * top)
            uses.update(zip(best.tolist(), scores.tolist(), strict=True))
        ids, origins = self.index.use_facts[list(uses)].tolist(), self.index.use_origins[list(uses)].tolist()
        # The oldest turn still steers retrieval, but its words' own facts seldom make the list.
        names = {key for key, weight in topic.phrases.items() if weight > TURN_WEIGHTS[-1] and method != "prototype-kr"}
        edges = self.graph.lookup(keys=names, ids=ids)
        by_id = {edge.id: edge for edge in edges}
        candidates = [
            read_from(by_id[number], self.index.keys[origin], use, coarse)
            for (use, coarse), number, origin in zip(uses.items(), ids, origins, strict=True)
        ]
        taken = {(candidate.edge.id, candidate.key) for candidate in candidates}
        candidates += [c for c in match_entity_names(edges, names) if (c.edge.id, c.key) not in taken]
        new = [c for c in candidates if c.key not in topic.phrases and fold_term(c.term) not in topic.folded_text]
        return Offer(topic, prototypes, evidence, new)

    def rank(self, offer: Offer, top: int, method: Method) -> list[SelectedFact]:
        if not offer.candidates:
            return []
        scores = self._scores(offer, method)
        chosen: dict[str, SelectedFact] = {}
        for number in np.argsort(-scores, kind="stable").tolist():
            candidate = offer.candidates[number]
            if candidate.key not in chosen:
                source: Source = "entity" if candidate.use is None else "prototype"
                edge, score = candidate.edge, float(scores[number])
                chosen[candidate.key] = SelectedFact(edge.fact, candidate.term, score, source, edge.own)
                if len(chosen) == top:
                    break
        return list(chosen.values())

    def features(self, offer: Offer) -> Vectors:
        return features_of(offer.candidates, offer.topic, offer.evidence, self.index, self._vectors)

    def _scores(self, offer: Offer, method: Method) -> Scores:
        if method == "prototype-kr":
            return fine_scores(offer.candidates, offer.topic, self._vectors)
        recency = np.array([offer.topic.phrases.get(c.origin, 0) for c in offer.candidates]) / TURN_WEIGHTS[0]
        if method == "entity":
            by_rank: Scores = recency / (1 + np.array([candidate.rank for candidate in offer.candidates]))
            return by_rank
        likelihood = self._ranker(self.features(offer)) * np.where(recency > 0, 1, 1 / _ANCHOR_BONUS)
        # Likelihoods are below 1, so the builder's own knowledge about what was said always comes first.
        own = np.array([c.edge.own or c.use in offer.evidence.own_uses for c in offer.candidates])
        scores: Scores = likelihood + own * recency * TURN_WEIGHTS[0]
        return scores
