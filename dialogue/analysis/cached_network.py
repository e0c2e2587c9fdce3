"""The analyser's network, read an exchange at a time, with each one's keys and values kept for the next."""

import hashlib
import threading
from collections import OrderedDict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dialogue.analysis.encoding import Indices
from dialogue.analysis.graphs import MASK, OFFSET, STATES, split_network
from dialogue.storage.onnx_files import open_session

CACHE_BYTES = 96 << 20
_HIDDEN = -1e4


class _Reading(NamedTuple):
    states: NDArray[np.float32]
    starts: NDArray[np.float32]
    stored: NDArray[np.float16]

    @property
    def size(self) -> int:
        return self.states.nbytes + self.starts.nbytes + self.stored.nbytes


class CachedNetwork:
    """Takes and gives the same arrays as the whole network.

    A reading is filed under a hash of all the input that it depends on, and a missing one is computed just as it was
    the first time. So the cache changes no result, and nothing can pass from one conversation to another.
    """

    def __init__(self, path: Path, *, heads: int, size: int, cache_bytes: int = CACHE_BYTES) -> None:
        reader, pointer, self._pasts = split_network(path, heads=heads, size=size)
        self._reader, self._pointer = open_session(reader), open_session(pointer)
        self._nothing = np.zeros((len(self._pasts), heads, 0, size // heads), np.float16)
        self._readings: OrderedDict[bytes, _Reading] = OrderedDict()
        self._lock = threading.Lock()
        self._limit = cache_bytes
        self.held_bytes = self.pieces_read = 0

    def __call__(self, inputs: dict[str, Indices]) -> list[NDArray[np.float32]]:
        pieces, words = inputs["pieces"], inputs["words"]
        ends = _exchange_ends(pieces)
        readings: list[_Reading] = []
        key = b""
        for start, end in zip([0, *ends], ends, strict=False):
            own = words[(start <= words[:, 0]) & (words[:, 0] < end)] - np.array([start, start, 0])
            key = hashlib.sha256(key + pieces[start:end].tobytes() + own.tobytes()).digest()
            readings.append(self._recall(key) or self._keep(key, self._read(pieces[start:end], own, start, readings)))
        states = np.concatenate([reading.states for reading in readings])
        (pointers,) = self._pointer.run(None, inputs | {STATES: states})
        return [pointers, np.concatenate([reading.starts for reading in readings])]

    def _read(self, pieces: Indices, words: Indices, offset: int, earlier: list[_Reading]) -> _Reading:
        past = np.concatenate([self._nothing, *(reading.stored for reading in earlier)], axis=2)
        turns = pieces[:, -1]
        mask = np.zeros((1, 1, len(pieces), offset + len(pieces)), np.float32)
        mask[0, 0, :, offset:][turns[:, None] < turns] = _HIDDEN
        # The graph needs a word to work on, even in an empty turn.
        some = words if len(words) else np.zeros((1, 3), np.int64)
        inputs = {"pieces": pieces, "words": some, OFFSET: np.array(offset, np.int64), MASK: mask}
        states, starts, stored = self._reader.run(None, inputs | dict(zip(self._pasts, past[:, None], strict=True)))
        self.pieces_read += len(pieces)
        # Copies, since an output may hold on to a larger block of the runtime's memory.
        return _Reading(states[: len(words)].copy(), starts[: len(words)].copy(), stored.copy())

    def _recall(self, key: bytes) -> _Reading | None:
        with self._lock:
            if key in self._readings:
                self._readings.move_to_end(key)
            return self._readings.get(key)

    def _keep(self, key: bytes, reading: _Reading) -> _Reading:
        with self._lock:
            if self._readings.setdefault(key, reading) is reading:
                self.held_bytes += reading.size
            while self.held_bytes > self._limit:
                self.held_bytes -= self._readings.popitem(last=False)[1].size
        return reading


def _exchange_ends(pieces: Indices) -> list[int]:
    """An exchange ends with a turn by the last speaker. A call has a fixed cost, so a reply is read with its answer."""
    speakers, turns = pieces[:, -2], pieces[:, -1]
    return [*(np.flatnonzero((turns[:-1] < turns[1:]) & (speakers[:-1] == speakers[-1])) + 1).tolist(), len(pieces)]
