"""Prototype-KRG's loss: likelihood, bag of words, and gate."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from knowledge.facts import SelectedFact
from knowledge.generation.builtin.inputs import PAD, UNKNOWN, Context, Lexicon, pad, stacked
from knowledge.generation.builtin.network import GeneratorNetwork
from knowledge.generation.builtin.tokens import FUNCTION, NAME, NOUN, Token
from training.loop import batch_by_length

_BATCH_LENGTH = 2200
_BAG_OF_WORDS_WEIGHT = 0.1
_GATE_WEIGHT = 0.3
# Users' nouns are often outside the lexicon, so known ones are sometimes read as if they were too.
_HIDDEN_NOUNS = 0.2


class Example(NamedTuple):
    history: Sequence[Sequence[Token]]
    facts: Sequence[SelectedFact]
    reply: Sequence[Token]

    def lengths(self) -> tuple[int, int]:
        return len(self.reply) + 2, sum(map(len, self.history)) + 2


def batches_of(examples: Sequence[Example], rng: random.Random) -> list[list[Example]]:
    return batch_by_length(examples, lengths_of=Example.lengths, budget=_BATCH_LENGTH, rng=rng)


def loss_of(network: GeneratorNetwork, lexicon: Lexicon, examples: Sequence[Example]) -> Tensor:
    device = network.vectors.device
    contexts = [Context(example.history, example.facts, lexicon) for example in examples]
    replies = [context.reply_rows(example.reply) for context, example in zip(contexts, examples, strict=True)]
    query, facts, reply = (torch.as_tensor(table, device=device) for table in (*stacked(contexts), pad(replies, 5)))
    numbers, kinds = reply[..., 4], reply[..., 3]
    if network.training:
        _hide_nouns(query, facts, reply)

    memory = network.read(query, facts)
    table = network.embed(network.lexicon_features)
    states = network.follow(reply, memory)
    choice = network.choose(states, memory)
    present, content = numbers != PAD, kinds != FUNCTION
    likelihood = -(network.probability_of(numbers, states, choice, memory, table) + 1e-9).log()

    bag = (network.bag_of_words(memory.bridge[:, 0]) @ table.T).float().log_softmax(-1)
    listed = content & (numbers < len(table)) & (numbers != UNKNOWN)
    bag_loss = -bag.gather(1, numbers * listed) * listed

    # A noun that the query or a fact set holds should be taken from there.
    holds = ((memory.numbers[:, None] == numbers[..., None])[:, :, None] & memory.copyable[:, None]).any(-1)
    holds &= ((kinds == NOUN) | (kinds == NAME))[..., None]
    gate_loss = -((choice.gates[..., 1:] * holds).sum(-1) + 1e-9).log() * holds.any(-1)

    total: Tensor = (likelihood * present + _BAG_OF_WORDS_WEIGHT * bag_loss + _GATE_WEIGHT * gate_loss).sum()
    return total / present.sum()


def _hide_nouns(*tables: Tensor) -> None:
    for table in tables:
        is_noun = (table[..., 3] == NOUN) | (table[..., 3] == NAME)
        table[..., 0].masked_fill_(is_noun & (torch.rand(is_noun.shape, device=table.device) < _HIDDEN_NOUNS), UNKNOWN)
