"""Encoded messages kept on the training device, so that a step costs no Python for each example."""

import random
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from dialogue.safety.classifier import LABELS
from training.loop import fast_precision
from training.safety.encoding import encode_all
from training.safety.messages import Message
from training.safety.network import PADDING


class Batch(NamedTuple):
    rows: Tensor
    width: int


def allowed_labels(messages: Sequence[Message]) -> Tensor:
    """[message, label]: whether the message may have that label."""
    masks = {labels: [label in labels for label in LABELS] for labels in {m.labels for m in messages}}
    return torch.as_tensor(np.array([masks[m.labels] for m in messages]))


class Table:
    def __init__(
        self, messages: Sequence[Message], tokenizer: Tokenizer, device: torch.device, *, respell: bool = True
    ) -> None:
        pieces, self._lengths = encode_all(tokenizer, [(m.text, m.previous) for m in messages], respell=respell)
        self._pieces = torch.as_tensor(pieces, device=device)
        self._ends = torch.as_tensor(self._lengths.cumsum(), device=device)
        self._starts = self._ends - torch.as_tensor(self._lengths, device=device)
        self.allowed = allowed_labels(messages).to(device)

    def batches(self, budget: int, rng: random.Random) -> list[list[Batch]]:
        """Shuffled batches of about `budget` subwords. Lengths are mixed a little, since they go with the label."""
        noise = np.random.default_rng(rng.getrandbits(32)).uniform(0.88, 1.14, len(self._lengths))
        order = np.argsort(self._lengths * noise)
        lengths, rows = self._lengths[order], torch.as_tensor(order, device=self._pieces.device)
        cuts = [0, *(np.flatnonzero(np.diff(lengths.cumsum() // budget)) + 1).tolist(), len(order)]
        batches = [[Batch(rows[a:b], int(lengths[a:b].max()))] for a, b in pairwise(cuts)]
        rng.shuffle(batches)
        return batches

    def pieces(self, batch: Batch) -> Tensor:
        places = self._starts[batch.rows, None] + torch.arange(batch.width, device=self._pieces.device)
        found = self._pieces[places.clamp(max=len(self._pieces) - 1)].long()
        return found.masked_fill((places >= self._ends[batch.rows, None])[..., None], PADDING)

    @torch.no_grad()
    def scores(self, network: nn.Module, budget: int) -> Tensor:
        device = self._pieces.device
        scores = torch.empty(self.allowed.shape, device=device)
        for (batch,) in self.batches(budget, random.Random(0)):
            with fast_precision(device):
                scores[batch.rows] = network(self.pieces(batch)).float()
        return scores
