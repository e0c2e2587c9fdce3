"""Prototype-KRG as a Transformer: two fact sets kept apart, bridge fusion, and a four-way gate."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from knowledge.generation.builtin.inputs import (
    MAX_FACTS,
    MAX_REPLY_TOKENS,
    PAD,
    QUERY,
    RELATION_COUNT,
    TURN_TOKENS,
    WAYS,
    Lexicon,
)
from knowledge.generation.builtin.layers import HIDDEN, Attention, KeysAndValues, Layer, Shape
from knowledge.generation.builtin.tokens import KINDS


class Memory(NamedTuple):
    """What the decoder reads: the query's tokens, then the facts. `copyable` is [batch, way - 1, position]."""

    bridge: Tensor
    layers: list[KeysAndValues]
    readable: Tensor
    pointer_keys: Tensor
    copyable: Tensor
    numbers: Tensor


class Choice(NamedTuple):
    """Probabilities of each way, and of each memory position within its way."""

    gates: Tensor
    pointers: Tensor

    def copies(self) -> Tensor:
        return (self.gates[..., QUERY:, None] * self.pointers).sum(-2)


class GeneratorNetwork(nn.Module):
    vectors: Tensor
    lexicon_features: Tensor

    def __init__(self, shape: Shape, lexicon: Lexicon) -> None:
        super().__init__()
        self.shape, size = shape, shape.size
        self.register_buffer("vectors", torch.from_numpy(lexicon.vectors.table), persistent=False)
        self.register_buffer("lexicon_features", torch.from_numpy(lexicon.feature_table()), persistent=False)

        def table(count: int) -> nn.Embedding:
            return nn.Embedding(count, size, _weight=torch.randn(count, size) * 0.02)

        self.tokens, self.kinds = table(len(lexicon.tokens)), table(len(KINDS))
        self.turns, self.positions = table(len(TURN_TOKENS)), table(max(TURN_TOKENS) + 1)
        self.steps, self.relations = table(MAX_REPLY_TOKENS + 2), table(RELATION_COUNT)
        self.ranks, self.ways = table(MAX_FACTS), table(len(WAYS))
        self.from_vectors = nn.Linear(self.vectors.shape[1], size, bias=False)
        self.input_norm, self.memory_norm, self.output_norm = (nn.LayerNorm(size) for _ in range(3))
        self.fact = nn.Sequential(nn.Linear(2 * size, size), nn.GELU(), nn.Linear(size, size))
        self.encoder = nn.ModuleList(Layer(shape, reads_memory=False) for _ in range(shape.encoder_layers))
        self.decoder = nn.ModuleList(Layer(shape, reads_memory=True) for _ in range(shape.decoder_layers))
        self.fact_readers = nn.ModuleList(Attention(shape) for _ in range(2))
        self.bridge_gate = nn.Linear(3 * size, 3)
        self.bag_of_words = nn.Linear(size, size)
        self.gate = nn.Linear(size, len(WAYS))
        self.pointer_queries, self.pointer_keys = nn.Linear(size, 3 * size), nn.Linear(size, size)
        self.token_bias = nn.Parameter(torch.zeros(len(lexicon.tokens)))
        self.dropout = nn.Dropout(0.1)

    def embed(self, features: Tensor) -> Tensor:
        number, whole, first, kind = features.unbind(-1)
        meaning = self.from_vectors((self.vectors[whole] + self.vectors[first]) * 0.4)
        embedded: Tensor = self.tokens(number) + meaning + self.kinds(kind)
        return embedded

    def read(self, query: Tensor, facts: Tensor) -> Memory:
        present = query[..., 0] != PAD
        states = self.embed(query[..., :4]) + self.turns(query[..., 4]) + self.positions(query[..., 5])
        states = self.dropout(self.input_norm(states))
        for layer in self.encoder:
            states, _ = layer(states, present[:, None])
        relations, ranks, ways, numbers = facts[..., 8:].unbind(-1)
        terms = self.input_norm(self.embed(facts[..., :4]) + self.ranks(ranks) + self.ways(ways))
        origins = self.input_norm(self.embed(facts[..., 4:8]) + self.relations(relations))
        states = self.memory_norm(torch.cat([states, terms + self.fact(torch.cat([terms, origins], -1))], 1))
        ways = torch.cat([(query[..., -1] != PAD) * QUERY, ways], 1)
        copyable = torch.stack([ways == way for way in WAYS[QUERY:]], 1)
        return Memory(
            bridge=self._bridge(states[:, :1], states[:, query.shape[1] :], copyable[:, 1:, query.shape[1] :]),
            layers=[part.remember(states) for part in self._memory_attentions()],
            readable=torch.cat([present, numbers != PAD], 1)[:, None],
            pointer_keys=self.pointer_keys(states),
            copyable=copyable,
            numbers=torch.cat([query[..., -1], numbers], 1),
        )

    def decode(
        self, inputs: Tensor, steps: Tensor, visible: Tensor, memory: Memory, past: list[KeysAndValues] | None = None
    ) -> tuple[Tensor, list[KeysAndValues]]:
        """`inputs` are embedded tokens, or the bridge at step 0. `visible` is [batch, input, past and inputs]."""
        states, present = self.dropout(self.input_norm(inputs + self.steps(steps))), []
        for number, layer in enumerate(self.decoder):
            states, own = layer(
                states, visible, (memory.layers[number], memory.readable), past[number] if past else None
            )
            present.append(own)
        return self.output_norm(states), present

    def follow(self, reply: Tensor, memory: Memory) -> Tensor:
        """The state before each row of a known reply."""
        bridge = memory.bridge.expand(len(reply), -1, -1)
        inputs = torch.cat([bridge, self.embed(reply[:, :-1, :4])], 1)
        steps = torch.arange(reply.shape[1], device=reply.device)
        return self.decode(inputs, steps, (steps[:, None] >= steps)[None], memory)[0]

    def lexicon_scores(self, states: Tensor, table: Tensor) -> Tensor:
        """`table` is `embed(lexicon_features)`, which a caller can keep."""
        return nn.functional.linear(states, table, self.token_bias)

    def probability_of(self, numbers: Tensor, states: Tensor, choice: Choice, memory: Memory, table: Tensor) -> Tensor:
        """[batch, step]: the chance of each token by any way."""
        known = (numbers != PAD) & (numbers < len(table))
        surprise = nn.functional.cross_entropy(
            self.lexicon_scores(states[known], table), numbers[known], reduction="none"
        )
        written = torch.zeros(numbers.shape, device=numbers.device).masked_scatter(known, (-surprise).exp())
        return written * choice.gates[..., 0] + (choice.copies() * (memory.numbers[:, None] == numbers[..., None])).sum(
            -1
        )

    def choose(self, states: Tensor, memory: Memory) -> Choice:
        count, steps, _ = states.shape
        scores = self.pointer_queries(states).view(count, 3 * steps, -1) @ memory.pointer_keys.transpose(1, 2)
        scores = scores.view(count, steps, 3, -1).float() / self.shape.size**0.5
        empty = ~memory.copyable.any(-1)
        closed = torch.cat([torch.zeros_like(empty[:, :1]), empty], 1)
        return Choice(
            gates=self.gate(states).float().masked_fill(closed[:, None], HIDDEN).softmax(-1),
            pointers=scores.masked_fill(~memory.copyable[:, None], HIDDEN).softmax(-1),
        )

    def _memory_attentions(self) -> list[Attention]:
        return [part for layer in self.decoder if isinstance(part := layer.memory_attention, Attention)]

    def _bridge(self, summary: Tensor, facts: Tensor, members: Tensor) -> Tensor:
        """A gated mix of the query's encoding and its attention over each fact set."""
        views = [summary]
        for reader, member in zip(self.fact_readers, members.unbind(1), strict=True):
            assert isinstance(reader, Attention)
            views.append(reader(summary, reader.remember(facts), member[:, None]) * member.any(-1)[:, None, None])
        weights = self.bridge_gate(torch.cat(views, -1)).softmax(-1)
        mixed: Tensor = (torch.stack(views, -1) * weights[..., None, :]).sum(-1)
        return mixed
