"""The reply ranker. It has a feature for each stock reaction, so its file holds the ones that it was trained with."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from dialogue.errors import InputError
from knowledge.generation.builtin.files import RANKER
from knowledge.generation.builtin.wording import Wording
from knowledge.scorer import FeatureScorer
from knowledge.vectors import WEIGHTS, Vectors

FORMAT_VERSION = 2

# Format 1 stored no reactions, and was always trained with these. They must never change.
_FORMAT_1_REACTIONS = (
    "そうなんですね。 そうですよね。 なるほど、そうなんですね。 それはいいですね。 "
    "それはうれしいですね。 それはよかったですね。 それは楽しみですね。 楽しそうですね。 "
    "おいしそうですね。 かわいいですね。 すてきですね。 すごいですね。 "
    "おめでとうございます。 ありがとうございます。 どういたしまして。 お疲れさまでした。 "
    "迷いますね。 それは大変ですね。 それは大変でしたね。 それは困りますね。 "
    "それは残念でしたね。 それはつらいですね。 それは心配ですね。 それは寂しいですね。 "
    "それは腹が立ちますね。 それはびっくりですね。 すみません、それはわからないんです。 "
).split()


class Judgement(NamedTuple):
    """A draft's chance of being acceptable, and what it is expected to be worth, from 0 to 1."""

    chance: float
    worth: float


class ReplyRanker(FeatureScorer):
    """Judges whether a draft is acceptable and whether it says something. A format 1 file judges only the first."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        if (version := int(self.stored.get("version", 1))) > FORMAT_VERSION:
            raise InputError(f"The reply ranker has format {version}, not {FORMAT_VERSION}. Upgrade rasa-gyokan.")
        self.reactions: list[str] = _FORMAT_1_REACTIONS if version == 1 else self.stored["reactions"].tolist()
        self.knows_offers = "wording" in self.stored
        # Whether a text says something does not depend on the network that wrote it, so the shipped weights serve.
        self._text_weights = self.stored if self.knows_offers else FeatureScorer(WEIGHTS / RANKER).stored
        self._wording: list[float] = self._text_weights["wording"].tolist()

    def judge(self, features: Vectors, wordings: Sequence[Wording]) -> list[Judgement]:
        """Format 1 was trained on the first of the columns."""
        weights = self._text_weights
        scores = [[sum(map(self._wording.__getitem__, half)) for half in wording] for wording in wordings]
        chances = self(np.hstack([features, np.array(scores)])[:, : len(self.stored["mean"])])
        says = expit(features[:, -len(weights["says"]) :] @ weights["says"] + weights["says_bias"])
        worths = chances * (says + (1 - says) * weights["empty_worth"])
        return list(map(Judgement, chances.tolist(), worths.tolist()))
