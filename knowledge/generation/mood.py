"""The chance that a message tells of illness, loss or anger, for those that use no listed word."""

import zlib
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from scipy.special import expit

from dialogue.morphology import Word
from knowledge.concepts import is_content, key_of
from knowledge.vectors import WEIGHTS, Vectors, shipped_vectors, unit_length

FILE_NAME = "mood.npy"
_BUCKETS = 1 << 16


def mood_features(words: Sequence[Word]) -> dict[int, float]:
    """A sparse row: hashed words, word pairs and kanji, then the mean word vector and a constant."""
    lemmas = [word.lemma for word in words]
    kanji = (f"{letter}*" for word in words for letter in word.text if "一" <= letter <= "鿿")
    names = (*lemmas, *map(" ".join, pairwise(lemmas)), *kanji)
    meaning = unit_length(shipped_vectors().of(key_of([word]) for word in words if is_content(word)).sum(axis=0))
    hashed = {zlib.crc32(name.encode()) % _BUCKETS: 1.0 for name in names}
    return hashed | dict(enumerate([*(3 * meaning).tolist(), 1.0], start=_BUCKETS))


def chance_of_bad_news(words: Sequence[Word]) -> float:
    features = mood_features(words)
    return float(expit(_weights()[list(features)] @ np.array(list(features.values()))))


@cache
def _weights() -> Vectors:
    weights: Vectors = np.load(WEIGHTS / FILE_NAME).astype(np.float32)
    return weights
