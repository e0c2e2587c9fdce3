"""Predicate-argument analysis of a turn, given the turns before it."""

import json
from collections.abc import Callable, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from dialogue.analysis import Predicate
from dialogue.decoding import Decoder
from dialogue.encoding import MAX_TURN_PIECES, Indices, Vocabulary, Window, within_window
from dialogue.errors import InputError
from dialogue.turns import Turn

WEIGHTS = Path(__file__).parent / "weights"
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
        self.network = network or _load_network(folder / NETWORK)

    def analyse(self, turns: Sequence[Turn]) -> list[Predicate]:
        """The predicates of the last turn. A command, or a turn beyond the length limit, has none."""
        window = self.window_of(turns)
        if window is None:
            return []
        queries = np.array(window.content_words(window.turn_count - 1), dtype=np.int64)
        if not len(queries):
            return []
        inputs = {"pieces": window.piece_table, "words": window.word_table, "queries": queries}
        pointers, starts = self.network(inputs | {"features": window.pair_features(queries)})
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


def _load_network(path: Path) -> Network:
    options = onnxruntime.SessionOptions()
    # More threads gain little at this size, and would take cores from reply generation.
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    return lambda inputs: session.run(None, inputs)
