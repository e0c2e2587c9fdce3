"""Teaching the small network what a larger one finds, in dialogues with labels or without."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

from dialogue.analysis.encoding import NON_WORDS, ROLES, Vocabulary, Window, within_window
from dialogue.turns import Turn
from training.analyser.examples import Example, labelled_loss, outputs_of
from training.analyser.network import MAX_PHRASE_WORDS, AnalyserNetwork

_POINTER_WEIGHT = 1.0
_STATE_WEIGHT = 1.0


def unlabelled(turns: Sequence[Turn], vocabulary: Vocabulary) -> Example:
    """Every word is asked about, and only the teacher has the answers."""
    window = Window(within_window(map(vocabulary.encode, reversed(turns))), vocabulary.opening)
    queries = np.array([word for turn in range(window.turn_count) for word in window.content_words(turn)], np.int64)
    answers = np.zeros((len(queries), len(ROLES), len(NON_WORDS) + len(window.words)), dtype=bool)
    return Example(window, queries, answers, np.zeros((len(window.words), MAX_PHRASE_WORDS), dtype=bool), 0.0)


class Pupil(nn.Module):
    """Matches the teacher's pointers, and its words' states through a layer that is thrown away afterwards."""

    def __init__(self, network: AnalyserNetwork, teacher_size: int) -> None:
        super().__init__()
        self.network = network
        self.widen = nn.Linear(network.encoder.config.hidden_size, teacher_size)
        # A random layer would first pull the network away from what it knows.
        nn.init.zeros_(self.widen.weight)

    def loss_of(self, teacher: AnalyserNetwork, batch: Sequence[Example]) -> torch.Tensor:
        outputs = outputs_of(self.network, batch)
        labelled = labelled_loss(outputs, batch)
        # The teacher is timid on bots' dialogues, which are the weighted ones, so there the labels alone count.
        taught = [(example, output) for example, output in zip(batch, outputs, strict=True) if example.weight <= 1]
        if not taught:
            return labelled
        examples, ours = zip(*taught, strict=True)
        with torch.no_grad():
            lessons = outputs_of(teacher, examples)
        # Each word's mean squared error, and how far each pointer's distribution is from the teacher's.
        states, wanted = (torch.cat([output.states for output in each]) for each in (ours, lessons))
        with torch.autocast(states.device.type, enabled=False):
            distance = (self.widen(states) - wanted).square().mean(-1).sum()
        divergence = sum(
            nn.functional.kl_div(output.pointers, lesson.pointers, reduction="sum", log_target=True)
            for output, lesson in zip(ours, lessons, strict=True)
        )
        return labelled + (_STATE_WEIGHT * distance + _POINTER_WEIGHT * divergence) / sum(map(len, batch))
