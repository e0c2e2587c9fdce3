"""The gate's network in torch, its losses, and its export."""

import json
import math
from collections.abc import Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, PreTrainedModel

from dialogue.errors import InputError
from dialogue.safety import classifier
from dialogue.safety.classifier import LABELS, TURN_LABELS
from dialogue.storage.onnx_files import unpack_weights
from training.analyser.smoothing import plain_weight, smoothed
from training.onnx_export import pack

PADDING = 2
_HIDDEN = -1e4
_TEMPERATURE = 2.0
# A real turn read as a draft teaches what a human life sounds like.
_OTHER_HEAD = 0.2
_LABEL_WEIGHT = 0.5
_SURE = 0.98


class SafetyNetwork(nn.Module):
    def __init__(self, encoder: PreTrainedModel, layers: int | None = None) -> None:
        """It keeps so many of the encoder's `layers`, evenly spaced."""
        super().__init__()
        if layers and layers < len(stack := encoder.encoder.layer):
            encoder.encoder.layer = nn.ModuleList(stack[number * len(stack) // layers] for number in range(layers))
        # Frozen, so that a word which training never met stays near its synonyms.
        encoder.embeddings.requires_grad_(False)
        self.encoder = encoder
        self.head = nn.Linear(encoder.config.hidden_size, len(LABELS))
        self.sides = nn.Embedding.from_pretrained(torch.zeros(PADDING + 1, encoder.config.hidden_size), freeze=False)

    def forward(self, pieces: Tensor) -> Tensor:
        """`pieces` is [batch, subword, (id, side)], as from `classifier.encode`."""
        ids, sides = pieces.unbind(-1)
        states = self.encoder.embeddings(input_ids=ids, token_type_ids=torch.zeros_like(ids)) + self.sides(sides)
        states = self.encoder.encoder(states, attention_mask=(sides == PADDING)[:, None, None] * _HIDDEN)[0]
        own = (sides == 0)[..., None]
        return self.head((states * own).sum(1) / own.sum(1))


class Teachers(nn.ModuleList):
    """Networks that learn apart and answer together. Different encoders go wrong on different messages."""

    def forward(self, pieces: Tensor) -> Tensor:
        return torch.stack([teacher(pieces).float() for teacher in self]).mean(0)


def rate_of(parameter_name: str) -> float:
    return 1.0 if parameter_name.startswith("encoder.") else 10.0


def label_odds(scores: Tensor, allowed: Tensor) -> Tensor:
    """The log odds of each message having any of its `allowed` labels, among those of its head."""
    of_turns = torch.arange(len(LABELS), device=scores.device) < len(TURN_LABELS)
    others = (of_turns == (allowed & of_turns).any(-1, keepdim=True)) & ~allowed
    right, wrong = (scores.float().masked_fill(~mask, _HIDDEN).logsumexp(-1) for mask in (allowed, others))
    return right - wrong


def label_loss(scores: Tensor, allowed: Tensor) -> Tensor:
    return -nn.functional.logsigmoid(label_odds(scores, allowed)).mean()


def corrected(scores: Tensor, allowed: Tensor) -> Tensor:
    """The `allowed` labels are raised together until they are all but sure. Scores that were sure stay as they are."""
    return scores + allowed * (math.log(_SURE / (1 - _SURE)) - label_odds(scores, allowed)).clamp(min=0)[:, None]


def student_loss(scores: Tensor, taught: Tensor, allowed: Tensor) -> Tensor:
    return teacher_loss(scores, taught, allowed) + _LABEL_WEIGHT * label_loss(scores, allowed)


def teacher_loss(scores: Tensor, taught: Tensor, allowed: Tensor) -> Tensor:
    """How far the softened chances of both heads are from the teacher's."""
    losses = []
    for head in (slice(len(TURN_LABELS)), slice(len(TURN_LABELS), None)):
        ours, theirs = ((each[:, head].float() / _TEMPERATURE).log_softmax(-1) for each in (scores, taught))
        weights = allowed[:, head].any(-1).float().clamp(min=_OTHER_HEAD)
        losses.append((weights * (theirs.exp() * (theirs - ours)).sum(-1)).mean())
    return torch.stack(losses).sum() * _TEMPERATURE**2


def load_network(folder: Path, encoder: str) -> tuple[SafetyNetwork, Tokenizer]:
    """A saved network, to train further. `encoder` is the one that it was made from, and gives only its shape."""
    stored, tokenizer = (
        unpack_weights(folder / classifier.NETWORK),
        Tokenizer.from_file(str(folder / classifier.TOKENIZER)),
    )
    try:
        config = AutoConfig.from_pretrained(
            encoder,
            vocab_size=len(stored["encoder.embeddings.word_embeddings.weight"]),
            num_hidden_layers=sum(name.endswith("intermediate.dense.weight") for name in stored),
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        network = SafetyNetwork(AutoModel.from_config(config, add_pooling_layer=False))
        network.load_state_dict({name: plain_weight(stored, name) for name in network.state_dict()})
    except (OSError, ValueError, KeyError, RuntimeError) as error:
        raise InputError(
            f"Cannot read {folder} as a network made from {encoder}. Name its own with --encoder."
        ) from error
    return network.eval(), tokenizer


def save_network(network: SafetyNetwork, tokenizer: Tokenizer, samples: Sequence[str], folder: Path) -> None:
    inputs = [{"pieces": torch.tensor([classifier.encode(tokenizer, passage)])} for passage in samples]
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
