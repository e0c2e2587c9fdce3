"""Dialogues as windows, with the set of right answers for each word and role."""

import random
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dialogue.analysis.encoding import (
    MAX_TURN_PIECES,
    NON_WORDS,
    PAIR_FEATURE_SIZES,
    ROLES,
    EncodedTurn,
    Vocabulary,
    Window,
    within_window,
)
from dialogue.turns import Span, Turn
from training.analyser.network import MAX_PHRASE_WORDS
from training.labels import LabelledDialogue

_CHECKED_ROLES = [ROLES.index(role) for role in ROLES if role not in ("HEAD", "OMITTED")]
_MOST_UNLABELLED_QUERIES = 96

Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Example:
    """A window's inputs, small enough to keep by the hundred thousand. `features` has one code for each pair.

    A row with no right answer in it is unknown, and adds nothing to the loss.
    """

    pieces: NDArray[np.int32]
    words: NDArray[np.int16]
    queries: NDArray[np.int16]
    features: NDArray[np.int16]
    answers: Flags
    starts: Flags
    weight: float

    def __len__(self) -> int:
        return len(self.pieces)


def _packed(window: Window, queries: Sequence[int], answers: Flags, starts: Flags, weight: float) -> Example:
    asked = np.array(queries, dtype=np.int64)
    features = window.pair_features(asked) if queries else np.zeros((0, 0, len(PAIR_FEATURE_SIZES)), np.int64)
    codes = np.ravel_multi_index(tuple(np.moveaxis(features, -1, 0)), PAIR_FEATURE_SIZES)
    words, asked_words, pairs = (np.asarray(table, np.int16) for table in (window.word_table, asked, codes))
    return Example(window.piece_table.astype(np.int32), words, asked_words, pairs, answers, starts, weight)


def unlabelled(turns: Sequence[Turn], vocabulary: Vocabulary, rng: random.Random) -> Example:
    """Words are asked about, and only a teacher has the answers."""
    window = Window(within_window(map(vocabulary.encode, reversed(turns))), vocabulary.opening)
    words = [word for turn in range(window.turn_count) for word in window.content_words(turn)]
    count = min(len(words), _MOST_UNLABELLED_QUERIES) if len(window.piece_table) <= MAX_TURN_PIECES else 0
    return _packed(window, rng.sample(words, count), np.zeros((0, 0, 0), bool), np.zeros((0, 0), bool), 0)


def examples_of(dialogue: LabelledDialogue, vocabulary: Vocabulary, *, weight: float = 1.0) -> Iterator[Example]:
    """Cover the labelled turns with windows, from the last turn backwards."""
    turns = [vocabulary.encode(turn) for turn in dialogue.turns]
    labelled = {link.source.turn for link in dialogue.links} | dialogue.checked_turns | dialogue.settled_turns
    while labelled:
        last = max(labelled)
        first = last + 1 - len(within_window(turns[last::-1]))
        # The early turns of a window lack their history, so the next window teaches those.
        taught = {turn for turn in labelled if first == 0 or turn >= (first + last) / 2}
        labelled -= taught
        if len(turns[last].pieces) <= MAX_TURN_PIECES:
            example = _example(dialogue, _Locator(turns[first : last + 1], first, vocabulary), taught, weight)
            if len(example.queries):
                yield example


class _Locator:
    """Finds the window's word for a character of the dialogue."""

    def __init__(self, turns: Sequence[EncodedTurn], first: int, vocabulary: Vocabulary) -> None:
        self.window = Window(turns, vocabulary.opening)
        self.first = first
        pairs = zip(self.window.word_turns, self.window.words, strict=True)
        self._ends = [(first + int(turn), word.end) for turn, word in pairs]

    def word_at(self, place: Span) -> int | None:
        index = bisect_right(self._ends, (place.turn, place.start))
        return index if index < len(self._ends) and self._ends[index][0] == place.turn else None


def _example(dialogue: LabelledDialogue, locator: _Locator, taught: set[int], weight: float) -> Example:
    window = locator.window
    queries = [word for turn in sorted(taught) for word in window.content_words(turn - locator.first)]
    answers = np.zeros((len(queries), len(ROLES), len(NON_WORDS) + len(window.words)), dtype=bool)
    linked = np.zeros((len(queries), len(ROLES)), dtype=bool)
    needed = np.zeros(len(queries), dtype=bool)
    rows = {word: row for row, word in enumerate(queries)}
    for link in dialogue.links:
        source = locator.word_at(link.source)
        if source not in rows:
            continue
        cell = rows[source], ROLES.index(link.role)
        linked[cell] = True
        needed[rows[source]] |= link.role == "OMITTED" and link.needed
        targets = {locator.word_at(target) for target in link.targets if target.turn <= link.source.turn}
        answers[cell][[len(NON_WORDS) + word for word in targets if word is not None and word != source]] = True
        answers[cell][[NON_WORDS.index(name) for name in link.non_words]] = True
    none, omitted = NON_WORDS.index("none"), ROLES.index("OMITTED")
    for row, word in enumerate(queries):
        turn = window.word_turns[word]
        if dialogue.exhaustive:
            answers[row, :omitted, none] |= ~linked[row, :omitted]
        elif turn + locator.first in dialogue.checked_turns:
            not_earlier = np.concatenate([np.ones(len(NON_WORDS), dtype=bool), window.word_turns == turn])
            answers[row, [role for role in _CHECKED_ROLES if not linked[row, role]]] = not_earlier
        if turn + locator.first in dialogue.settled_turns and not needed[row]:
            answers[row, omitted, none] = True
    known = answers.any(axis=(1, 2))
    return _packed(window, np.array(queries)[known].tolist(), answers[known], _starts(dialogue, locator), weight)


def _starts(dialogue: LabelledDialogue, locator: _Locator) -> Flags:
    starts = np.zeros((len(locator.window.words), MAX_PHRASE_WORDS), dtype=bool)
    for phrase in dialogue.phrases:
        last = locator.word_at(phrase.last)
        for start in phrase.starts:
            first = locator.word_at(Span(phrase.last.turn, start, start + 1))
            if last is not None and first is not None and 0 <= last - first < MAX_PHRASE_WORDS:
                starts[last, last - first] = True
    return starts
