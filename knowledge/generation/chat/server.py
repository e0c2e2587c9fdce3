"""Replies from a server with OpenAI's chat completions API, such as vLLM, llama.cpp or Ollama."""

import logging
import threading
import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from dialogue.turns import Turn
from knowledge.facts import SelectedFact
from knowledge.generation.chat.connection import Connection, RefusalError, TooSlowError
from knowledge.generation.chat.dialect import Dialect
from knowledge.generation.chat.prompt import Messages, Prompt, draft_from, without_system_role
from knowledge.generation.interface import Draft, GenerationError

logger = logging.getLogger(__name__)

_LONGEST_WAIT = 120.0
_LONGEST_LOAD = 600.0
# Tokenizers give Japanese a token for every 3 to 7 bytes.
_MOST_BYTES_A_TOKEN = 10


class _Answer(NamedTuple):
    """`prompt_tokens` is the length of the prompt as the model saw it, or 0 if the server does not say."""

    drafts: list[Draft]
    ran_out: bool
    prompt_tokens: int


class ChatServerGenerator:
    # Ollama cannot return several answers to one request.
    attempts = 2

    def __init__(
        self,
        *,
        url: str,
        model: str,
        prompt: Prompt,
        api_key: str | None = None,
        request: Mapping[str, Any] | None = None,
        system_message: bool = True,
    ) -> None:
        self._connection = Connection(url, model, api_key)
        self._dialect = Dialect(own=request or {}, system_role=system_message)
        self._prompt = prompt
        self._warming = threading.Lock()

    def draft(self, turns: Sequence[Turn], facts: Sequence[SelectedFact], deadline: float) -> list[Draft]:
        try:
            drafts = self._ask(self._prompt.messages(turns, facts), min(deadline, time.monotonic() + _LONGEST_WAIT))
        except TooSlowError:
            # Ollama unloads an idle model, and gives up loading it when the client hangs up.
            self.warm_up()
            raise
        if all(draft.fault or not draft.text for draft in drafts):
            logger.warning(
                "The generation server's answer was empty or cut off. Is `max_tokens` too low for its model?"
            )
        return drafts

    def warm_up(self) -> threading.Thread | None:
        """Ask once in the background, waiting as long as a model takes to load. None if that is under way already."""
        if not self._warming.acquire(blocking=False):
            return None
        thread = threading.Thread(target=self._greet, name="gyokan-warm-up", daemon=True)
        thread.start()
        return thread

    def _greet(self) -> None:
        try:
            self._ask(self._prompt.messages([Turn("user", "こんにちは")], []), time.monotonic() + _LONGEST_LOAD)
        except GenerationError as error:
            logger.warning("While warming up, %s", error)
        finally:
            self._warming.release()

    def _ask(self, messages: Messages, deadline: float) -> list[Draft]:
        """Asks again as long as the answer teaches something new about the server, which it can do only a few times."""
        dialect = self._dialect
        while True:
            sent = messages if dialect.system_role else without_system_role(messages)
            try:
                answer = _read(self._connection.complete(sent, dialect.fields(), deadline))
            except RefusalError as refusal:
                if (better := dialect.after_refusal(refusal.status, refusal.reason)) == dialect:
                    raise
            else:
                least = sum(len(message["content"].encode()) for message in sent) // _MOST_BYTES_A_TOKEN
                if dialect.system_role and 0 < answer.prompt_tokens < least:
                    # The chat template has put its own system message in the place of ours, as llm-jp's does.
                    better = dialect.without_system_role()
                elif not answer.ran_out or any(draft.text for draft in answer.drafts):
                    return answer.drafts
                elif (better := dialect.without_thinking()) == dialect:
                    raise GenerationError(
                        "the model used all its tokens before it answered, as one that thinks does. Under the "
                        "generator's `request`, turn its thinking off or raise `max_tokens`."
                    )
            logger.info("Asking the generation server again, with %s.", better)
            self._dialect = dialect = better


def _read(answer: Any) -> _Answer:
    try:
        texts = [choice["message"].get("content") or "" for choice in answer["choices"]]
        ends = [choice.get("finish_reason") or "stop" for choice in answer["choices"]]
        drafts = [draft_from(text, finished=end == "stop") for text, end in zip(texts, ends, strict=True)]
        return _Answer(drafts, "length" in ends, int((answer.get("usage") or {}).get("prompt_tokens") or 0))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise GenerationError("the generation server's answer is not a chat completion") from error
