"""The built-in generator's network at work: drawing replies, and reading given ones."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from dialogue.turns import Turn
from knowledge.facts import SelectedFact
from knowledge.generation.builtin.engine import Engine, OnnxEngine
from knowledge.generation.builtin.files import read_description
from knowledge.generation.builtin.inputs import TURN_TOKENS, Context, stacked
from knowledge.generation.builtin.likelihoods import Reading, follow
from knowledge.generation.builtin.offers import Offerer, Offers
from knowledge.generation.builtin.relevance import openings_for
from knowledge.generation.builtin.sampling import sample
from knowledge.generation.builtin.tokens import detokenise, halves_of, tokenise
from knowledge.generation.builtin.weighing import Weigher

DRAWS = 10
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
        return self._offerer.offers(context)

    def readings(
        self, contexts: Sequence[Context], memory: Sequence[Any], texts: Sequence[Sequence[str]]
    ) -> list[dict[str, Reading]]:
        rows = [list(map(c.draft_rows, each)) for c, each in zip(contexts, texts, strict=True)]
        found = follow(self._engine, memory, rows)
        return [dict(zip(*pair, strict=True)) for pair in zip(texts, found, strict=True)]

    def weighers(
        self,
        contexts: Sequence[Context],
        memory: Sequence[Any],
        texts: Sequence[Sequence[str]],
        offers: Sequence[Offers],
        stock: Sequence[str],
    ) -> list[Weigher]:
        """Each can weigh any pairing of the sentences in its `texts` and offers. The network reads no offer."""
        wanted = []
        for context, each, offered in zip(contexts, texts, offers, strict=True):
            written = (halves_of(text)[0] if halves_of(text)[1] in offered else text for text in each)
            wanted.append(list(dict.fromkeys([*written, *openings_for(context, offered)])))
        given = zip(contexts, offers, self.readings(contexts, memory, wanted), strict=True)
        return [Weigher(*each, self._lexicon.vectors, stock) for each in given]
