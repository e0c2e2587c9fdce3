"""Fitting a `dialogue.completion.judge.Judge`."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import torch
from torch import nn

from dialogue.completion.features import TAUGHT
from dialogue.completion.judge import FORMAT_VERSION
from training.completion.rows import Row

_LEAST_COUNT = 25
_MEMBERS, _HIDDEN = 4, 16
_EPOCHS, _BATCH = 10, 256
_DROPOUT, _DECAY = 0.15, 0.15


def fit_judge(rows: Sequence[Row]) -> dict[str, Any]:
    """Several small networks, stored side by side as one whose output is their mean."""
    torch.manual_seed(0)
    numbers = {name: number for number, name in enumerate(_general_features(rows), start=1)}
    inputs = nn.utils.rnn.pad_sequence(
        [torch.tensor([numbers[name] for name in row.features if name in numbers], dtype=torch.long) for row in rows],
        batch_first=True,
    )
    targets, weights = torch.tensor([float(row.is_right) for row in rows]), torch.tensor([row.weight for row in rows])
    table = nn.EmbeddingBag(len(numbers) + 1, _MEMBERS * _HIDDEN, mode="sum", padding_idx=0)
    nn.init.normal_(table.weight, std=0.02)
    biases, bias = nn.Parameter(torch.zeros(_MEMBERS * _HIDDEN)), nn.Parameter(torch.zeros(_MEMBERS))
    outputs = nn.Parameter(torch.randn(_MEMBERS * _HIDDEN) / _HIDDEN**0.5)
    optimizer = torch.optim.AdamW([table.weight, biases, outputs, bias], weight_decay=_DECAY)
    batches = [batch for _ in range(_EPOCHS) for batch in torch.randperm(len(rows)).split(_BATCH)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.003, total_steps=len(batches))
    for batch in batches:
        kept = nn.functional.dropout(torch.ones(inputs[batch].shape), _DROPOUT)
        hidden = (table(inputs[batch], per_sample_weights=kept) + biases).relu()
        odds = (hidden * outputs).view(-1, _MEMBERS, _HIDDEN).sum(-1) + bias
        loss = nn.functional.binary_cross_entropy_with_logits(
            odds, targets[batch, None].expand_as(odds), weights[batch, None]
        )
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        optimizer.step()
        schedule.step()
    scale = float(table.weight.detach()[1:].abs().max()) / 127
    return {
        "version": FORMAT_VERSION,
        "scale": scale,
        "bias": float(bias.detach().mean()),
        "biases": biases.tolist(),
        "outputs": (outputs / _MEMBERS).tolist(),
        "features": dict(zip(numbers, (table.weight[1:] / scale).round().int().tolist(), strict=True)),
    }


def _general_features(rows: Sequence[Row]) -> list[str]:
    """A feature that only one corpus of real turns has is likely to be of its domain, so it is left out."""
    counts = Counter(name for row in rows for name in row.features if not name.startswith(TAUGHT))
    sources = defaultdict(set)
    for row in rows:
        for name in row.features:
            sources[name].add(row.source.split(" ")[0])
    return sorted(
        name
        for name, count in counts.items()
        if (count >= _LEAST_COUNT and len(sources[name]) > 1) or (count > 3 and "kinds" in sources[name])
    )
