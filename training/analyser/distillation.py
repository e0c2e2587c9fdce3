"""Teaching the small network what a larger one finds, in dialogues with labels or without."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from training.analyser.batches import Batch, labelled_loss, outputs_of
from training.analyser.examples import Example
from training.analyser.network import AnalyserNetwork

_POINTER_WEIGHT, _PHRASE_WEIGHT, _STATE_WEIGHT = 3.0, 0.3, 1.0
_LABEL_WEIGHT = 0.5


class Pupil(nn.Module):
    """Matches the teacher's pointers, and its words' states through a layer that is thrown away afterwards."""

    def __init__(self, network: AnalyserNetwork, teacher_size: int) -> None:
        super().__init__()
        self.network = network
        self.widen = nn.Linear(network.encoder.config.hidden_size, teacher_size)
        # A random layer would first pull the network away from what it knows.
        nn.init.zeros_(self.widen.weight)

    def loss_of(self, teacher: AnalyserNetwork, examples: Sequence[Example]) -> Tensor:
        batch = Batch(examples, self.widen.weight.device)
        ours = outputs_of(self.network, batch)
        with torch.no_grad():
            lesson = outputs_of(teacher, batch)
        with torch.autocast(ours.states.device.type, enabled=False):
            distances = (self.widen(ours.states) - lesson.states).square().mean(-1)
        of_words = _STATE_WEIGHT * distances + _PHRASE_WEIGHT * _divergence(ours.starts, lesson.starts)
        of_queries = _POINTER_WEIGHT * (_divergence(ours.pointers, lesson.pointers) * batch.role_weights).sum(-1)
        taught: Tensor = (of_words * batch.is_word).sum() + (of_queries * batch.is_query).sum()
        return _LABEL_WEIGHT * labelled_loss(ours, batch) + taught / batch.pieces.shape[:2].numel()


def _divergence(ours: Tensor, theirs: Tensor) -> Tensor:
    return nn.functional.kl_div(ours, theirs, reduction="none", log_target=True).sum(-1)
