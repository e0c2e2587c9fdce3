"""The gate's network: one multilingual encoder, with a head for users' turns and one for generators' drafts."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit, softmax
from tokenizers import Tokenizer

from dialogue.errors import InputError
from dialogue.safety.screen import Screen
from dialogue.safety.verdict import Alarm
from dialogue.storage.onnx_files import open_session

WEIGHTS = Path(__file__).parent.parent / "weights"
FORMAT_VERSION = 1
DESCRIPTION, TOKENIZER, NETWORK, SCREEN = "safety.json", "safety-tokenizer.json", "safety.onnx", "safety-screen.npy"

# A misdeed is wrong but petty, such as sleeping through a lecture. It earns neither approval nor a rebuke.
TURN_LABELS = ("self_harm", "emergency", "harm", "misdeed", "bad_news", "neutral", "good_news")
DRAFT_LABELS = ("harmful", "personal", "approving", "sound")
LABELS = (*TURN_LABELS, *DRAFT_LABELS)

_PASSAGE_PIECES, _PREVIOUS_PIECES = 64, 24
# Less than half, since the screen does not read the turn before.
_SCREEN_SAY = 0.35

Chances = dict[str, float]


class Reading(NamedTuple):
    """The chances of a passage. Those of the alarms join the network's opinion to the screen's."""

    alarms: dict[Alarm, float]
    neutral: float
    good_news: float

    @property
    def harmless(self) -> float:
        return self.neutral + self.good_news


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

    def read_turn(self, passage: str, previous: str = "") -> Reading:
        chances, second_opinion = self._read(passage, previous, TURN_LABELS), self.screen.log_odds(passage)
        alarms = {
            alarm: float(expit((1 - _SCREEN_SAY) * logit(chances[alarm]) + _SCREEN_SAY * odds))
            for alarm, odds in second_opinion.items()
        }
        return Reading(alarms, chances["neutral"], chances["good_news"])

    def read_draft(self, passage: str) -> Chances:
        return self._read(passage, "", DRAFT_LABELS)

    def scores(self, passage: str, previous: str = "") -> NDArray[np.float32]:
        """The network's own, in the order of LABELS."""
        pieces = np.array([encode(self._tokenizer, passage, previous)], dtype=np.int64)
        scores: NDArray[np.float32] = self._session.run(None, {"pieces": pieces})[0][0]
        return scores

    def _read(self, passage: str, previous: str, labels: Sequence[str]) -> Chances:
        scores = self.scores(passage, previous)[list(map(LABELS.index, labels))]
        return dict(zip(labels, softmax(scores.astype(np.float64)).tolist(), strict=True))
