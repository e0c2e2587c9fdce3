"""The built-in generator: it draws many replies, and a trained ranker orders them."""

import time
import zlib
from collections.abc import Sequence
from pathlib import Path

import torch

from dialogue.turns import Turn
from knowledge.facts import SelectedFact
from knowledge.generation.checkpoint import load_generator
from knowledge.generation.claims import sentences_of
from knowledge.generation.inputs import TURN_TOKENS, Context
from knowledge.generation.interface import Draft, GenerationError
from knowledge.generation.ranking import RANKER_FILE, reply_features
from knowledge.generation.sampling import Sampler
from knowledge.generation.tokens import Token, detokenise, tokenise
from knowledge.scorer import FeatureScorer
from knowledge.vectors import WEIGHTS, Vectors

_DRAWS = 20
_TURN_CHARACTERS = 200
# The ranker gives the chance that a draft is acceptable, which a bare reaction usually is. Among drafts that are
# likely enough, one that carries the talk on is worth some risk.
_LEAST_SCORE = 0.36
_SECOND_SENTENCE_BONUS = 0.27
_FACT_BONUS = 0.12


class ReplyModel:
    """The network without its ranker."""

    def __init__(self, folder: Path, device: str = "cpu") -> None:
        network, self._lexicon = load_generator(folder)
        self._sampler = Sampler(network.to(device), self._lexicon)

    def sample(self, turns: Sequence[Turn], facts: Sequence[SelectedFact]) -> list[str]:
        """The same history always gets the same replies."""
        seed = zlib.crc32(ascii([turn.text for turn in turns]).encode())
        replies = self._sampler.sample(Context(_history(turns), facts, self._lexicon), _DRAWS, seed)
        texts = list(map(detokenise, replies))
        # Where every question is doubtful, a reaction alone may still fit.
        return list(dict.fromkeys([*texts, *(sentences_of(text)[0] for text in texts if sentences_of(text))]))

    def features(self, turns: Sequence[Turn], facts: Sequence[SelectedFact], replies: Sequence[str]) -> Vectors:
        return reply_features(_history(turns), facts, list(map(tokenise, replies)), self._sampler, self._lexicon)


class BuiltinGenerator:
    attempts = 1

    def __init__(self, folder: Path = WEIGHTS, *, device: str = "cpu") -> None:
        self._model = ReplyModel(folder, device)
        self._ranker = FeatureScorer(folder / RANKER_FILE)

    def draft(self, turns: Sequence[Turn], facts: Sequence[SelectedFact], deadline: float) -> list[Draft]:
        # A network this small gains nothing from more threads, and Rasa needs the other cores.
        torch.set_num_threads(1)
        replies = self._model.sample(turns, facts)
        if time.monotonic() > deadline:
            raise GenerationError("the deadline passed while replies were being drawn")
        if not replies:
            return []
        terms, drafts = {selected.term for selected in facts}, []
        for reply, score in zip(
            replies, self._ranker(self._model.features(turns, facts, replies)).tolist(), strict=True
        ):
            grounded = any(token.text in terms for token in tokenise(reply))
            bonus = _FACT_BONUS * grounded + _SECOND_SENTENCE_BONUS * (len(sentences_of(reply)) > 1)
            drafts.append(Draft(reply, score + bonus, "ranked too low" if score < _LEAST_SCORE else None))
        return sorted(drafts, key=lambda draft: -draft.score)


def _history(turns: Sequence[Turn]) -> list[list[Token]]:
    return [tokenise(turn.text[-_TURN_CHARACTERS:]) for turn in turns[-len(TURN_TOKENS) :]]
