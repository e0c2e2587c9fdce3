"""Reading given replies with the generator's network, once for each distinct prefix."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from knowledge.generation.builtin.engine import Engine, Rows
from knowledge.generation.builtin.inputs import PAD, ReplyRows, pad
from knowledge.vectors import Vectors


class Reading(NamedTuple):
    """For each token of a reply: its row and its log-probability."""

    rows: ReplyRows
    likelihoods: Vectors


class _Trie:
    def __init__(self, replies: Sequence[ReplyRows]) -> None:
        self.replies = replies
        # Columns: parent, step, features, number. Node 0 is the empty prefix.
        nodes: dict[tuple[int, ...], int] = {(0, 0, *(PAD,) * 5): 0}
        self.paths = []
        for rows in self.replies:
            path = [0]
            for step, row in enumerate(rows, start=1):
                path.append(nodes.setdefault((path[-1], step, *row), len(nodes)))
            self.paths.append(path[1:])
        self.nodes = list(nodes)


def follow(engine: Engine, memory: Sequence[Any], replies: Sequence[Sequence[ReplyRows]]) -> list[list[Reading]]:
    tries = list(map(_Trie, replies))
    nodes = pad([trie.nodes for trie in tries], 7, multiple=1)
    count, everyone = nodes.shape[1], np.arange(len(tries))
    visible = np.tile(np.eye(count, count + 1, 1, dtype=bool), (len(tries), 1, 1))
    for node in range(1, count):
        visible[:, node] |= visible[everyone, nodes[:, node, 0]]
    found, _ = engine.write(Rows(nodes[..., 2:6], nodes[..., 1], visible, nodes[..., [0, 6]]), memory)
    return [
        [Reading(rows, likelihoods[path]) for rows, path in zip(trie.replies, trie.paths, strict=True)]
        for trie, likelihoods in zip(tries, np.log(found.asked_chances + 1e-6), strict=True)
    ]
