"""Dialogues as query-response pairs of concepts, and the prototype index made from them."""

import json
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy import sparse
from tqdm import tqdm

from dialogue.morphology import fold, split_words
from knowledge.concepts import Mention, concepts_in
from knowledge.facts import LEXICAL_RELATIONS
from knowledge.graph.base import Edge
from knowledge.retrieval import prototypes
from knowledge.retrieval.lucene import write_index
from knowledge.retrieval.prototypes import TURN_WEIGHTS, gather
from knowledge.sources.dialogue_files import SourcedDialogue

MAX_TURN_CHARACTERS = 1000
_LEAST_SENDERS = 2
_ASSOCIATIONS_PER_CONCEPT = 60
_ASSOCIATION_SMOOTHING = 10


class _Rows:
    """A sparse matrix that grows a row at a time."""

    def __init__(self) -> None:
        self._columns, self._values, self._ends = array("i"), array("b"), array("q", [0])

    def add(self, row: Mapping[int, int]) -> None:
        self._columns.extend(row)
        self._values.extend(row.values())
        self._ends.append(len(self._columns))

    def matrix(self, width: int) -> sparse.csr_matrix:
        return sparse.csr_matrix((self._values, self._columns, self._ends), (len(self._ends) - 1, width), np.int8)


class Pairs:
    """Collects pairs. With `by_response`, a pair is later found by its response, as in a generator's training."""

    def __init__(self, edges: Sequence[Edge], *, by_response: bool = False) -> None:
        self._by_response = by_response
        self._links: dict[str, dict[str, list[Edge]]] = defaultdict(dict)
        for edge in edges:
            if edge.relation not in LEXICAL_RELATIONS:
                self._links[edge.head_key].setdefault(edge.tail_key, []).append(edge)
                self._links[edge.tail_key].setdefault(edge.head_key, []).append(edge)
        self._numbers: dict[str, int] = {}
        self._spellings: dict[str, Counter[str]] = defaultdict(Counter)
        self._noun_counts: Counter[str] = Counter()
        self._new_counts: Counter[str] = Counter()
        self._use_numbers: dict[tuple[str, str], int] = {}
        self._use_counts: Counter[tuple[str, str]] = Counter()
        self._queries, self._news, self._responses, self._uses = _Rows(), _Rows(), _Rows(), _Rows()
        self._own: list[bool] = []
        self._texts: list[bytes] = []

    def add(self, dialogues: Iterable[SourcedDialogue]) -> None:
        """Of customers' conversations, all that is kept is which facts several of them used, in the graph's words."""
        senders: dict[tuple[str, str], set[str]] = defaultdict(set)
        for dialogue in dialogues:
            if dialogue.private:
                turns = [list(_mentions(text)) for text in dialogue.texts]
                for use in (use for query, response in _exchanges(turns) for use in self._uses_of(query, response)):
                    senders[use].add(dialogue.sender)
            else:
                exchanges = _exchanges([self._concepts(_mentions(text)) for text in dialogue.texts])
                for (query, response), texts in zip(exchanges, pairwise(dialogue.texts), strict=True):
                    self._add_pair(query, response, dialogue.own, texts)
        for origin, term in sorted(use for use, who in senders.items() if len(who) >= _LEAST_SENDERS):
            edge = self._links[origin][term][0]
            ends = {edge.head_key: edge.head, edge.tail_key: edge.tail}
            self._concepts({key: Mention(fold(end), is_noun=True, is_compound=False) for key, end in ends.items()})
            self._add_pair({origin: TURN_WEIGHTS[0]}, [term], own=True, texts=("", ""))

    def usefulness(self, origin: str, term: str) -> float:
        """How often the step was taken, with ties settled by how often replies bring in `term` at all."""
        return self._use_counts[origin, term] + self._new_counts[term] / (self._new_counts[term] + 50)

    def write(self, folder: Path) -> None:
        keys = list(self._numbers)
        spellings = {key: self._spellings[key].most_common(1)[0][0] for key in keys}
        queries, uses = self._queries.matrix(len(keys)), self._uses.matrix(len(self._use_numbers))
        own = np.array(self._own, dtype=bool)
        # Only pairs that use a fact can be prototypes. The builder's own come first.
        rows = np.flatnonzero(uses.getnnz(axis=1))
        rows = rows[np.argsort(~own[rows], kind="stable")]
        matrices = {
            "queries": (self._responses.matrix(len(keys)) if self._by_response else queries)[rows],
            "uses": uses[rows],
            "associations": _associations(queries, self._news.matrix(len(keys))),
        }
        table = [
            (self._best_edge(origin, term, spellings).id, self._numbers[origin], self._numbers[term])
            for origin, term in self._use_numbers
        ]
        np.savez(
            folder / prototypes.ARRAYS,
            use_table=np.array(table, dtype=np.int64).reshape(-1, 3),
            reply_rates=np.array([self._new_counts[key] / max(len(own), 1) for key in keys]),
            noun_shares=np.array([self._noun_counts[key] / self._spellings[key].total() for key in keys]),
            own_count=own[rows].sum(),
            **{
                f"{name}_{part}": getattr(matrix, part)
                for name, matrix in matrices.items()
                for part in ("data", "indices", "indptr", "shape")
            },
        )
        (folder / prototypes.CONCEPTS).write_text(json.dumps([keys, list(spellings.values())]), encoding="utf-8")
        (folder / prototypes.TEXTS).write_bytes(b"".join(self._texts[row] for row in rows))
        for name, part in ((prototypes.OWN_INDEX, own[rows]), (prototypes.GENERAL_INDEX, ~own[rows])):
            if part.any():
                numbers = tqdm(np.flatnonzero(part), desc="Indexing prototypes", unit=" pairs")
                write_index(folder / name, (_document(matrices["queries"], row) for row in numbers))

    def _concepts(self, mentions: Mapping[str, Mention]) -> list[str]:
        keys = [key for key, mention in mentions.items() if not mention.is_compound or key in self._links]
        for key in keys:
            self._numbers.setdefault(key, len(self._numbers))
            self._spellings[key][mentions[key].spelling] += 1
            self._noun_counts[key] += mentions[key].is_noun
        return keys

    def _uses_of(self, query: Mapping[str, int], response: Sequence[str]) -> list[tuple[str, str]]:
        new = (key for key in response if key not in query and key in self._links)
        return [(origin, term) for term in new for origin in query if origin in self._links[term]]

    def _add_pair(self, query: dict[str, int], response: list[str], own: bool, texts: tuple[str, str]) -> None:
        new, used = [key for key in response if key not in query], self._uses_of(query, response)
        self._new_counts.update(new)
        self._use_counts.update(used)
        self._queries.add({self._numbers[key]: weight for key, weight in query.items()})
        self._news.add({self._numbers[key]: 1 for key in new})
        self._responses.add({self._numbers[key]: TURN_WEIGHTS[0] for key in response if self._by_response})
        self._uses.add({self._use_numbers.setdefault(use, len(self._use_numbers)): 1 for use in used})
        self._own.append(own)
        self._texts.append(json.dumps(texts, ensure_ascii=False).encode(errors="replace") + b"\n" if used else b"")

    def _best_edge(self, origin: str, term: str, spellings: Mapping[str, str]) -> Edge:
        def merit(edge: Edge) -> tuple[bool, int, float]:
            usual = (fold(edge.head) == spellings[edge.head_key]) + (fold(edge.tail) == spellings[edge.tail_key])
            return edge.own, usual, edge.weight

        return max(self._links[origin][term], key=merit)


