"""Transformer layers. Torch's own keep no keys and values between steps, which makes decoding several times slower."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

HIDDEN = -1e4

KeysAndValues = tuple[Tensor, Tensor]


@dataclass(frozen=True)
class Shape:
    """BERT's layers normalise last. Normalising first trains more surely from scratch."""

    size: int = 256
    heads: int = 4
    feed_forward: int = 768
    encoder_layers: int = 3
    decoder_layers: int = 3
    norm_first: bool = True


class Attention(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self._heads, self._head_size = shape.heads, shape.size // shape.heads
        self.query, self.key, self.value, self.output = (nn.Linear(shape.size, shape.size) for _ in range(4))

    def remember(self, states: Tensor) -> KeysAndValues:
        return self._by_head(self.key(states)), self._by_head(self.value(states))

    def forward(self, states: Tensor, memory: KeysAndValues, visible: Tensor) -> Tensor:
        queries, (keys, values) = self._by_head(self.query(states)), memory
        scores = queries @ keys.transpose(2, 3) / self._head_size**0.5
        mixed = scores.masked_fill(~visible[:, None], HIDDEN).softmax(-1) @ values
        output: Tensor = self.output(mixed.transpose(1, 2).flatten(2))
        return output

    def _by_head(self, states: Tensor) -> Tensor:
        return states.view(states.shape[0], -1, self._heads, self._head_size).transpose(1, 2)


class Layer(nn.Module):
    def __init__(self, shape: Shape, *, reads_memory: bool) -> None:
        super().__init__()
        self._norm_first = shape.norm_first
        self.attention = Attention(shape)
        self.memory_attention = Attention(shape) if reads_memory else None
        self.widen, self.narrow = nn.Linear(shape.size, shape.feed_forward), nn.Linear(shape.feed_forward, shape.size)
        self.norms = nn.ModuleList(nn.LayerNorm(shape.size) for _ in range(3 if reads_memory else 2))
        self.dropout = nn.Dropout(0.1)

    def forward(
        self,
        states: Tensor,
        visible: Tensor,
        memory: tuple[KeysAndValues, Tensor] | None = None,
        past: KeysAndValues | None = None,
    ) -> tuple[Tensor, KeysAndValues]:
        """The new states, and the keys and values to pass as `past` at the next step."""
        entering = self._enter(states, 0)
        own = self.attention.remember(entering)
        if past:
            own = torch.cat([past[0], own[0]], dim=2), torch.cat([past[1], own[1]], dim=2)
        states = self._leave(states, self.attention(entering, own, visible), 0)
        if self.memory_attention and memory:
            states = self._leave(states, self.memory_attention(self._enter(states, 2), *memory), 2)
        return self._leave(states, self.narrow(nn.functional.gelu(self.widen(self._enter(states, 1)))), 1), own

    def _enter(self, states: Tensor, norm: int) -> Tensor:
        return self.norms[norm](states) if self._norm_first else states

    def _leave(self, states: Tensor, change: Tensor, norm: int) -> Tensor:
        states = states + self.dropout(change)
        return states if self._norm_first else self.norms[norm](states)
