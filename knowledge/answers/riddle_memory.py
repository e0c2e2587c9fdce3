"""How like a riddle is to those that each term has answered before. It keeps hashes of their words, and no text."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from dialogue.morphology import split_words
from knowledge.concepts import concepts_in
from knowledge.vectors import Vectors

_BUCKETS = 1 << 20

Arrays = dict[str, NDArray[Any]]


def remembered(solved: Sequence[tuple[str, str]]) -> Arrays:
    """What a `RiddleMemory` reads, from each riddle and the key of its answer."""
    words = [_hashed_words(question) for question, _ in solved]
    return {
        "riddle_words": np.array([word for own in words for word in own], np.int32),
        "riddle_starts": np.cumsum([0, *map(len, words)], dtype=np.int32),
        "riddle_answers": np.array([_hashed(answer) for _, answer in solved], np.int32),
    }


class RiddleMemory:
    def __init__(self, stored: Mapping[str, NDArray[Any]]) -> None:
        words, answers = stored["riddle_words"], stored["riddle_answers"]
        self._words, columns, counts = np.unique(words, return_inverse=True, return_counts=True)
        self._rarest = np.log(len(answers) + 1)
        self._rarities = self._rarest - np.log(counts)
        self._riddles = csr_matrix((self._rarities[columns], columns, stored["riddle_starts"]))
        self._lengths = np.sqrt(self._riddles.power(2) @ np.ones(len(counts))) + 1e-9
        self._answered: dict[int, list[int]] = defaultdict(list)
        for number, answer in enumerate(answers.tolist()):
            self._answered[answer].append(number)

    def features(self, question: str, keys: Iterable[str], *, without: int | None = None) -> Vectors:
        """For each term, how many riddles it answered, and their best and total cosines. `without` is one to forget."""
        own = _hashed_words(question)
        weights = self._rarities * np.isin(self._words, own)
        length = np.sqrt(weights @ weights + (len(own) - np.count_nonzero(weights)) * self._rarest**2) + 1e-9
        cosines = (self._riddles @ weights / self._lengths / length).tolist()
        found = ([cosines[n] for n in self._answered.get(_hashed(key), ()) if n != without] for key in keys)
        return np.array([(len(alike) ** 0.5, max(alike, default=0), sum(alike)) for alike in found], np.float32)


def _hashed_words(question: str) -> list[int]:
    return sorted(set(map(_hashed, concepts_in(split_words(question)))))


def _hashed(key: str) -> int:
    return crc32(key.encode(errors="replace")) % _BUCKETS
