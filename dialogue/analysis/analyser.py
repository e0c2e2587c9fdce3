"""Predicate-argument analysis of a turn, given the turns before it."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from dialogue.analysis.arguments import Predicate
from dialogue.analysis.decoding import Decoder
from dialogue.analysis.encoding import MAX_TURN_PIECES, Indices, Vocabulary, Window, within_window
from dialogue.errors import InputError
from dialogue.storage.onnx_files import open_session
from dialogue.turns import Turn

WEIGHTS = Path(__file__).parent.parent / "weights"
FORMAT_VERSION = 1
DESCRIPTION, TOKENIZER, NETWORK = FILES = "analyser.json", "analyser-tokenizer.json", "analyser.onnx"

MAX_TURN_CHARACTERS = 800
# Of an earlier turn, only the start is read, so that one long turn cannot hide all that came before it.
_EARLIER_CHARACTERS = 240

Network = Callable[[dict[str, Indices]], Sequence[NDArray[np.float32]]]


def read_description(folder: Path) -> tuple[dict[str, Any], Vocabulary]:
    if not (folder / DESCRIPTION).exists():
        raise InputError(f"{folder} holds no {DESCRIPTION}. Name a folder written by `gyokan train analyser`.")
    description = json.loads((folder / DESCRIPTION).read_text(encoding="utf-8"))
    if description["version"] != FORMAT_VERSION:
        raise InputError(
            f"The analyser has format {description['version']}, not {FORMAT_VERSION}. Upgrade rasa-gyokan."
        )
    return description, Vocabulary(tokenizer=Tokenizer.from_file(str(folder / TOKENIZER)), tags=description["tags"])


class Analyser:
    """Safe to share between threads. It keeps nothing from one call to the next."""

    def __init__(self, folder: Path = WEIGHTS, *, network: Network | None = None) -> None:
        description, self.vocabulary = read_description(folder)
        self._temperature = description["temperature"]
        self.network = network or partial(open_session(folder / NETWORK).run, None)

    def analyse(self, turns: Sequence[Turn]) -> list[Predicate]:
        """The predicates of the last turn. A command, or a turn beyond the length limit, has none."""
        window = self.window_of(turns)
        if window is None:
            return []
        queries = np.array(window.content_words(window.turn_count - 1), dtype=np.int64)
        if not len(queries):
            return []
        pointers, starts = self.network(window.inputs(queries))
        tempered = np.exp(pointers / self._temperature)
        return Decoder(turns, window, starts).predicates(queries, tempered / tempered.sum(axis=-1, keepdims=True))

    def window_of(self, turns: Sequence[Turn]) -> Window | None:
        if not turns or len(turns[-1].text) > MAX_TURN_CHARACTERS or turns[-1].is_command:
            return None
        earlier = (
            Turn(turn.speaker, "" if turn.is_command else turn.text[:_EARLIER_CHARACTERS])
            for turn in islice(reversed(turns), 1, None)
        )
        encoded = within_window(map(self.vocabulary.encode, chain(turns[-1:], earlier)))
        return Window(encoded, self.vocabulary.opening) if len(encoded[-1].pieces) <= MAX_TURN_PIECES else None
