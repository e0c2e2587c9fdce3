"""One conversation's drafts as rows of the ranker's features. Each sentence is worked on once, in whatever draft."""

from collections.abc import Mapping, Sequence

import numpy as np

from knowledge.generation.builtin.inputs import Context
from knowledge.generation.builtin.likelihoods import Reading
from knowledge.generation.builtin.offers import Offers
from knowledge.generation.builtin.ranker_features import ReplyFeatures
from knowledge.generation.builtin.relevance import RelevanceFeatures
from knowledge.generation.builtin.tokens import halves_of
from knowledge.generation.builtin.wording import TurnWording, Wording
from knowledge.vectors import Vectors, WordVectors


class Weigher:
    def __init__(
        self,
        context: Context,
        offers: Offers,
        readings: Mapping[str, Reading],
        vectors: WordVectors,
        stock: Sequence[str],
    ) -> None:
        """A follow-up keeps the likelihoods that it had in the first draft read, so a new pairing needs no network."""
        likelihoods: dict[tuple[int, str], Vectors] = {}
        for text, reading in readings.items():
            reaction, follow_up = halves_of(text)
            cut = len(context.sentence_rows(reaction))
            likelihoods.setdefault((0, reaction), reading.likelihoods[:cut])
            likelihoods.setdefault((1, follow_up), reading.likelihoods[cut:])
        self._reply = ReplyFeatures(context, likelihoods, vectors, stock)
        self._relevance = RelevanceFeatures(context, offers, readings, vectors)
        self._wording = TurnWording(context.history[-1])

    def features(self, texts: Sequence[str]) -> Vectors:
        rows = [[*self._reply.row(text), *self._relevance.row(text)] for text in texts]
        return np.array(rows, dtype=np.float32)

    def wordings(self, texts: Sequence[str]) -> list[Wording]:
        return list(map(self._wording.of, texts))
