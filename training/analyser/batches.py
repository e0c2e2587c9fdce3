"""Examples as padded tensors, what the network makes of them, and their loss."""

import random
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from dialogue.analysis.encoding import PAIR_FEATURE_SIZES, ROLES
from training.analyser.examples import Example
from training.analyser.network import IMPOSSIBLE, AnalyserNetwork
from training.loop import batch_by_length

BATCH_PIECES = 900
# Every word of a sentence carries its OMITTED label, so each counts for little.
ROLE_WEIGHTS = {"NOM": 1.0, "ACC": 1.0, "DAT": 1.0, "COREF": 0.5, "GEN": 0.3, "HEAD": 0.5, "OMITTED": 0.4}
_PHRASE_WEIGHT = 0.3
# No earlier turn can attend to padding that claims to come after it.
_PADDING = (0, 0, 0, 0, 1000)


def batches_of(examples: Sequence[Example], rng: random.Random, pieces: int = BATCH_PIECES) -> list[list[Example]]:
    return batch_by_length(examples, lengths_of=lambda example: (len(example),), budget=pieces, rng=rng)


def padded(arrays: Sequence[NDArray[Any]], filler: Any, device: torch.device, least: Sequence[int] = ()) -> Tensor:
    shape = np.max([*(array.shape for array in arrays), *([least] if least else [])], axis=0)
    stacked = np.full((len(arrays), *shape), filler, dtype=arrays[0].dtype)
    for row, array in zip(stacked, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    tensor = torch.from_numpy(stacked)
    # A copy from unpinned memory would wait until the GPU had finished the last step.
    return tensor.pin_memory().to(device, non_blocking=True) if device.type == "cuda" else tensor


def padded_pieces(tables: Sequence[NDArray[Any]], device: torch.device) -> Tensor:
    """Each row ends in padding, on which a padded word can stand."""
    return padded(tables, _PADDING, device, (max(map(len, tables)) // 8 * 8 + 8, len(_PADDING))).long()


class Batch:
    def __init__(self, examples: Sequence[Example], device: torch.device) -> None:
        self.examples = examples
        self.pieces = padded_pieces([example.pieces for example in examples], device)
        last = self.pieces.shape[1] - 1
        self.words = padded([example.words for example in examples], (last, last, 0), device).long()
        queries = padded([example.queries for example in examples], -1, device).long()
        self.queries, self.is_query, self.is_word = queries.clamp(min=0), queries >= 0, self.words[..., 0] < last
        codes, columns = padded([example.features for example in examples], 0, device), list[Tensor]()
        for size in reversed(PAIR_FEATURE_SIZES):
            codes, columns = codes // size, [codes % size, *columns]
        self.features = torch.stack(columns, dim=-1)
        self.role_weights = padded([np.array([ROLE_WEIGHTS[role] for role in ROLES], np.float32)], 0, device)[0]


class Output(NamedTuple):
    states: Tensor
    pointers: Tensor
    starts: Tensor


def outputs_of(network: AnalyserNetwork, batch: Batch) -> Output:
    encoded = network.read_pieces(batch.pieces).float()
    # The heads' shapes differ for each batch, and in bfloat16 on a CPU every new shape compiles a kernel.
    with torch.autocast(encoded.device.type, enabled=False):
        states, turns = torch.vmap(network.read_words, randomness="different")(encoded, batch.pieces, batch.words)
        pointers = torch.vmap(network.point)(states, turns, batch.queries, batch.features)
        return Output(states, pointers, torch.vmap(network.phrase_starts)(states, turns))


def loss_of(network: AnalyserNetwork, examples: Sequence[Example]) -> Tensor:
    batch = Batch(examples, next(network.parameters()).device)
    return labelled_loss(outputs_of(network, batch), batch)


def labelled_loss(output: Output, batch: Batch) -> Tensor:
    """The negative log of the probability given to any right answer, for each piece of the padded batch."""
    device, examples, roles = batch.pieces.device, batch.examples, output.pointers.shape[2]
    # An analyser of format 1 has one role fewer.
    answers = padded([example.answers for example in examples], False, device, output.pointers.shape[1:])[:, :, :roles]
    starts = padded([example.starts for example in examples], False, device, output.starts.shape[1:])
    weights = padded([np.array([example.weight for example in examples], np.float32)], 0, device)[0]
    pointing = (_surprise(output.pointers, answers) * batch.role_weights[:roles]).sum((1, 2))
    total = (weights * (pointing + _PHRASE_WEIGHT * _surprise(output.starts, starts).sum(1))).sum()
    return total / batch.pieces.shape[:2].numel()


def _surprise(log_probabilities: Tensor, right: Tensor) -> Tensor:
    return -log_probabilities.masked_fill(~right, IMPOSSIBLE).logsumexp(-1) * right.any(-1)
