"""Predicate-argument analysis of a turn, given the turns before it."""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from dialogue.analysis.arguments import Analysis
from dialogue.analysis.cached_network import CachedNetwork
from dialogue.analysis.decoding import Decoder
from dialogue.analysis.encoding import HISTORY_TURNS, MAX_TURN_PIECES, Indices, Vocabulary, Window
from dialogue.errors import InputError
from dialogue.turns import Turn

WEIGHTS = Path(__file__).parent.parent / "weights"
FORMAT_VERSION = 2
DESCRIPTION, TOKENIZER, NETWORK = FILES = "analyser.json", "analyser-tokenizer.json", "analyser.onnx"

MAX_TURN_CHARACTERS = 800
# Of an earlier turn, only the start is read, so that one long turn cannot hide all that came before it.
_EARLIER_CHARACTERS = 240
# In characters and in turns back: when the window is full, and how much of it then stays.
_FULL, _KEPT = (600, HISTORY_TURNS), (300, HISTORY_TURNS // 2)

Network = Callable[[dict[str, Indices]], Sequence[NDArray[np.float32]]]


def read_description(folder: Path) -> tuple[dict[str, Any], Vocabulary]:
    if not (folder / DESCRIPTION).exists():
        raise InputError(f"{folder} holds no {DESCRIPTION}. Name a folder written by `gyokan train analyser`.")
    description = json.loads((folder / DESCRIPTION).read_text(encoding="utf-8"))
    if description["version"] > FORMAT_VERSION:
        raise InputError(
            f"The analyser has format {description['version']}, not {FORMAT_VERSION}. Upgrade rasa-gyokan."
        )
    return description, Vocabulary(tokenizer=Tokenizer.from_file(str(folder / TOKENIZER)), tags=description["tags"])


class Analyser:
    """Safe to share between threads. What it keeps from one call to the next never changes a result."""

    def __init__(self, folder: Path = WEIGHTS, *, network: Network | None = None) -> None:
        self.description, self.vocabulary = read_description(folder)
        self._temperature, encoder = self.description["temperature"], self.description["encoder"]
        self.finds_omissions: bool = self.description["version"] > 1
        self._encode = lru_cache(maxsize=512)(self.vocabulary.encode)
        self.network = network or CachedNetwork(
            folder / NETWORK, heads=encoder["num_attention_heads"], size=encoder["hidden_size"]
        )

    def analyse(self, turns: Sequence[Turn]) -> Analysis:
        """Of the last turn. In a command, or a turn beyond the length limit, nothing is found."""
        window = self.window_of(turns)
        queries = np.array(window.content_words(window.turn_count - 1) if window else [], dtype=np.int64)
        if window is None or not len(queries):
            return Analysis()
        pointers, starts = self.network(window.inputs(queries))
        tempered = np.exp(pointers / self._temperature)
        decoder, probabilities = Decoder(turns, window, starts), tempered / tempered.sum(axis=-1, keepdims=True)
        lacked = partial(decoder.lacked, queries, probabilities) if self.finds_omissions else None
        return Analysis(tuple(decoder.predicates(queries, probabilities)), lacked)

    def window_of(self, turns: Sequence[Turn]) -> Window | None:
        if not turns or len(turns[-1].text) > MAX_TURN_CHARACTERS or turns[-1].is_command:
            return None
        earlier = (
            Turn(turn.speaker, "" if turn.is_command else turn.shown[:_EARLIER_CHARACTERS])
            for turn in turns[_window_start(turns) : -1]
        )
        encoded = [self._encode(turn) for turn in (*earlier, turns[-1])]
        while encoded and sum(len(turn.pieces) for turn in encoded) > MAX_TURN_PIECES:
            del encoded[0]
        return Window(encoded, self.vocabulary.opening) if encoded else None


def _window_start(turns: Sequence[Turn]) -> int:
    """Every key and value depends on where the window starts, so it stays put until it is full and then jumps."""
    ends = list(accumulate((min(len(turn.shown), _EARLIER_CHARACTERS) + 1 for turn in turns), initial=0))
    # A speaker's consecutive messages count as one turn.
    changes = list(accumulate((a.speaker != b.speaker for a, b in pairwise(turns)), initial=0))

    def exceeds(first: int, last: int, characters: int, turns_back: int) -> bool:
        return ends[last + 1] - ends[first] > characters or changes[last] - changes[first] > turns_back

    start = 0
    for last in range(len(turns)):
        if exceeds(start, last, *_FULL):
            while start < last - 1 and exceeds(start, last, *_KEPT):
                start += 1
    return start
