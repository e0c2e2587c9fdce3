"""Replies, from their options."""

import math
import time
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from numbers import Integral
from pathlib import Path
from typing import Any

from dialogue.safety.responses import NAMES
from dialogue.storage.build_cache import user_cache
from dialogue.turns import Turn
from gyokan.bundle import Bundle, ReplyOptions
from gyokan.completer import Completer
from gyokan.conversation import Conversation, batch_of, turns_of
from gyokan.generators import GeneratorOptions
from gyokan.options import checked_arguments, checked_options, require
from knowledge.facts import SelectedFact
from knowledge.generation.interface import Generator
from knowledge.responder import Reply, merge_turns
from knowledge.retrieval.prototypes import TURN_WEIGHTS
from knowledge.selection.selector import DEFAULT_TOP, METHODS, Method
from knowledge.sources.listing import STARTER

_OWNER = "gyokan.Responder"


class Responder:
    """Replies to a conversation's last turn. One instance can serve many threads and conversations.

    `generator` holds the options of endpoints.yml, or is a generator of your own. `responses` reword the safety
    gate's. With `completer=False`, turns are used as they were typed.
    """

    def __init__(
        self,
        *,
        facts: object = STARTER,
        dialogues: object = STARTER,
        tables: object = None,
        bot_name: str | None = None,
        bot_description: str | None = None,
        top_facts: int = DEFAULT_TOP,
        selection_model: str | Path | None = None,
        generator_model: str | Path | None = None,
        fine_tune_generator: bool = False,
        self_harm_response: bool = True,
        emergency_response: bool = True,
        harm_response: bool = True,
        safety_phrases: Mapping[str, list[str]] | None = None,
        responses: Mapping[str, str] | None = None,
        generator: Mapping[str, Any] | Generator | None = None,
        completer: Completer | bool = True,
    ) -> None:
        options = checked_arguments(ReplyOptions, locals(), owner=_OWNER)
        for name, text in (responses or {}).items():
            require(name in NAMES, f"The keys of `responses` are {', '.join(NAMES)}.")
            require(isinstance(text, str) and bool(text.strip()), f"`responses` must give text for `{name}`.")
        require(
            generator is None or isinstance(generator, Mapping) or hasattr(generator, "draft"),
            '`generator` must be a dict, such as {"type": "openai", ...}, or have a method `draft`.',
        )
        named = generator if isinstance(generator, Mapping) else {}
        self._chosen = checked_options(GeneratorOptions, named, owner=f"{_OWNER}, generator")
        bundle = Bundle(options, options.build(user_cache()), device=self._chosen.device)
        if generator is None or isinstance(generator, Mapping):
            generator = (bundle.generator if self._chosen.type == "builtin" else None) or self._chosen.build()
        self.core = bundle.responder(generator, responses=responses)
        self._tables = bundle.base.tables
        self._completer = Completer() if completer is True else completer or None

    def reply(self, conversation: Conversation, *, timeout: float = math.inf) -> Reply:
        """Raises GenerationError if a generation server fails, or `timeout` seconds pass."""
        turns, deadline = turns_of(conversation), time.monotonic() + timeout
        verdict = self.core.gate.follow(turns)
        # The gate and the tables read turns as they were typed, so what they answer is not completed.
        answer = self._tables.answer(turns) if self._tables else None
        is_settled = self.core.gate.answers(verdict) or (answer and answer.is_found)
        return self.core.reply(turns if is_settled else self._completed(turns), deadline, verdict, turns)

    def reply_batch(self, conversations: Iterable[Conversation]) -> list[Reply]:
        """As many are answered at once as the generator's `concurrency` allows."""
        with ThreadPoolExecutor(self._chosen.workers()) as workers:
            return list(workers.map(self.reply, batch_of(conversations)))

    def facts(
        self, conversation: Conversation, *, top: int = DEFAULT_TOP, method: Method = "ranked"
    ) -> list[SelectedFact]:
        """The facts that a reply could draw on, best first."""
        require(isinstance(top, Integral) and top > 0, "`top` must be a whole number, at least 1.")
        require(method in METHODS, f"`method` must be one of {', '.join(METHODS)}.")
        turns = merge_turns(self._completed(turns_of(conversation)))
        return self.core.selector.select([turn.text for turn in turns], top, method).facts

    def _completed(self, turns: list[Turn]) -> list[Turn]:
        return self._completer.core.completed(turns, last=len(TURN_WEIGHTS)) if self._completer else turns
