"""Labelled dialogues as windows with the set of right answers for each word and role, and their loss."""

import random
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.utils.rnn import pad_sequence

from dialogue.analysis.encoding import (
    MAX_TURN_PIECES,
    NON_WORDS,
    ROLES,
    EncodedTurn,
    Indices,
    Vocabulary,
    Window,
    within_window,
)
from dialogue.turns import Span
from training.analyser.network import IMPOSSIBLE, MAX_PHRASE_WORDS, AnalyserNetwork
from training.labels import LabelledDialogue
from training.loop import batch_by_length

BATCH_PIECES = 900
_ROLE_WEIGHTS = {"NOM": 1.0, "ACC": 1.0, "DAT": 1.0, "COREF": 0.5, "GEN": 0.3, "HEAD": 0.5}
_PHRASE_WEIGHT = 0.3
_CHECKED_ROLES = [ROLES.index(role) for role in ROLES if role != "HEAD"]
# No earlier turn can attend to padding that claims to come after it.
_PADDING = (0, 0, 0, 0, 1000)


@dataclass(frozen=True)
class Example:
    """A row with no right answer in it is unknown, and adds nothing to the loss."""

    window: Window
    queries: Indices
    answers: NDArray[np.bool_]
    starts: NDArray[np.bool_]
    weight: float

    def __len__(self) -> int:
        return len(self.window.piece_table)


def examples_of(dialogue: LabelledDialogue, vocabulary: Vocabulary, *, weight: float = 1.0) -> Iterator[Example]:
    """Cover the labelled turns with windows, from the last turn backwards."""
    turns = [vocabulary.encode(turn) for turn in dialogue.turns]
    labelled = {link.source.turn for link in dialogue.links} | dialogue.checked_turns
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
    rows = {word: row for row, word in enumerate(queries)}
    for link in dialogue.links:
        source = locator.word_at(link.source)
        if source not in rows:
            continue
        cell = rows[source], ROLES.index(link.role)
        linked[cell] = True
        targets = {locator.word_at(target) for target in link.targets if target.turn <= link.source.turn}
        answers[cell][[len(NON_WORDS) + word for word in targets if word is not None and word != source]] = True
        answers[cell][[NON_WORDS.index(name) for name in link.non_words]] = True
    for row, word in enumerate(queries):
        turn = window.word_turns[word]
        if dialogue.exhaustive:
            answers[row, ~linked[row], NON_WORDS.index("none")] = True
        elif turn + locator.first in dialogue.checked_turns:
            not_earlier = np.concatenate([np.ones(len(NON_WORDS), dtype=bool), window.word_turns == turn])
            answers[row, [role for role in _CHECKED_ROLES if not linked[row, role]]] = not_earlier
    known = answers.any(axis=(1, 2))
    return Example(window, np.array(queries, dtype=np.int64)[known], answers[known], _starts(dialogue, locator), weight)


def _starts(dialogue: LabelledDialogue, locator: _Locator) -> NDArray[np.bool_]:
    starts = np.zeros((len(locator.window.words), MAX_PHRASE_WORDS), dtype=bool)
    for phrase in dialogue.phrases:
        last = locator.word_at(phrase.last)
        for start in phrase.starts:
            first = locator.word_at(Span(phrase.last.turn, start, start + 1))
            if last is not None and first is not None and 0 <= last - first < MAX_PHRASE_WORDS:
                starts[last, last - first] = True
    return starts


def batches_of(examples: Sequence[Example], rng: random.Random) -> list[list[Example]]:
    return batch_by_length(examples, lengths_of=lambda example: (len(example),), budget=BATCH_PIECES, rng=rng)


def padded_pieces(windows: Sequence[Window], device: torch.device) -> torch.Tensor:
    padding = torch.tensor(_PADDING)
    tables = [torch.from_numpy(window.piece_table) - padding for window in windows]
    return (pad_sequence(tables, batch_first=True) + padding).to(device)


class Output(NamedTuple):
    states: torch.Tensor
    pointers: torch.Tensor
    starts: torch.Tensor


def outputs_of(network: AnalyserNetwork, batch: Sequence[Example]) -> list[Output]:
    device = next(network.parameters()).device
    tensor = partial(torch.as_tensor, device=device)
    encoded = network.read_pieces(padded_pieces([example.window for example in batch], device)).float()
    outputs = []
    # The heads' shapes differ for each window, and in bfloat16 every new shape compiles a kernel.
    with torch.autocast(device.type, enabled=False):
        for example, piece_states in zip(batch, encoded, strict=True):
            pieces, words, queries, features = map(tensor, example.window.inputs(example.queries).values())
            states, turns = network.read_words(piece_states, pieces, words)
            pointers = network.point(states, turns, queries, features)
            outputs.append(Output(states, pointers, network.phrase_starts(states, turns)))
    return outputs


def loss_of(network: AnalyserNetwork, batch: Sequence[Example]) -> torch.Tensor:
    return labelled_loss(outputs_of(network, batch), batch)


def labelled_loss(outputs: Sequence[Output], batch: Sequence[Example]) -> torch.Tensor:
    """The negative log of the probability given to any right answer, for each piece of the padded batch."""
    tensor = partial(torch.as_tensor, device=outputs[0].states.device)
    role_weights, total = tensor([_ROLE_WEIGHTS[role] for role in ROLES]), tensor(0.0)
    for example, output in zip(batch, outputs, strict=True):
        roles = (_surprise(output.pointers, tensor(example.answers)) * role_weights).sum()
        phrases = _surprise(output.starts, tensor(example.starts)).sum()
        total = total + example.weight * (roles + _PHRASE_WEIGHT * phrases)
    return total / (len(batch) * max(map(len, batch)))


def _surprise(log_probabilities: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    return -log_probabilities.masked_fill(~right, IMPOSSIBLE).logsumexp(-1) * right.any(-1)
