"""The index of prototype pairs: a query, the response that a person gave, and the facts that join them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from knowledge.retrieval.lucene import LuceneIndex

# How much a concept counts in the last turn and in the two before it.
TURN_WEIGHTS = (3, 2, 1)

ARRAYS = "prototypes.npz"
CONCEPTS = "concepts.json"
TEXTS = "prototypes.jsonl"
OWN_INDEX, GENERAL_INDEX = "lucene-own", "lucene-general"

Numbers = NDArray[np.int64]
Scores = NDArray[np.float64]


@dataclass(frozen=True)
class Prototypes:
    """Retrieved pairs, each with the Jaccard similarity of its query to ours."""

    rows: Numbers
    similarities: Scores

    def without_identical(self) -> "Prototypes":
        """In training, a pair must not be its own prototype."""
        kept = self.similarities < 1
        return Prototypes(self.rows[kept], self.similarities[kept])


class PrototypeIndex:
    """A *use* is a fact read in one direction, from a concept of a query to a new concept of its response."""

    def __init__(self, folder: Path) -> None:
        keys, self.spellings = json.loads((folder / CONCEPTS).read_text(encoding="utf-8"))
        self.keys: list[str] = keys
        self.numbers = {key: number for number, key in enumerate(keys)}
        with np.load(folder / ARRAYS) as stored:
            self.queries, self.uses, self.associations = (
                sparse.csr_matrix(
                    (stored[f"{name}_data"], stored[f"{name}_indices"], stored[f"{name}_indptr"]),
                    shape=stored[f"{name}_shape"],
                )
                for name in ("queries", "uses", "associations")
            )
            self.use_facts, self.use_origins, self.use_terms = stored["use_table"].T
            # The last entries stand for a concept that no dialogue has.
            self.reply_rates: Scores = np.append(stored["reply_rates"], 0.0)
            self.noun_shares: Scores = np.append(stored["noun_shares"], 0.5)
            self.own_count = int(stored["own_count"])
        counts = np.bincount(self.uses.indices, minlength=len(self.use_facts))
        self.use_idf = np.log1p(len(self) / np.maximum(counts, 1))
        self.uses_by_term = sparse.csr_matrix(
            (counts, (self.use_terms, np.arange(len(counts)))), (len(keys), len(counts))
        )
        self._texts = (folder / TEXTS).read_bytes()
        self._text_ends = np.flatnonzero(np.frombuffer(self._texts, np.uint8) == ord("\n"))
        if len(self._text_ends) != len(self):
            raise ValueError(f"{TEXTS} has {len(self._text_ends)} of its {len(self)} lines")
        parts = ((OWN_INDEX, 0, self.own_count), (GENERAL_INDEX, self.own_count, len(self)))
        self._indexes = [(LuceneIndex(folder / name), first) for name, first, end in parts if first < end]

    def __len__(self) -> int:
        return int(self.queries.shape[0])

    def retrieve(self, weights: Mapping[str, int], count: int) -> Prototypes:
        """The builder's own pairs are searched apart, so that a large corpus cannot crowd them out."""
        known = {self.numbers[key]: weight for key, weight in weights.items() if key in self.numbers}
        terms = [number for number, weight in known.items() for _ in range(weight)]
        hits = [first + hit for index, first in self._indexes for hit in index.search(terms, count)]
        rows = np.array(hits, dtype=np.int64)
        ours = np.zeros(len(self.keys), dtype=np.int8)
        ours[list(known)] = list(known.values())
        owners, concepts, theirs = gather(self.queries, rows)
        shared = np.bincount(owners, np.minimum(ours[concepts], theirs), len(rows))
        return Prototypes(rows, shared / (np.bincount(owners, theirs, len(rows)) + len(terms) - shared))

    def texts_of(self, row: int) -> tuple[str, str]:
        """A pair's last query turn and its response. Both are empty if they came from a tracker."""
        start = self._text_ends[row - 1] + 1 if row else 0
        query, response = json.loads(self._texts[start : self._text_ends[row]])
        return query, response


def gather(matrix: sparse.csr_matrix, rows: Numbers) -> tuple[Numbers, Numbers, Scores]:
    """The entries of some rows, as (position in `rows`, column, value). Several times faster than slicing."""
    ends = matrix.indptr[rows + 1]
    lengths = ends - matrix.indptr[rows]
    owners = np.arange(len(rows)).repeat(lengths)
    places = np.arange(len(owners)) + (ends - lengths.cumsum())[owners]
    # Indexing with any other type of integer is slower.
    return owners, matrix.indices[places].astype(np.int64), matrix.data[places]
