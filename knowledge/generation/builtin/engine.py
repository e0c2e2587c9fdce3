"""The two calls that run the built-in generator's network, and their int8 form for a CPU."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from dialogue.analysis.encoding import Indices
from dialogue.storage.onnx_files import open_session
from knowledge.generation.builtin.files import READER, WRITER
from knowledge.vectors import Vectors

CHOICES = 14
# What the reader gives and the writer takes. The first is replaced at every step.
MEMORY = ("past", "bridge", "remembered", "readable", "pointer_keys", "copyable", "memory_numbers")


class Rows(NamedTuple):
    """Prefixes of replies, as [conversation, row, ...]. A row sees its own ancestors, here or in earlier steps.

    Column 0 of `visible` stands for nothing, since an empty past cannot be exported.
    """

    tokens: Indices
    steps: Indices
    visible: NDArray[np.bool_]
    # [conversation, question]: a row and a token number whose chance of coming next is wanted.
    asked: Indices


class Step(NamedTuple):
    best_chances: Vectors
    best_numbers: Indices
    asked_chances: Vectors


class Engine(Protocol):
    def read(self, query: Indices, facts: Indices) -> Sequence[Any]:
        """The memory, which stays on the engine's device."""

    def write(self, rows: Rows, memory: Sequence[Any]) -> tuple[Step, Sequence[Any]]:
        """What may follow each row, and the memory with the rows added to its past."""


class OnnxEngine:
    def __init__(self, folder: Path, vectors: Vectors) -> None:
        self._reader, self._writer = open_session(folder / READER), open_session(folder / WRITER)
        self._vectors = {"vectors": vectors}

    def read(self, query: Indices, facts: Indices) -> Sequence[Any]:
        return self._reader.run(None, {"query": query, "facts": facts, **self._vectors})

    def write(self, rows: Rows, memory: Sequence[Any]) -> tuple[Step, Sequence[Any]]:
        *step, past = self._writer.run(None, rows._asdict() | dict(zip(MEMORY, memory, strict=True)) | self._vectors)
        return Step(*step), [past, *memory[1:]]
