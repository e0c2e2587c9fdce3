"""The shipped generator's recipe: all chats, listeners' replies with facts, model-written ones, then judgements."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, partial
from itertools import chain, cycle
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from dialogue.morphology import split_words
from dialogue.safety.claims import sentences_of
from dialogue.safety.wordlist import shipped_list
from knowledge.facts import SelectedFact
from knowledge.generation.builtin.inputs import TURN_TOKENS, Lexicon
from knowledge.generation.builtin.layers import Shape
from knowledge.generation.builtin.network import GeneratorNetwork
from knowledge.generation.builtin.tokens import NUMBER, PERSON, Token, tokenise
from knowledge.selection.selector import FactSelector
from knowledge.sources.listing import STARTER
from knowledge.vectors import WordVectors
from training.corpora.chats import chats_in
from training.corpora.folder import CorpusFolder
from training.corpora.judged_drafts import JudgedDrafts, judged_drafts
from training.corpora.written_replies import (
    REFLECTIONS,
    Exchange,
    exchanges_with_corpus,
    free_exchanges,
    starter_exchanges,
)
from training.fact_ranker import build_selector
from training.generator.grounding import facts_for
from training.generator.listeners import listener_part
from training.generator.loss import Example, batches_of, loss_of
from training.generator.preference import Contrast
from training.generator.warm_start import warm_started
from training.keeping import Kept, kept
from training.loop import Stage, best_device, run_stage

# An exchange with the facts selected for it, in one or more ways.
Grounded = tuple[Exchange, list[list[SelectedFact]]]

_LEXICON_SIZE = 7000
_WRITTEN_COUNTS_AS = 12
_CHATS_PER_EPOCH = 170_000
_LISTENERS = 30_000
_JUDGED_TURNS = 16
_EMPTY_REACTIONS = ("そうなんですね", "そうですね", "そうですよね", "いいですね", "ですよね")


class GeneratorRecipe:
    def __init__(self, corpora: CorpusFolder, *, weights: Path, warm_start: str | None = None) -> None:
        self._corpora = corpora
        self._weights = weights
        self._work = corpora.work / "generator"
        self._work.mkdir(parents=True, exist_ok=True)
        self._tokens = cache(self._tokenise)
        self._shared_tokens: dict[Token, Token] = {}
        self.lexicon = Lexicon(self._kept("lexicon", self._choose_lexicon), WordVectors(weights))
        torch.manual_seed(0)
        self.network = warm_started(warm_start, self.lexicon) if warm_start else GeneratorNetwork(Shape(), self.lexicon)

    def run(self, stage: Stage[Any], loss: Callable[..., torch.Tensor] = loss_of) -> None:
        for module in self.network.to(best_device()).modules():
            if isinstance(module, torch.nn.Dropout):
                # What is seen only once cannot be overfitted.
                module.p = 0.1 if stage.epochs > 1 else 0.0
        run_stage(stage, network=self.network, loss_of=partial(loss, self.network, self.lexicon), work=self._work)

    def draw_chats(self, rng: random.Random) -> list[list[Example]]:
        """Replies of every kind, for the language. Those with a listener's part count double."""
        exchanges = [*self._chat_exchanges, *self._listener_exchanges]
        drawn = rng.sample(exchanges, min(_CHATS_PER_EPOCH, len(exchanges)))
        return self._batches([(exchange[-rng.choice((2, 2, 3)) :], [[]]) for exchange in drawn], rng)

    def draw_listeners(self, rng: random.Random) -> list[list[Example]]:
        return self._batches([*self._grounded_listeners, *self._grounded_written], rng)

    def draw_written(self, rng: random.Random) -> list[list[Example]]:
        written = [pair for pair in self._grounded_written if "AI" not in pair[0][-1] or rng.random() < 0.4]
        listeners = self._grounded_listeners
        return self._batches([*_varied(written, rng), *rng.sample(listeners, len(listeners) // 20)], rng)

    def draw_reflections(self, rng: random.Random) -> list[list[Example]]:
        """Some stock reactions stay, for the turns that the network cannot put in its own words."""
        stock = [
            pair
            for pair in self._grounded_written
            if rng.random() < (0.1 if pair[0][-1].startswith(_EMPTY_REACTIONS) else 0.33)
        ]
        return self._batches(_varied([*self._grounded_reflections, *stock], rng), rng)

    def draw_judged(self, rng: random.Random) -> list[list[Example | Contrast]]:
        """For `preference_loss`: the judged drafts of a few turns, with a batch of written replies."""
        contrasts = [
            Contrast(
                [self._tokens(text) for text in history],
                rng.choice(fact_lists),
                [self._tokens(draft) for draft in acceptable],
                list(acceptable.values()),
                [min(len(sentences_of(draft)), 2) for draft in acceptable],
            )
            for (history, acceptable, _), (_, fact_lists) in rng.sample(self._judged, len(self._judged))
        ]
        groups = (contrasts[first : first + _JUDGED_TURNS] for first in range(0, len(contrasts), _JUDGED_TURNS))
        return [[*group, *written] for group, written in zip(groups, cycle(self.draw_reflections(rng)))]

    def _batches(self, grounded: Iterable[Grounded], rng: random.Random) -> list[list[Example]]:
        examples = []
        for (*history, reply), fact_lists in grounded:
            turns = [self._tokens(text) for text in history[-len(TURN_TOKENS) :]]
            examples.append(Example(turns, rng.choice(fact_lists), self._tokens(reply)))
        return batches_of(examples, rng)

    def _tokenise(self, text: str) -> list[Token]:
        return [self._shared_tokens.setdefault(token, token) for token in tokenise(text)]

    @cached_property
    def _pair_chats(self) -> dict[str, list[str]]:
        return chats_in(self._corpora, "real-persona-chat")

    @cached_property
    def _chat_exchanges(self) -> list[Exchange]:
        chats = chain(self._pair_chats.values(), chats_in(self._corpora, "multi-party-chat").values())
        exchanges = (tuple(chat[max(end - 4, 0) : end]) for chat in chats for end in range(2, len(chat) + 1))
        return [e for e in exchanges if e[-2] and 4 < len(e[-1]) < 55 and not set(e[-1]) & set("<＊@")]

    @cached_property
    def _listener_exchanges(self) -> list[Exchange]:
        return [(*e[:-1], part) for e in self._chat_exchanges if len(part := listener_part(e[-1])) > 9]

    @cached_property
    def _other_written(self) -> list[Exchange]:
        return [*free_exchanges(), *exchanges_with_corpus(self._pair_chats)]

    @cached_property
    def _reflections(self) -> list[Exchange]:
        return [*free_exchanges(REFLECTIONS), *exchanges_with_corpus(self._pair_chats, REFLECTIONS)]

    @cached_property
    def _grounded_listeners(self) -> list[Grounded]:
        def ground() -> list[Grounded]:
            # A question is what carries a conversation on, so those come first.
            ordered = sorted(self._listener_exchanges, key=lambda e: (not e[-1].endswith("?"), -len(e[-1])))
            return [
                (exchange, [self._select(exchange, by_response=number % 2 == 0)])
                for number, exchange in enumerate(tqdm(ordered[:_LISTENERS], desc="Selecting facts"))
            ]

        return self._kept("listeners", ground)

    @cached_property
    def _grounded_written(self) -> list[Grounded]:
        def ground() -> list[Grounded]:
            # A starter exchange would find its own facts in the starter index.
            starter = [(exchange, [facts_for(exchange, self._selectors[0])]) for exchange in starter_exchanges()]
            return [*starter, *self._ground(self._other_written)]

        return self._kept("written", ground)

    @cached_property
    def _grounded_reflections(self) -> list[Grounded]:
        return self._kept("reflections", lambda: self._ground(self._reflections))

    @cached_property
    def _judged(self) -> list[tuple[JudgedDrafts, Grounded]]:
        def ground() -> list[tuple[JudgedDrafts, Grounded]]:
            judged = [item for item in judged_drafts("generator", self._pair_chats) if any(item.acceptable.values())]
            return list(zip(judged, self._ground([(*item.history, "") for item in judged]), strict=True))

        return self._kept("judged", ground)

    def _ground(self, exchanges: Sequence[Exchange]) -> list[Grounded]:
        """As in use, from the full data and the starter. Facts found by the response teach it to trust any fact."""
        selectors = (
            self._selectors[0],
            build_selector(STARTER, starter_exchanges(), self._work / "starter", self._weights),
        )
        return [
            (e, [facts_for(e, selector) for selector in selectors]) for e in tqdm(exchanges, desc="Selecting facts")
        ]

    def _select(self, exchange: Exchange, *, by_response: bool) -> list[SelectedFact]:
        """As in the paper, the response takes the query's place in retrieval. Half are selected as in use."""
        return facts_for(exchange, self._selectors[by_response], by_response=by_response)

    @cached_property
    def _selectors(self) -> list[FactSelector]:
        conceptnet = self._corpora.find("conceptnet-ja")
        facts = [STARTER, conceptnet] if conceptnet else STARTER
        chats = list(self._pair_chats.values()) or starter_exchanges()
        return [
            build_selector(facts, chats, self._work / f"by-{name}", self._weights, by_response=name == "response")
            for name in ("query", "response")
        ]

    def _choose_lexicon(self) -> list[Token]:
        """No person's name, number or offensive word can be written, except by copying it."""
        counts: Counter[str] = Counter()
        tokens: dict[str, Token] = {}
        weighted: list[tuple[Sequence[Exchange], int]] = [
            (self._chat_exchanges[::4], 2),
            (self._listener_exchanges[::2], 2),
            ([*starter_exchanges(), *self._other_written, *self._reflections], _WRITTEN_COUNTS_AS),
        ]
        for exchanges, weight in weighted:
            for token in (
                t for exchange in exchanges for whole in self._tokens(exchange[-1]) for t in (whole, *whole.parts)
            ):
                counts[token.text] += weight
                tokens.setdefault(token.text, token._replace(parts=()))
        common = (tokens[text] for text, _ in counts.most_common())
        offensive = shipped_list("offensive")
        fit = (t for t in common if t.kind not in (PERSON, NUMBER) and not offensive.found_in(split_words(t.text)))
        return list(fit)[:_LEXICON_SIZE]

    def _kept(self, name: str, make: Callable[[], Kept]) -> Kept:
        return kept(self._work / f"{name}.pickle", make)


def _varied(grounded: Sequence[Grounded], rng: random.Random) -> list[Grounded]:
    """What came before small talk is often about something else, and often there is little of it."""

    def vary(exchange: Exchange) -> Exchange:
        if len(exchange) == 2:
            return (*rng.choice(grounded)[0][-2:], *exchange) if rng.random() < 0.4 else exchange
        return exchange[-3:] if rng.random() < 0.5 else exchange

    return [(vary(exchange), facts) for exchange, facts in grounded]
