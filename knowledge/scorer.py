"""A small trained network that turns rows of features into probabilities."""

from pathlib import Path

import numpy as np
from scipy.special import expit

from knowledge.vectors import Vectors


class FeatureScorer:
    """One hidden layer of rectified units. `training.scorer` writes its file."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self.stored = dict(stored)

    def __call__(self, features: Vectors) -> Vectors:
        weights = self.stored
        hidden = np.maximum((features - weights["mean"]) / weights["scale"] @ weights["w1"] + weights["b1"], 0)
        probabilities: Vectors = expit(hidden @ weights["w2"] + weights["b2"])[:, 0]
        return probabilities
