"""Linear models over runs of characters, a hundred times quicker than the network.

One picks what the network reads. The others give a second opinion on each alarm, since they know rare wordings better.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dialogue.safety.passages import in_hiragana
from dialogue.safety.verdict import ALARMS, Alarm

BUCKET_BITS = 18
_LONGEST_RUN = 4
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def screen_features(passage: str) -> tuple[NDArray[np.uint64], float]:
    """The hashed runs that the passage has, and the value that each takes."""
    codes = np.frombuffer(f"^{in_hiragana(passage)}$".encode("utf-32-le"), np.uint32).astype(np.uint64)
    runs = [codes * _MIXER]
    for length in range(1, _LONGEST_RUN):
        runs.append((runs[-1][:-1] + codes[length:]) * _MIXER)
    buckets = np.unique(np.concatenate(runs) >> np.uint64(64 - BUCKET_BITS))
    # Milder than unit length, so that a few telling words still count inside a long passage.
    return buckets, len(buckets) ** -0.3


class Screen:
    def __init__(self, path: Path) -> None:
        self._weights = np.load(path).astype(np.float32)

    def __call__(self, passage: str) -> float:
        """Above 0, the passage is unlike enough to ordinary talk for the network to read it."""
        return self._scores(passage)[0]

    def log_odds(self, passage: str) -> dict[Alarm, float]:
        return dict(zip(ALARMS, self._scores(passage)[1:], strict=True))

    def _scores(self, passage: str) -> list[float]:
        buckets, value = screen_features(passage)
        scores: list[float] = (self._weights[buckets].sum(axis=0) * value + self._weights[-1]).tolist()
        return scores
