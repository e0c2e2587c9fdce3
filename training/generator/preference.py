"""Moving the generator's probability from drafts that were judged unacceptable to ones that were accepted."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from knowledge.facts import SelectedFact
from knowledge.generation.builtin.inputs import END, PAD, Context, Lexicon, pad, stacked
from knowledge.generation.builtin.network import GeneratorNetwork, Memory
from knowledge.generation.builtin.tokens import Token
from training.generator.loss import Example, loss_of

_SHARPNESS = 0.5
_CONTRAST_WEIGHT = 1.0
_ACCEPTED_WEIGHT = 0.3


class Contrast(NamedTuple):
    """Drafts for one turn. Each is compared only with those of its kind, or a bare reaction would always win."""

    history: Sequence[Sequence[Token]]
    facts: Sequence[SelectedFact]
    drafts: Sequence[Sequence[Token]]
    accepted: Sequence[bool]
    kinds: Sequence[int]


def preference_loss(network: GeneratorNetwork, lexicon: Lexicon, batch: Sequence[Example | Contrast]) -> Tensor:
    """The batch's written examples keep the language whole."""
    contrasts = [item for item in batch if isinstance(item, Contrast)]
    device = network.vectors.device
    contexts = [Context(contrast.history, contrast.facts, lexicon) for contrast in contrasts]
    replies = [c.reply_rows(draft) for c, item in zip(contexts, contrasts, strict=True) for draft in item.drafts]
    query, facts, reply = (torch.as_tensor(table, device=device) for table in (*stacked(contexts), pad(replies, 5)))
    labels = [(n, *pair) for n, item in enumerate(contrasts) for pair in zip(item.kinds, item.accepted, strict=True)]
    turns, kinds, accepted = torch.tensor(labels, device=device).unbind(1)

    memory = _for_each(network.read(query, facts), turns)
    states, numbers = network.follow(reply, memory), reply[..., 4]
    table = network.embed(network.lexicon_features)
    chances = network.probability_of(numbers, states, network.choose(states, memory), memory, table)
    # A bare reaction was cut from a longer draft, so its end is not taught.
    counted = (numbers != PAD) & ((kinds[:, None] > 1) | (numbers != END))
    likelihoods = ((chances + 1e-9).log() * counted).sum(1)

    pairs = (turns[:, None] == turns) & (kinds[:, None] == kinds) & (accepted[:, None] > accepted)
    margins = (likelihoods[:, None] - likelihoods)[pairs]
    contrast_loss = torch.nn.functional.softplus(-_SHARPNESS * margins).sum() / max(len(margins), 1)
    accepted_loss = -(likelihoods * accepted).sum() / (counted.sum(1) * accepted).sum().clamp(min=1)
    written_loss = loss_of(network, lexicon, [item for item in batch if isinstance(item, Example)])
    return written_loss + _CONTRAST_WEIGHT * contrast_loss + _ACCEPTED_WEIGHT * accepted_loss


def _for_each(memory: Memory, rows: Tensor) -> Memory:
    bridge, layers, *rest = memory
    return Memory(bridge[rows], [(keys[rows], values[rows]) for keys, values in layers], *(part[rows] for part in rest))
