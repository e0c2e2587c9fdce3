"""The built-in generator's two calls in torch: what is exported to ONNX, and what runs on a GPU."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from dialogue.analysis.encoding import Indices
from dialogue.storage.onnx_files import unpack_weights
from knowledge.generation.builtin.engine import CHOICES, Rows, Step
from knowledge.generation.builtin.files import READER, WRITER, read_description
from knowledge.generation.builtin.inputs import MAX_EXTRAS, Lexicon
from knowledge.generation.builtin.layers import KeysAndValues, Shape
from knowledge.generation.builtin.network import GeneratorNetwork, Memory


def load_network(folder: Path) -> tuple[GeneratorNetwork, Lexicon]:
    shape, lexicon = read_description(folder)
    network = GeneratorNetwork(Shape(**shape), lexicon)  # type: ignore[arg-type]
    stored = unpack_weights(folder / READER) | unpack_weights(folder / WRITER)
    # The bag-of-words head only serves training, so it is not stored and starts again from nothing.
    network.load_state_dict(
        {
            name: torch.zeros_like(blank) if name.startswith("bag_of") else torch.tensor(stored[f"part.network.{name}"])
            for name, blank in network.state_dict().items()
        }
    )
    return network.eval(), lexicon


class Reader(nn.Module):
    def __init__(self, network: GeneratorNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, query: Tensor, facts: Tensor) -> tuple[Tensor, ...]:
        """In the order of `engine.MEMORY`."""
        bridge, layers, *rest = self.network.read(query, facts)
        remembered = _joined(layers)
        return torch.zeros_like(remembered[:, :, :, :1]), bridge, remembered, *rest


class Writer(nn.Module):
    def __init__(self, network: GeneratorNetwork) -> None:
        super().__init__()
        self.network = network
        self.lexicon = nn.Parameter(network.embed(network.lexicon_features).detach())

    def forward(
        self, tokens: Tensor, steps: Tensor, visible: Tensor, asked: Tensor, *kept: Tensor
    ) -> tuple[Tensor, ...]:
        """Takes `Rows` and then the memory. Gives `Step` and then the new past."""
        network, (past, bridge, remembered, *rest) = self.network, kept
        memory = Memory(bridge, self._by_layer(remembered), *rest)
        inputs = torch.where(steps[..., None] == 0, bridge, network.embed(tokens))
        states, present = network.decode(inputs, steps, visible, memory, self._by_layer(past))
        choice = network.choose(states, memory)
        written = network.lexicon_scores(states, self.lexicon).softmax(-1) * choice.gates[..., :1]
        copies = choice.copies()
        chances = torch.cat([written, torch.zeros_like(written[..., :1]).expand(-1, -1, MAX_EXTRAS)], 2)
        chances = chances.scatter_add(2, memory.numbers[:, None].expand_as(copies), copies)
        places = asked[..., 0] * (len(self.lexicon) + MAX_EXTRAS) + asked[..., 1]
        return *chances.topk(CHOICES), chances.flatten(1).gather(1, places), _joined(present)

    def _by_layer(self, joined: Tensor) -> list[KeysAndValues]:
        return [(joined[2 * layer], joined[2 * layer + 1]) for layer in range(len(self.network.decoder))]


def _joined(layers: Iterable[KeysAndValues]) -> Tensor:
    return torch.stack([part for layer in layers for part in layer])


class TorchEngine:
    """A copy to or from a GPU waits for it, so each call makes one copy in each direction."""

    def __init__(self, network: GeneratorNetwork, device: str) -> None:
        self._reader, self._writer, self._device = Reader(network.to(device)), Writer(network), device

    @torch.inference_mode()
    def read(self, query: Indices, facts: Indices) -> Sequence[Any]:
        return self._reader(*self._moved([query, facts]))

    @torch.inference_mode()
    def write(self, rows: Rows, memory: Sequence[Any]) -> tuple[Step, Sequence[Any]]:
        tokens, steps, visible, asked = self._moved(rows)
        *step, past = self._writer(tokens, steps, visible.bool(), asked, *memory)
        # Token numbers are far below 2 ** 24, so float32 holds them exactly.
        joined = torch.cat([part.flatten().float() for part in step]).cpu()
        chances, numbers, asked_chances = (part.numpy() for part in _split(joined, [part.shape for part in step]))
        return Step(chances, numbers.astype(np.int64), asked_chances), [past, *memory[1:]]

    def _moved(self, arrays: Sequence[NDArray[Any]]) -> list[Tensor]:
        joined = np.concatenate([array.ravel() for array in arrays], dtype=np.int32)
        return _split(torch.as_tensor(joined, device=self._device).long(), [array.shape for array in arrays])


def _split(joined: Tensor, shapes: Sequence[Sequence[int]]) -> list[Tensor]:
    parts = torch.split(joined, [math.prod(shape) for shape in shapes])
    return [part.view(*shape) for part, shape in zip(parts, shapes, strict=True)]
