"""Many messages as subwords. It imports no torch, so that its worker processes start quickly."""

import random
from collections.abc import Sequence

import numpy as np
from joblib import Parallel, cpu_count, delayed
from numpy.typing import NDArray
from tokenizers import Tokenizer

from dialogue.safety.classifier import encode
from dialogue.safety.passages import passages_of
from training.safety.respelling import respelt

_CHUNK = 10_000
_MOST_WORKERS = 5

# Every message's (id, side) pairs end to end, and how many each message has.
Encoded = tuple[NDArray[np.int32], NDArray[np.int64]]


def first_passage(text: str) -> str:
    return next(iter(passages_of(text)), "") if text else ""


def encode_all(tokenizer: Tokenizer, turns: Sequence[tuple[str, str]], *, respell: bool) -> Encoded:
    """Each of `turns` is a text and the one before it."""
    starts = range(0, len(turns), _CHUNK)
    chunks = Parallel(min(len(starts), cpu_count(), _MOST_WORKERS))(
        delayed(_encode)(tokenizer, turns[start : start + _CHUNK], start if respell else None) for start in starts
    )
    pieces, lengths = zip(*chunks, strict=True)
    return np.concatenate(pieces), np.concatenate(lengths)


def _encode(tokenizer: Tokenizer, turns: Sequence[tuple[str, str]], seed: int | None) -> Encoded:
    rng = random.Random(seed)
    rows = [
        encode(tokenizer, first_passage(text if seed is None else respelt(text, rng)), first_passage(previous))
        for text, previous in turns
    ]
    return np.array([pair for row in rows for pair in row], np.int32), np.array(list(map(len, rows)), np.int64)
