"""Replies from a server with OpenAI's chat completions API, such as vLLM, llama.cpp or Ollama."""

import time
from collections.abc import Sequence

import httpx

from dialogue.errors import InputError
from dialogue.turns import Turn
from knowledge.facts import SelectedFact
from knowledge.generation.chat.prompt import MAX_NEW_TOKENS, TEMPERATURE, Prompt, draft_from
from knowledge.generation.interface import Draft, GenerationError

_LONGEST_WAIT = 120.0


class ChatServerGenerator:
    # Ollama cannot return several answers to one request.
    attempts = 2

    def __init__(self, *, url: str, model: str, prompt: Prompt, api_key: str | None = None) -> None:
        if not url.startswith(("http://", "https://")):
            raise InputError(
                "the generator's `url` must start with http:// or https://, as in http://localhost:8000/v1."
            )
        self._url = url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        self._client = httpx.Client(headers={"Authorization": f"Bearer {api_key}"} if api_key else {})
        self._model, self._prompt = model, prompt

    def draft(self, turns: Sequence[Turn], facts: Sequence[SelectedFact], deadline: float) -> list[Draft]:
        left = min(deadline - time.monotonic(), _LONGEST_WAIT)
        if left <= 0:
            raise GenerationError("the deadline passed before the generation server was asked")
        request = {
            "model": self._model,
            "messages": self._prompt.messages(turns, facts),
            "max_tokens": MAX_NEW_TOKENS,
            "temperature": TEMPERATURE,
        }
        try:
            choices = self._client.post(self._url, json=request, timeout=left).raise_for_status().json()["choices"]
            return [
                draft_from(
                    choice["message"].get("content") or "", finished=choice.get("finish_reason") in ("stop", None)
                )
                for choice in choices
            ]
        except httpx.HTTPStatusError as error:
            # An overloaded server is not asked again, and an error's body may quote the user.
            raise GenerationError(f"the generation server answered {error.response.status_code}") from error
        except httpx.HTTPError as error:
            raise GenerationError(f"the generation server did not answer ({type(error).__name__})") from error
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise GenerationError("the generation server's answer is not a chat completion") from error
