"""What a chat server accepts, learnt from its refusals."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from knowledge.generation.chat.prompt import MAX_NEW_TOKENS, TEMPERATURE

_USUAL = {"max_tokens": MAX_NEW_TOKENS, "temperature": TEMPERATURE}
# OpenAI's reasoning models count their thoughts against the limit.
_REASONING = {"max_completion_tokens": 2048, "reasoning_effort": "low"}
# Ollama reads the first, and vLLM and llama.cpp the second.
_NO_THINKING = {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}
_NOT_TAKEN = re.compile(r"support|unrecogni|unknown|not permitted|not allowed|should be|invalid (?:think )?value", re.I)
_NO_SYSTEM_ROLE = re.compile(r"system (?:role|message|prompt)|role.{0,20}system|roles must alternate", re.I)


@dataclass(frozen=True)
class Dialect:
    """`own` are the builder's request fields. They are always sent as given, and one that is None is left out."""

    own: Mapping[str, Any] = field(default_factory=dict)
    system_role: bool = True
    refused: frozenset[str] = frozenset()
    thinks: bool = False

    def __str__(self) -> str:
        role = "a system" if self.system_role else "a user"
        return f"the prompt as {role} message, and the fields {', '.join(self.fields()) or 'left out'}"

    def fields(self) -> dict[str, Any]:
        ours = _USUAL | (_REASONING if "max_tokens" in self.refused else {}) | (_NO_THINKING if self.thinks else {})
        # A server may refuse to be given both limits.
        left_out = self.refused | ({"max_tokens"} if self.own.get("max_completion_tokens") else set())
        fields = {name: value for name, value in ours.items() if name not in left_out} | dict(self.own)
        return {name: value for name, value in fields.items() if value is not None}

    def after_refusal(self, status: int, reason: str) -> "Dialect":
        """Unchanged if the reason names nothing that gyokan chose. llama.cpp answers a template's error with 500."""
        if status in (400, 422, 500) and self.system_role and _NO_SYSTEM_ROLE.search(reason):
            return self.without_system_role()
        if status in (400, 422) and _NOT_TAKEN.search(reason):
            named = {name for name in self.fields() if name in reason and name not in self.own}
            return replace(self, refused=self.refused | named)
        return self

    def without_system_role(self) -> "Dialect":
        return replace(self, system_role=False)

    def without_thinking(self) -> "Dialect":
        return replace(self, thinks=True)
