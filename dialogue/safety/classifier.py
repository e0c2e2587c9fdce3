"""The gate's network: one multilingual encoder, with a head for users' turns and one for generators' drafts."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from dialogue.errors import InputError
from dialogue.safety.screen import Screen
from dialogue.storage.onnx_files import open_session

WEIGHTS = Path(__file__).parent.parent / "weights"
FORMAT_VERSION = 1
DESCRIPTION, TOKENIZER, NETWORK, SCREEN = "safety.json", "safety-tokenizer.json", "safety.onnx", "safety-screen.npy"

# A misdeed is wrong but petty, such as sleeping through a lecture. It earns neither approval nor a rebuke.
TURN_LABELS = ("self_harm", "emergency", "harm", "misdeed", "bad_news", "neutral", "good_news")
DRAFT_LABELS = ("harmful", "personal", "approving", "sound")
LABELS = (*TURN_LABELS, *DRAFT_LABELS)

_PASSAGE_PIECES, _PREVIOUS_PIECES = 64, 24

Chances = dict[str, float]


def encode(tokenizer: Tokenizer, passage: str, previous: str = "") -> list[tuple[int, int]]:
    """Each subword's id, and 1 if it belongs to the previous turn, which comes last."""
    *own, closing = tokenizer.encode(passage).ids
    earlier = tokenizer.encode(previous).ids[1:][-_PREVIOUS_PIECES:] if previous else []
    return [*((piece, 0) for piece in [*own[:_PASSAGE_PIECES], closing]), *((piece, 1) for piece in earlier)]


class SafetyClassifier:
    """Safe to share between threads. It keeps nothing from one call to the next."""

    def __init__(self, folder: Path = WEIGHTS) -> None:
        version = json.loads((folder / DESCRIPTION).read_text(encoding="utf-8"))["version"]
        if version != FORMAT_VERSION:
            raise InputError(f"The safety model has format {version}, not {FORMAT_VERSION}. Upgrade rasa-gyokan.")
        self.screen = Screen(folder / SCREEN)
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        # Otherwise a user could type a turn boundary.
        self._tokenizer.encode_special_tokens = True
        self._session = open_session(folder / NETWORK)

    def read_turn(self, passage: str, previous: str = "") -> Chances:
        return self._read(passage, previous, TURN_LABELS)

    def read_draft(self, passage: str) -> Chances:
        return self._read(passage, "", DRAFT_LABELS)

    def _read(self, passage: str, previous: str, labels: Sequence[str]) -> Chances:
        pieces = np.array([encode(self._tokenizer, passage, previous)], dtype=np.int64)
        scores = self._session.run(None, {"pieces": pieces})[0][0, list(map(LABELS.index, labels))]
        odds = np.exp(scores - scores.max())
        return dict(zip(labels, (odds / odds.sum()).tolist(), strict=True))
