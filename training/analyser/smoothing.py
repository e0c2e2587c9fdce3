"""SmoothQuant (Xiao et al., 2023) for the encoder's feed-forward layers.

A few of their inputs are fifty times the rest, which leaves the rest only a few of int8's levels. Those inputs are
scaled down, and their weights up to match.
"""

import copy
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

_SCALE = "input_scale"

Network = TypeVar("Network", bound=nn.Module)


@torch.no_grad()
def smoothed(network: Network, samples: Iterable[Mapping[str, Tensor]]) -> Network:
    """A copy that computes the same, for quantising. `network.encoder` is a BERT-style model."""
    network = copy.deepcopy(network).cpu().eval()
    layers: Any = network.get_submodule("encoder.encoder.layer")
    linears = [part.dense for layer in layers for part in (layer.intermediate, layer.output)]
    peaks = {linear: torch.ones(linear.in_features) for linear in linears}

    def watch(linear: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        peaks[linear] = peaks[linear].maximum(inputs[0].abs().amax((0, 1)))

    hooks = [linear.register_forward_pre_hook(watch) for linear in linears]
    for sample in samples:
        network(**sample)
    for linear, hook in zip(linears, hooks, strict=True):
        hook.remove()
        excess = (peaks[linear] / peaks[linear].median()).clamp(min=1).sqrt()
        linear.weight *= excess
        linear.register_buffer(_SCALE, 1 / excess)
        linear.register_forward_pre_hook(lambda module, inputs: inputs[0] * module.get_buffer(_SCALE))
    return network


def plain_weight(stored: Mapping[str, NDArray[np.float32]], name: str) -> Tensor:
    """A stored weight as it was before smoothing."""
    return torch.tensor(stored[name] * stored.get(name.removesuffix("weight") + _SCALE, np.float32(1)))
