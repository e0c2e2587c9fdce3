"""The built-in generator's network at work: drawing replies, and reading given ones."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from dialogue.turns import Turn
from knowledge.facts import SelectedFact
from knowledge.generation.builtin.engine import Engine, OnnxEngine
from knowledge.generation.builtin.files import read_description
from knowledge.generation.builtin.inputs import TURN_TOKENS, Context, stacked
from knowledge.generation.builtin.likelihoods import Reading, follow
from knowledge.generation.builtin.offers import Offerer, Offers
from knowledge.generation.builtin.ranker_features import reply_features
from knowledge.generation.builtin.relevance import openings_for, relevance_features
from knowledge.generation.builtin.sampling import sample
from knowledge.generation.builtin.tokens import detokenise, halves_of, tokenise, tokens_of
from knowledge.vectors import Vectors

DRAWS = 20
_TURN_CHARACTERS = 200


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
        self._offerer = Offerer(self._lexicon.vectors)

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

    def offers(self, context: Context) -> Offers:
        return self._offerer.offers(context.history, context.selected)

    def readings(
        self, contexts: Sequence[Context], memory: Sequence[Any], texts: Sequence[Sequence[str]]
    ) -> list[dict[str, Reading]]:
        # The end is left out, since a reaction cut from a longer draft was never meant to end there.
        rows = [[c.reply_rows(tokens_of(text))[:-1] for text in each] for c, each in zip(contexts, texts, strict=True)]
        found = follow(self._engine, memory, rows)
        return [dict(zip(*pair, strict=True)) for pair in zip(texts, found, strict=True)]

    def features(
        self,
        contexts: Sequence[Context],
        memory: Sequence[Any],
        texts: Sequence[Sequence[str]],
        offers: Sequence[Offers],
        stock: Sequence[str],
    ) -> list[Vectors]:
        """A row for each text. The network does not read an offered follow-up, which it could not have written."""
        written = [
            [halves_of(text)[0] if halves_of(text)[1] in offered else text for text in each]
            for each, offered in zip(texts, offers, strict=True)
        ]
        wanted = [
            list(dict.fromkeys([*w, *openings_for(c, o)])) for w, c, o in zip(written, contexts, offers, strict=True)
        ]
        features, vectors = [], self._lexicon.vectors
        for n, readings in enumerate(self.readings(contexts, memory, wanted)):
            given = [readings[text] for text in written[n]]
            columns = (
                reply_features(contexts[n], list(map(tokens_of, texts[n])), given, vectors, stock),
                relevance_features(contexts[n], texts[n], offers[n], readings, vectors),
            )
            features.append(np.hstack(columns))
        return features
