"""Drawing replies for several conversations at once. Draws that begin alike share the work on their beginning."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from dialogue.analysis.encoding import Indices
from knowledge.generation.builtin.engine import Engine, Rows
from knowledge.generation.builtin.inputs import END, MAX_REPLY_TOKENS, PAD, UNKNOWN, Context, pad
from knowledge.generation.builtin.tokens import Token
from knowledge.vectors import Vectors

TEMPERATURE = 0.7
FAINTEST_SHARE = 0.06
# Each of the facts' terms is too unlikely to come up often by itself.
_FACT_BOOST = 2.0
# The last few draws to finish take a fifth of the steps, so they are given up.
_STRAGGLING_SHARE = 0.3


class _Tree:
    """One conversation's unfinished replies, each with the number of draws that have chosen it."""

    def __init__(self, context: Context, draws: int, seed: int) -> None:
        self.context = context
        self.prefixes: list[tuple[int, ...]] = [()]
        self.finished: list[tuple[int, ...]] = []
        self._draws = np.array([draws])
        self._stragglers = draws * _STRAGGLING_SHARE
        self._random = np.random.default_rng(seed)
        self._boosts = np.ones(context.number_count)
        self._boosts[[row[-1] for row in context.facts]] = _FACT_BOOST
        self._boosts[[PAD, UNKNOWN]] = 0

    def grow(self, chances: Vectors, numbers: Indices) -> list[tuple[int, ...]]:
        """Add a token to each prefix. Gives each new prefix's parent, and its last token's features."""
        if not self.prefixes:
            return []
        numbers = numbers[: len(self.prefixes)]
        weights = chances[: len(numbers)] * self._boosts[numbers]
        weights /= weights.max(axis=1, keepdims=True)
        weights = weights ** (1 / TEMPERATURE) * (weights >= FAINTEST_SHARE)
        drawn = self._random.multinomial(self._draws, weights / weights.sum(axis=1, keepdims=True))
        self.finished += [self.prefixes[row] for row in np.nonzero(drawn * (numbers == END))[0]]
        going = np.nonzero(drawn * (numbers != END))
        if drawn[going].sum() <= self._stragglers:
            self.prefixes = []
            return []
        children = list(zip(going[0].tolist(), numbers[going].tolist(), strict=True))
        self.prefixes, self._draws = [(*self.prefixes[parent], number) for parent, number in children], drawn[going]
        return [(parent, *self.context.features(number)) for parent, number in children]


def sample(
    engine: Engine, memory: Sequence[Any], contexts: Sequence[Context], *, draws: int, seeds: Sequence[int]
) -> list[list[list[Token]]]:
    """Each conversation's distinct, finished replies."""
    trees = [_Tree(context, draws, seed) for context, seed in zip(contexts, seeds, strict=True)]
    children = np.zeros((len(trees), 1, 5), dtype=np.int64)
    visible, unasked = np.zeros((len(trees), 1, 1), dtype=bool), children[..., :2].copy()
    for step in range(MAX_REPLY_TOKENS):
        parents, count = children[..., 0], children.shape[1]
        own = np.broadcast_to(np.eye(count, dtype=bool), (len(trees), count, count))
        visible = np.concatenate([visible[np.arange(len(trees))[:, None], parents], own], axis=2)
        found, memory = engine.write(Rows(children[..., 1:], np.full_like(parents, step), visible, unasked), memory)
        grown = list(map(_Tree.grow, trees, found.best_chances, found.best_numbers))
        if not any(grown):
            break
        children = pad(grown, 5, multiple=1)
    return [[list(map(tree.context.token, reply)) for reply in tree.finished if reply] for tree in trees]
