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
    """A reply's last token has no row, since nothing is asked about what follows it."""

    def __init__(self, replies: Sequence[ReplyRows]) -> None:
        self.replies = replies
        # Columns: parent, step, features. Node 0 is the empty prefix.
        nodes: dict[tuple[int, ...], int] = {(0, 0, *(PAD,) * 4): 0}
        asked: dict[tuple[int, ...], int] = {}
        self.paths: list[list[int]] = []
        for rows in self.replies:
            path = [0]
            for step, row in enumerate(rows[:-1], start=1):
                path.append(nodes.setdefault((path[-1], step, *row[:4]), len(nodes)))
            questions = ((node, row[4]) for node, row in zip(path, rows, strict=False))
            self.paths.append([asked.setdefault(question, len(asked)) for question in questions])
        self.nodes, self.asked = list(nodes), list(asked)


def follow(engine: Engine, memory: Sequence[Any], replies: Sequence[Sequence[ReplyRows]]) -> list[list[Reading]]:
    tries = list(map(_Trie, replies))
    nodes, asked = pad([t.nodes for t in tries], 6, multiple=1), pad([t.asked for t in tries], 2, multiple=1)
    count, everyone = nodes.shape[1], np.arange(len(tries))[:, None]
    visible, ancestors = np.tile(np.eye(count, count + 1, 1, dtype=bool), (len(tries), 1, 1)), nodes[..., 0]
    # Each pass doubles the number of generations that a row sees.
    for _ in range(int(nodes[..., 1].max()).bit_length()):
        visible |= visible[everyone, ancestors]
        ancestors = ancestors[everyone, ancestors]
    found, _ = engine.write(Rows(nodes[..., 2:], nodes[..., 1], visible, asked), memory)
    return [
        [Reading(rows, likelihoods[path]) for rows, path in zip(trie.replies, trie.paths, strict=True)]
        for trie, likelihoods in zip(tries, np.log(found.asked_chances + 1e-6), strict=True)
    ]
