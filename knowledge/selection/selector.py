"""Fact selection: Prototype-KR, entity name matching, and a trained ranking of both."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from knowledge.facts import SelectedFact, Source
from knowledge.graph.base import FACTS_PER_CONCEPT, FactGraph
from knowledge.retrieval.prototypes import TURN_WEIGHTS, PrototypeIndex, Prototypes, Scores
from knowledge.scorer import FeatureScorer
from knowledge.selection.candidates import CandidateReader, Candidates, Way, match_entity_names
from knowledge.selection.evidence import Evidence
from knowledge.selection.features import features_of, fine_scores, recency_of
from knowledge.selection.topic import Topic
from knowledge.vectors import WEIGHTS, Vectors, WordVectors

Method = Literal["ranked", "prototype-kr", "entity"]
METHODS: tuple[Method, ...] = ("ranked", "prototype-kr", "entity")
DEFAULT_TOP = 20
RANKER_FILE = "fact-ranker.npz"

_PROTOTYPES_PER_FACT = 5
_COARSE_PER_FACT = 2
# The facts read for a word of the latest turn that has any, and for an earlier word. More take time and add little.
_DEPTHS = (12, 4)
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
    candidates: Candidates


class FactSelector:
    """`ranker` was fitted to `vectors`. By default it is the shipped one."""

    def __init__(
        self, *, graph: FactGraph, index: PrototypeIndex, vectors: WordVectors, ranker: FeatureScorer | None = None
    ) -> None:
        self.index = index
        self.graph = graph
        self._vectors = vectors
        self._reader = CandidateReader(index, vectors)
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
        numbers = np.fromiter(uses, np.int64)
        ids = self.index.use_facts[numbers].tolist()
        origins = [self.index.keys[origin] for origin in self.index.use_origins[numbers].tolist()]
        depths = _depths(topic, top, method)
        limit = max(depths.values(), default=0)
        edges = self.graph.lookup(keys=depths, ids=ids, limit=limit)
        # A concept's own facts rank first, so there may be more of them.
        if limit and any(edge.own and limit - 1 in (edge.head_rank, edge.tail_rank) for edge in edges):
            edges = self.graph.lookup(keys=depths, ids=ids)
        by_id = {edge.id: edge for edge in edges}
        ways: list[Way] = list(zip(map(by_id.__getitem__, ids), origins, uses, uses.values(), strict=True))
        ways += match_entity_names(edges, depths, taken=set(zip(ids, origins, strict=True)))
        return Offer(topic, prototypes, evidence, self._reader.read(ways, topic))

    def rank(self, offer: Offer, top: int, method: Method) -> list[SelectedFact]:
        candidates = offer.candidates
        if not candidates.edges:
            return []
        scores = self._scores(offer, method)
        chosen: dict[str, SelectedFact] = {}
        for number in np.argsort(-scores, kind="stable").tolist():
            if (key := candidates.keys[number]) not in chosen:
                source: Source = "entity" if candidates.uses[number] is None else "prototype"
                edge, score = candidates.edges[number], scores.item(number)
                chosen[key] = SelectedFact(edge.fact, candidates.terms[number], score, source, edge.own)
                if len(chosen) == top:
                    break
        return list(chosen.values())

    def features(self, offer: Offer) -> Vectors:
        return features_of(offer.candidates, offer.topic, offer.evidence, self.index, self._vectors)

    def _scores(self, offer: Offer, method: Method) -> Scores:
        if method == "prototype-kr":
            return fine_scores(offer.candidates, offer.topic, self._vectors)
        candidates, recency = offer.candidates, recency_of(offer.candidates, offer.topic)
        if method == "entity":
            by_rank: Scores = recency / (1 + np.array(candidates.ranks))
            return by_rank
        likelihood = self._ranker(self.features(offer)) * np.where(recency > 0, 1, 1 / _ANCHOR_BONUS)
        # Likelihoods are below 1, so the builder's own knowledge about what was said always comes first.
        taught = offer.evidence.own_uses
        own = np.array([edge.own or use in taught for edge, use in zip(candidates.edges, candidates.uses, strict=True)])
        scores: Scores = likelihood + own * recency * TURN_WEIGHTS[0]
        return scores


def _depths(topic: Topic, top: int, method: Method) -> dict[str, int]:
    """The concepts that are matched by name, each with how many of its facts are read."""
    if method == "prototype-kr":
        return {}
    latest = max(topic.words.values(), default=0)
    deep, shallow = (
        min(depth * max(top, DEFAULT_TOP) // DEFAULT_TOP, FACTS_PER_CONCEPT)
        if method == "ranked"
        else FACTS_PER_CONCEPT
        for depth in _DEPTHS
    )
    # The oldest turn still steers retrieval, but its words' own facts seldom make the list.
    return {
        key: deep if weight >= latest else shallow for key, weight in topic.phrases.items() if weight > TURN_WEIGHTS[-1]
    }
