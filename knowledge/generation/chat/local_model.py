"""Replies from a Hugging Face chat model in this process."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import torch
from jinja2 import TemplateError
from transformers import AutoModelForCausalLM, AutoTokenizer

from dialogue.errors import InputError
from dialogue.turns import Turn
from knowledge.facts import SelectedFact
from knowledge.generation.batching import Batcher
from knowledge.generation.chat.prompt import (
    MAX_NEW_TOKENS,
    TEMPERATURE,
    Messages,
    Prompt,
    draft_from,
    without_system_role,
)
from knowledge.generation.interface import Draft

_LONGEST_WAIT = 120.0
# Rasa builds the next bot while the last one lives, and two copies of a large model may not fit.
_LOADED: "WeakValueDictionary[tuple[str, torch.device], Any]" = WeakValueDictionary()


class _Request(NamedTuple):
    prompt: str
    deadline: float


def precision_on(device: torch.device) -> torch.dtype:
    """A GPU from before Ampere only emulates bfloat16, which is several times slower than its float16."""
    if device.type != "cuda":
        return torch.float32
    with torch.cuda.device(device):
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16


class ChatModelGenerator:
    """Conversations that arrive while the model is busy are answered together in its next batch."""

    attempts = 1

    def __init__(self, name: str, *, prompt: Prompt, device: str | None = None, system_message: bool = True) -> None:
        chosen = torch.device(device or ("cuda" if torch.cuda.is_available() else "cpu"))
        on_gpu = chosen.type == "cuda"
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(name, padding_side="left")
            if (model := _LOADED.get((name, chosen))) is None:
                model = AutoModelForCausalLM.from_pretrained(name, dtype=precision_on(chosen))
        except (OSError, ValueError) as error:
            raise InputError(f"cannot load the chat model {name}: {error}") from error
        if not self._tokenizer.chat_template:
            raise InputError(f"{name} has no chat template. Choose an instruction-tuned model.")
        self.model = _LOADED[name, chosen] = model.to(chosen).eval()
        self._tokenizer.pad_token = self._tokenizer.pad_token or self._tokenizer.eos_token
        ends = self.model.generation_config.eos_token_id
        self._ends = {self._tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])} - {None}
        # On a GPU, more drafts cost almost nothing.
        self._drafts = 4 if on_gpu else 1
        self._prompt = prompt
        self._system_role = system_message and self._keeps_a_system_message()
        self.batcher = Batcher(self._generate)

    def draft(self, turns: Sequence[Turn], facts: Sequence[SelectedFact], deadline: float) -> list[Draft]:
        messages = self._prompt.messages(turns, facts)
        text = self._rendered(messages if self._system_role else without_system_role(messages))
        return self.batcher(_Request(text, deadline))

    def _rendered(self, messages: Messages) -> str:
        # A model that thinks first would use up its tokens. Other templates ignore the flag.
        return self._tokenizer.apply_chat_template(
            messages, tokenize=False, add_generation_prompt=True, enable_thinking=False
        )

    def _keeps_a_system_message(self) -> bool:
        """Gemma 2's template refuses one, and llm-jp's puts its own in its place."""
        try:
            return "規則-1" in self._rendered(
                [{"role": "system", "content": "規則-1"}, {"role": "user", "content": "a"}]
            )
        except TemplateError:
            return False

    @torch.inference_mode()
    def _generate(self, requests: list[_Request]) -> list[list[Draft]]:
        prompts = [request.prompt for request in requests]
        batch = self._tokenizer(prompts, padding=True, add_special_tokens=False, return_tensors="pt").to(
            self.model.device
        )
        output = self.model.generate(
            input_ids=batch.input_ids,
            attention_mask=batch.attention_mask,
            do_sample=True,
            temperature=TEMPERATURE,
            top_p=0.9,
            num_return_sequences=self._drafts,
            max_new_tokens=MAX_NEW_TOKENS,
            max_time=min(max(request.deadline for request in requests) - time.monotonic(), _LONGEST_WAIT),
            eos_token_id=sorted(self._ends),
            pad_token_id=self._tokenizer.pad_token_id,
        )
        drafts = [
            draft_from(self._tokenizer.decode(ids, skip_special_tokens=True), finished=not self._ends.isdisjoint(ids))
            for ids in output[:, batch.input_ids.shape[1] :].tolist()
        ]
        return [drafts[first : first + self._drafts] for first in range(0, len(drafts), self._drafts)]
