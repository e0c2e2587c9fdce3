"""The exchanges that a fine-tuned generator was taught, and which of them a turn is like."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from dialogue.errors import InputError
from knowledge.generation.builtin.tokens import CONTENT, FUNCTION, Token, tokenise
from knowledge.vectors import Vectors, WordVectors

FORMAT_VERSION = 1
FILE_NAME = "taught.json"

_COMPARED = 8
_LEAST_LIKENESS = 0.5
# Vectors are listed from the commonest word. From this row on, a word counts in full.
_RARE_ROW = 2000


class Lesson(NamedTuple):
    """`likeness` is that of the taught turn to the user's, up to 1."""

    turn: str
    reply: str
    likeness: float


def save_taught(folder: Path, pairs: Sequence[tuple[str, str]]) -> None:
    rows = [(_keys(tokenise(turn)), turn, reply) for turn, reply in dict.fromkeys(pairs)]
    stored = {"version": FORMAT_VERSION, "exchanges": [row for row in rows if row[0]]}
    (folder / FILE_NAME).write_text(json.dumps(stored), encoding="utf-8")


class Taught:
    def __init__(self, folder: Path, vectors: WordVectors) -> None:
        stored = json.loads((folder / FILE_NAME).read_text(encoding="utf-8"))
        if stored["version"] != FORMAT_VERSION:
            raise InputError(f"{FILE_NAME} has format {stored['version']}, not {FORMAT_VERSION}. Upgrade rasa-gyokan.")
        self._vectors, self._exchanges = vectors, stored["exchanges"]
        self._columns: dict[str, int] = {}
        columns = [self._columns.setdefault(key, len(self._columns)) for keys, *_ in self._exchanges for key in keys]
        shares = [share for keys, *_ in self._exchanges for share in self._shares(keys)]
        ends = np.cumsum([0, *(len(keys) for keys, *_ in self._exchanges)])
        self._turns = csr_matrix((shares, columns, ends), shape=(len(self._exchanges), len(self._columns)))
        self._table = vectors.of(self._columns)

    def like(self, turn: Sequence[Token]) -> list[Lesson]:
        """The likest first. Each word of either turn is matched with its closest in the other."""
        if not (keys := _keys(turn)):
            return []
        cosines = (self._vectors.of(keys) @ self._table.T).clip(0)
        for row, key in enumerate(keys):
            if key in self._columns:
                cosines[row, self._columns[key]] = 1
        theirs, lessons = self._turns @ cosines.max(axis=0), []
        for number in np.argsort(-theirs, kind="stable")[:_COMPARED]:
            taught_keys, taught_turn, reply = self._exchanges[number]
            ours = self._shares(keys) @ cosines[:, [self._columns[key] for key in taught_keys]].max(axis=1)
            lessons.append(Lesson(taught_turn, reply, float(np.sqrt(theirs[number] * ours))))
        return sorted((each for each in lessons if each.likeness >= _LEAST_LIKENESS), key=lambda each: -each.likeness)

    def _shares(self, keys: Sequence[str]) -> Vectors:
        rows = np.array([self._vectors.row_of(key) or _RARE_ROW for key in keys], dtype=np.float32)
        weights: Vectors = np.log1p(rows.clip(max=_RARE_ROW) / 20)
        return weights / weights.sum()


def _keys(turn: Sequence[Token]) -> list[str]:
    """Of its content words, or of any words if it has none, as a greeting has."""
    words = [part for token in turn for part in token.parts or (token,) if part.kind != FUNCTION]
    return list(dict.fromkeys(word.keys[0] for word in [word for word in words if word.kind in CONTENT] or words))
