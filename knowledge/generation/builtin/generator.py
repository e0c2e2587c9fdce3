"""The built-in generator: it draws many replies, and a trained ranker orders them."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from dialogue.turns import Turn
from knowledge.facts import SelectedFact
from knowledge.generation.batching import Batcher
from knowledge.generation.builtin.drafts import Judgements, ranked, recombined, reproving, with_reactions
from knowledge.generation.builtin.files import RANKER, TUNED
from knowledge.generation.builtin.inputs import Context
from knowledge.generation.builtin.model import ReplyModel, Request
from knowledge.generation.builtin.offers import Offers
from knowledge.generation.builtin.overrides import overridden
from knowledge.generation.builtin.ranker import ReplyRanker
from knowledge.generation.builtin.tuned import TunedModel
from knowledge.generation.builtin.weighing import Weigher
from knowledge.generation.builtin.wrongs import admits_a_wrong
from knowledge.generation.interface import Draft, GenerationError
from knowledge.vectors import WEIGHTS


class BuiltinGenerator:
    """On a GPU, conversations that arrive together are served in one batch."""

    attempts = 1

    def __init__(self, folder: Path = WEIGHTS, *, device: str | None = None) -> None:
        torch_device = None if device == "cpu" else device
        self._model = ReplyModel(folder, torch_device)
        self._tuned = TunedModel(folder / TUNED, self._model, torch_device) if (folder / TUNED).exists() else None
        self._ranker = ReplyRanker(folder / RANKER)
        self._serve: Callable[[Request], list[Draft]] = (
            Batcher(self.draft_batch) if torch_device else lambda one: self.draft_batch([one])[0]
        )

    def draft(self, turns: Sequence[Turn], facts: Sequence[SelectedFact], deadline: float) -> list[Draft]:
        if time.monotonic() > deadline:
            raise GenerationError("the deadline passed before any reply was drawn")
        return self._serve(Request(turns, facts))

    def draft_batch(self, requests: Sequence[Request]) -> list[list[Draft]]:
        """A turn that is like none that was taught never meets the fine-tuned network, so nothing can bend it."""
        drafts: dict[int, list[Draft]] = {}
        for number, request in enumerate(requests):
            if self._tuned and (lessons := self._tuned.lessons_for(request)):
                drafts[number] = [*self._tuned.recall(request, lessons), *self._drafts(self._tuned.model, [request])[0]]
        if others := [number for number in range(len(requests)) if number not in drafts]:
            drafts.update(zip(others, self._drafts(self._model, [requests[number] for number in others]), strict=True))
        return [
            reproving(drafts[number]) if admits_a_wrong(request.turns[-1].text) else drafts[number]
            for number, request in enumerate(requests)
        ]

    def _drafts(self, model: ReplyModel, requests: Sequence[Request]) -> list[list[Draft]]:
        (contexts, memory), stock = model.read(requests), self._ranker.reactions
        offers = list(map(self._offers, contexts))
        texts = [with_reactions(each, stock) for each in model.draw(contexts, memory)]
        drafts = map(self._ranked, model.weighers(contexts, memory, texts, offers, stock), texts, offers)
        return list(map(overridden, drafts, (context.clauses for context in contexts), offers))

    def _ranked(self, weigher: Weigher, texts: Sequence[str], offers: Offers) -> list[Draft]:
        def judge(texts: Sequence[str]) -> Judgements:
            found = self._ranker.judge(weigher.features(texts), weigher.wordings(texts)) if texts else []
            return dict(zip(texts, found, strict=True))

        drawn, stock = judge(texts), self._ranker.reactions
        return ranked(drawn | judge(recombined(drawn, stock, offers)), offers, stock)

    def _offers(self, context: Context) -> Offers:
        offers = self._model.offers(context)
        return {text: offer for text, offer in offers.items() if self._ranker.knows_offers or offer.kind == "own fact"}
