"""Word vectors, looked up by concept key."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]

WEIGHTS = Path(__file__).parent / "weights"
FILE_NAME = "vectors.npz"


class WordVectors:
    def __init__(self, folder: Path, name: str = FILE_NAME) -> None:
        with np.load(folder / name) as stored:
            self._rows = {key: row for row, key in enumerate(stored["keys"].tobytes().decode().split("\n"), start=1)}
            values = stored["values"].astype(np.float32, order="C")
        self.table: Vectors = np.vstack([np.zeros_like(values[:1]), unit_length(values)])
        self.row_of = lru_cache(maxsize=1 << 15)(self._row_of)

    def _row_of(self, key: str) -> int:
        """An unknown compound takes its longest known ending, which is its head. Row 0 is all zeros."""
        return self._rows.get(key) or next(filter(None, (self._rows.get(key[i:]) for i in range(1, len(key) - 1))), 0)

    def of(self, keys: Iterable[str]) -> Vectors:
        return self.table.take(np.fromiter(map(self.row_of, keys), np.intp), axis=0)


def save_vectors(folder: Path, keys: Sequence[str], values: Vectors) -> None:
    # Only directions matter, so each row is scaled to fill a byte and the scale is not kept.
    quantised = np.round(values / np.abs(values).max(axis=1, keepdims=True) * 127).astype(np.int8)
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(folder / FILE_NAME, keys=np.frombuffer("\n".join(keys).encode(), np.uint8), values=quantised)


def unit_length(values: Vectors) -> Vectors:
    scaled: Vectors = values / np.maximum(np.linalg.norm(values, axis=-1, keepdims=True), 1e-9)
    return scaled


@cache
def shipped_vectors() -> WordVectors:
    return WordVectors(WEIGHTS)
