"""The gate's network in torch, its loss, and its export."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import PreTrainedModel

from dialogue.safety import classifier
from dialogue.safety.classifier import DRAFT_LABELS, LABELS, TURN_LABELS
from training.analyser.smoothing import smoothed
from training.onnx_export import pack

_PADDING = 2
_HIDDEN = -1e4
_FROZEN_LAYERS = 2


class Example(NamedTuple):
    pieces: list[tuple[int, int]]
    labels: tuple[str, ...]


class SafetyNetwork(nn.Module):
    def __init__(self, encoder: PreTrainedModel) -> None:
        super().__init__()
        self.encoder = encoder
        self.head = nn.Linear(encoder.config.hidden_size, len(LABELS))
        # Added above the frozen layers, so that it can be learnt without a gradient through them.
        self.sides = nn.Embedding.from_pretrained(torch.zeros(_PADDING + 1, encoder.config.hidden_size), freeze=False)
        for part in (encoder.embeddings, encoder.encoder.layer[:_FROZEN_LAYERS]):
            part.requires_grad_(False)

    def forward(self, pieces: Tensor) -> Tensor:
        """`pieces` is [batch, subword, (id, side)], as from `classifier.encode`."""
        ids, sides = pieces.unbind(-1)
        states = self.encoder.embeddings(input_ids=ids, token_type_ids=torch.zeros_like(ids))
        for number, layer in enumerate(self.encoder.encoder.layer):
            if number == _FROZEN_LAYERS:
                states = states + self.sides(sides)
            # The lower layers read each turn alone, as they were pretrained to.
            apart = sides[:, :, None] != sides[:, None] if number < _FROZEN_LAYERS else sides[:, None] == _PADDING
            states = layer(states, attention_mask=apart[:, None] * _HIDDEN)[0]
        own = (sides == 0)[..., None]
        return self.head((states * own).sum(1) / own.sum(1))


def loss_of(network: SafetyNetwork, batch: Sequence[Example]) -> Tensor:
    """The surprise at an example having any of its labels, among those of its head."""
    device = next(network.parameters()).device
    pieces = pad_sequence([torch.tensor(example.pieces) for example in batch], True, _PADDING)
    scores = network(pieces.to(device)).float()

    def total(allowed: Sequence[Sequence[str]]) -> Tensor:
        hidden = torch.tensor([[label not in labels for label in LABELS] for labels in allowed], device=device)
        return scores.masked_fill(hidden, _HIDDEN).logsumexp(-1)

    heads = [TURN_LABELS if example.labels[0] in TURN_LABELS else DRAFT_LABELS for example in batch]
    return (total(heads) - total([example.labels for example in batch])).mean()


def save_network(network: SafetyNetwork, tokenizer: Tokenizer, samples: Sequence[Example], folder: Path) -> None:
    inputs = [{"pieces": torch.tensor([example.pieces])} for example in samples]
    folder.mkdir(parents=True, exist_ok=True)
    pack(
        smoothed(network, inputs),
        inputs[0],
        folder / classifier.NETWORK,
        outputs=["scores"],
        varying={"pieces": [1]},
        is_quantised=lambda node_name: not node_name.startswith(("/head/", "/sides/")),
    )
    tokenizer.save(str(folder / classifier.TOKENIZER), pretty=False)
    (folder / classifier.DESCRIPTION).write_text(json.dumps({"version": classifier.FORMAT_VERSION}), encoding="utf-8")
