"""Choosing a reply generator, from the options that endpoints.yml and Python share."""

import os
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

from gyokan.options import require
from knowledge.generation.interface import Generator


@dataclass(frozen=True)
class GeneratorOptions:
    type: Literal["builtin", "transformers", "openai"] = "builtin"
    model: str | None = None
    device: str | None = None
    url: str | None = None
    api_key: str | None = field(default=None, repr=False)
    request: dict[str, Any] | None = field(default=None, repr=False)
    prompt: str | None = None
    system_message: bool = True
    concurrency: int | None = None

    def __post_init__(self) -> None:
        require(self.type == "builtin" or bool(self.model), f"a generator of type `{self.type}` needs `model`.")
        require(
            self.type != "openai" or bool(self.url), "a generator of type `openai` needs `url`. There is no default."
        )
        require(self.type == "openai" or not self.url, "a generator with `url` needs `type: openai`.")
        require(
            self.type != "builtin" or not self.model, "a generator with `model` needs `type: transformers` or `openai`."
        )
        require(self.type == "openai" or not self.request, "a generator with `request` needs `type: openai`.")
        for name in ("model", "messages", "stream"):
            require(name not in (self.request or {}), f"`request` cannot set `{name}`, which gyokan chooses.")
        require((self.api_key or "").isascii(), "`api_key` must be ASCII. Does it hold a full-width character?")
        require(self.concurrency is None or self.concurrency > 0, "`concurrency` must be at least 1.")

    def workers(self) -> int:
        """How many replies may be in the making at once."""
        if self.type != "builtin":
            return self.concurrency or 8
        # A GPU takes them as one batch. On a CPU each takes a core, and Rasa needs one too.
        on_cpu = self.device in (None, "cpu")
        return self.concurrency or (min(max((os.cpu_count() or 1) - 1, 1), 4) if on_cpu else 32)

    def build(self) -> Generator:
        """Each is imported only if chosen, since they are slow to import."""
        if self.type == "builtin":
            return _shipped_generator(self.device)
        from knowledge.generation.chat.prompt import Prompt

        prompt = Prompt.read(Path(self.prompt)) if self.prompt else Prompt.read()
        if self.type == "transformers":
            from knowledge.generation.chat.local_model import ChatModelGenerator

            return ChatModelGenerator(
                str(self.model), prompt=prompt, device=self.device, system_message=self.system_message
            )
        from knowledge.generation.chat.server import ChatServerGenerator

        server = ChatServerGenerator(
            url=str(self.url),
            model=str(self.model),
            api_key=self.api_key,
            prompt=prompt,
            request=self.request,
            system_message=self.system_message,
        )
        server.warm_up()
        return server


@cache
def _shipped_generator(device: str | None) -> Generator:
    """One for the process, since Rasa builds a new NLG whenever a model is replaced."""
    from knowledge.generation.builtin.generator import BuiltinGenerator

    return BuiltinGenerator(device=device)
