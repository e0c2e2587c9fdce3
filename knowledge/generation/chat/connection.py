"""Requests to a chat server, each with one deadline for the whole exchange."""

import asyncio
import concurrent.futures
import ipaddress
import logging
import re
import threading
import time
import weakref
from collections.abc import Mapping
from typing import Any

import httpx
import openai

from dialogue.errors import InputError
from knowledge.generation.chat.prompt import Messages
from knowledge.generation.interface import GenerationError

# Under `rasa run --debug` it would log each request, users' words included.
logging.getLogger("openai._base_client").setLevel(logging.INFO)

_LONGEST_REASON = 400
_QUOTABLE = re.compile(r"(?P<foreign>(?:\\+u[0-9a-fA-F]{4}|[^ -~])+)|[A-Za-z0-9]+")


class TooSlowError(GenerationError):
    pass


class RefusalError(GenerationError):
    def __init__(self, status: int, reason: str) -> None:
        super().__init__(f"the generation server answered {status}: {reason or 'it gave no reason'}")
        self.status, self.reason = status, reason


class Connection:
    """A socket's timeout starts again with each byte, so requests run on an event loop, where they can be cancelled."""

    def __init__(self, url: str, model: str, api_key: str | None) -> None:
        # With a transport of its own, httpx ignores HTTP_PROXY.
        transport = httpx.AsyncHTTPTransport() if _is_this_machine(_host_of(url)) else None
        client = openai.AsyncOpenAI(
            base_url=url.rstrip("/").removesuffix("/chat/completions"),
            api_key=api_key or "none",
            max_retries=0,
            timeout=None,
            http_client=httpx.AsyncClient(transport=transport),
        )
        # The client would send what the environment holds for OpenAI to any server.
        unsent = ["OpenAI-Organization", "OpenAI-Project", *([] if api_key else ["Authorization"])]
        self._headers = dict.fromkeys(unsent, openai.Omit())
        self._completions, self._model, self._secret = client.chat.completions, model, api_key or ""
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=_serve, args=(self._loop, client), name="gyokan-requests", daemon=True).start()
        weakref.finalize(self, self._loop.call_soon_threadsafe, self._loop.stop).atexit = False

    def complete(self, messages: Messages, fields: Mapping[str, Any], deadline: float) -> Any:
        """The answer's JSON, or None if it has none. `deadline` is a reading of `time.monotonic`."""
        if (left := deadline - time.monotonic()) <= 0:
            raise GenerationError("the deadline passed before the generation server was asked")
        request: Any = self._completions.with_raw_response.create(
            model=self._model,
            messages=messages,  # type: ignore[arg-type]
            extra_body=fields,
            extra_headers=self._headers,
        )
        answer = asyncio.run_coroutine_threadsafe(request, self._loop)
        try:
            return answer.result(left).http_response.json()
        except concurrent.futures.TimeoutError as error:
            raise TooSlowError("the generation server had not answered by the deadline") from error
        except openai.APIStatusError as error:
            private = [self._secret, *(message["content"] for message in messages if message["role"] != "system")]
            # Not chained, since the client's own message may quote the user.
            raise RefusalError(error.status_code, _reason(error.body, " ".join(private))) from None
        except openai.APIError as error:
            cause = type(error.__cause__ or error).__name__
            raise GenerationError(f"the generation server did not answer ({cause})") from error
        except ValueError:
            return None
        finally:
            answer.cancel()


def _serve(loop: asyncio.AbstractEventLoop, client: openai.AsyncOpenAI) -> None:
    loop.run_forever()
    loop.run_until_complete(client.close())
    loop.close()


def _host_of(url: str) -> str:
    try:
        parsed = httpx.URL(url)
    except httpx.InvalidURL:
        parsed = httpx.URL()
    if parsed.scheme not in ("http", "https") or not parsed.host:
        raise InputError("the generator's `url` must start with http:// or https://, as in http://localhost:8000/v1.")
    return parsed.host


def _is_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _reason(body: object, private: str) -> str:
    """The server's message, less all Japanese and each word of the conversation or the key that it quotes."""
    if isinstance(body, dict):
        body = body.get("message") or body.get("detail") or ""
    text = " ".join(str(body or "")[:_LONGEST_REASON].split())
    return _QUOTABLE.sub(lambda part: "…" if part["foreign"] or part[0] in private else part[0], text)
