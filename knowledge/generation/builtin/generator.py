"""The built-in generator: it draws many replies, and a trained ranker orders them."""

import time
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from dialogue.turns import Turn
from knowledge.facts import SelectedFact
from knowledge.generation.batching import Batcher
from knowledge.generation.builtin.drafts import Chances, ranked, recombined, tokens_of, with_reactions
from knowledge.generation.builtin.engine import Engine, OnnxEngine
from knowledge.generation.builtin.files import RANKER, read_description
from knowledge.generation.builtin.inputs import TURN_TOKENS, Context, stacked
from knowledge.generation.builtin.likelihoods import follow
from knowledge.generation.builtin.ranker import ReplyRanker
from knowledge.generation.builtin.ranker_features import reply_features
from knowledge.generation.builtin.sampling import sample
from knowledge.generation.builtin.tokens import Token, detokenise, tokenise
from knowledge.generation.interface import Draft, GenerationError
from knowledge.vectors import WEIGHTS, Vectors

DRAWS = 20
_TURN_CHARACTERS = 200

Replies = list[list[Token]]


class Request(NamedTuple):
    turns: Sequence[Turn]
    facts: Sequence[SelectedFact]


class ReplyModel:
    """The network without its ranker. Every method takes a batch of conversations."""

    def __init__(self, folder: Path, device: str | None = None) -> None:
        """With no `device`, it runs in int8 on the CPU, and torch is never imported."""
        self._engine: Engine
        if device:
            from knowledge.generation.builtin.torch_engine import TorchEngine, load_network

            network, self._lexicon = load_network(folder)
            self._engine = TorchEngine(network, device)
        else:
            _, self._lexicon = read_description(folder)
            self._engine = OnnxEngine(folder, self._lexicon.vectors.table)

    def read(self, requests: Sequence[Request]) -> tuple[list[Context], Sequence[Any]]:
        contexts = [
            Context([tokenise(t.text[-_TURN_CHARACTERS:]) for t in turns[-len(TURN_TOKENS) :]], facts, self._lexicon)
            for turns, facts in requests
        ]
        return contexts, self._engine.read(*stacked(contexts))

    def draw(self, contexts: Sequence[Context], memory: Sequence[Any]) -> list[list[str]]:
        """The same input always gets the same replies."""
        seeds = [zlib.crc32(str(context.query).encode()) for context in contexts]
        drawn = sample(self._engine, memory, contexts, draws=DRAWS, seeds=seeds)
        return [list(dict.fromkeys(map(detokenise, replies))) for replies in drawn]

    def features(
        self, contexts: Sequence[Context], memory: Sequence[Any], replies: Sequence[Replies], stock: Sequence[str]
    ) -> list[Vectors]:
        # The end is left out, since a reaction cut from a longer draft was never meant to end there.
        rows = [[c.reply_rows(reply)[:-1] for reply in drawn] for c, drawn in zip(contexts, replies, strict=True)]
        readings = follow(self._engine, memory, rows)
        return [
            reply_features(*each, self._lexicon.vectors, stock)
            for each in zip(contexts, replies, readings, strict=True)
        ]


class BuiltinGenerator:
    """On a GPU, conversations that arrive together are served in one batch."""

    attempts = 1

    def __init__(self, folder: Path = WEIGHTS, *, device: str | None = None) -> None:
        self._model = ReplyModel(folder, None if device == "cpu" else device)
        self._ranker = ReplyRanker(folder / RANKER)
        self._serve: Callable[[Request], list[Draft]] = (
            Batcher(self.draft_batch) if device not in (None, "cpu") else lambda one: self.draft_batch([one])[0]
        )

    def draft(self, turns: Sequence[Turn], facts: Sequence[SelectedFact], deadline: float) -> list[Draft]:
        if time.monotonic() > deadline:
            raise GenerationError("the deadline passed before any reply was drawn")
        return self._serve(Request(turns, facts))

    def draft_batch(self, requests: Sequence[Request]) -> list[list[Draft]]:
        (contexts, memory), stock = self._model.read(requests), self._ranker.reactions
        drawn = self._chances(
            contexts, memory, [with_reactions(each, stock) for each in self._model.draw(contexts, memory)]
        )
        mixed = self._chances(contexts, memory, [recombined(each, stock) for each in drawn])
        return [
            ranked(first | second, context, stock)
            for first, second, context in zip(drawn, mixed, contexts, strict=True)
        ]

    def _chances(self, contexts: Sequence[Context], memory: Sequence[Any], texts: Sequence[list[str]]) -> list[Chances]:
        features = self._model.features(
            contexts, memory, [list(map(tokens_of, each)) for each in texts], self._ranker.reactions
        )
        return [
            dict(zip(each, self._ranker(rows).tolist(), strict=True)) if each else {}
            for each, rows in zip(texts, features, strict=True)
        ]