def _mentions(text: str) -> dict[str, Mention]:
    return concepts_in(split_words(text[:MAX_TURN_CHARACTERS]))


def _exchanges(turns: Sequence[list[str]]) -> Iterator[tuple[dict[str, int], list[str]]]:
    """Each turn's concepts as a response, after those of the turns before it as a weighted query."""
    for number in range(1, len(turns)):
        recent = list(zip(reversed(turns[max(number - len(TURN_WEIGHTS), 0) : number]), TURN_WEIGHTS, strict=False))
        yield {key: weight for keys, weight in reversed(recent) for key in keys}, turns[number]


def _document(queries: sparse.csr_matrix, row: int) -> list[int]:
    entries = slice(queries.indptr[row], queries.indptr[row + 1])
    return [int(number) for number in queries.indices[entries].repeat(queries.data[entries])]


def _associations(queries: sparse.csr_matrix, news: sparse.csr_matrix) -> sparse.csr_matrix:
    """For each concept, the terms that replies bring in more often after it, with the excess probability."""
    weights = queries.astype(np.float32)
    counts = (weights.T @ news.astype(np.float32)).tocsr() / TURN_WEIGHTS[0]
    totals = np.asarray(weights.sum(axis=0)).ravel() / TURN_WEIGHTS[0]
    rates = news.getnnz(axis=0) / max(news.shape[0], 1)
    origins, terms, together = gather(counts, np.arange(counts.shape[0]))
    excess = (together - 1.5 * totals[origins] * rates[terms] - 0.3) / (totals[origins] + _ASSOCIATION_SMOOTHING)
    order = np.lexsort((-excess, origins))
    kept = order[(np.arange(len(order)) - counts.indptr[origins] < _ASSOCIATIONS_PER_CONCEPT) & (excess[order] > 0)]
    return sparse.csr_matrix((excess[kept].astype(np.float32), (origins[kept], terms[kept])), counts.shape)
