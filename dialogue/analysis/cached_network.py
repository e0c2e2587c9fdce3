"""The analyser's network, read a turn at a time, with each turn's keys and values kept for the next."""

import hashlib
import threading
from collections import OrderedDict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dialogue.analysis.encoding import Indices
from dialogue.analysis.graphs import OFFSET, STATES, split_network
from dialogue.storage.onnx_files import open_session

CACHE_BYTES = 96 << 20


class _Reading(NamedTuple):
    states: NDArray[np.float32]
    starts: NDArray[np.float32]
    stored: list[NDArray[np.float16]]

    @property
    def size(self) -> int:
        return self.states.nbytes + self.starts.nbytes + sum(array.nbytes for array in self.stored)


class CachedNetwork:
    """Takes and gives the same arrays as the whole network.

    A reading is filed under a hash of all the input that it depends on, and a missing one is computed just as it was
    the first time. So the cache changes no result, and nothing can pass from one conversation to another.
    """

    def __init__(self, path: Path, *, heads: int, size: int, cache_bytes: int = CACHE_BYTES) -> None:
        reader, pointer, self._axes = split_network(path)
        self._reader, self._pointer = open_session(reader), open_session(pointer)
        shapes = {3: (1, heads, size // heads, 0), 2: (1, heads, 0, size // heads)}
        self._nothing = [np.zeros(shapes[axis], np.float16) for axis in self._axes.values()]
        self._readings: OrderedDict[bytes, _Reading] = OrderedDict()
        self._lock = threading.Lock()
        self._limit = cache_bytes
        self.held_bytes = self.pieces_read = 0

    def __call__(self, inputs: dict[str, Indices]) -> list[NDArray[np.float32]]:
        pieces, words = inputs["pieces"], inputs["words"]
        ends = np.searchsorted(pieces[:, -1], np.arange(pieces[-1, -1] + 1), side="right").tolist()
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
        parts = zip(self._nothing, *(reading.stored for reading in earlier), strict=True)
        past = {
            f"past_{name}": np.concatenate(part, axis=axis)
            for (name, axis), part in zip(self._axes.items(), parts, strict=True)
        }
        # The graph needs a word to work on, even in an empty turn.
        some = words if len(words) else np.zeros((1, 3), np.int64)
        states, starts, *stored = self._reader.run(
            None, {"pieces": pieces, "words": some, OFFSET: np.array(offset, np.int64), **past}
        )
        self.pieces_read += len(pieces)
        # Copies, since an output may hold on to a larger block of the runtime's memory.
        return _Reading(states[: len(words)].copy(), starts[: len(words)].copy(), [array.copy() for array in stored])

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
