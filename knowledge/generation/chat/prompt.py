"""The messages that a chat model is given, and the draft that is read from its answer."""

import re
from collections.abc import Sequence
from pathlib import Path
from string import Template

from dialogue.errors import InputError
from dialogue.storage.files import reading
from dialogue.turns import Turn
from knowledge.facts import SelectedFact
from knowledge.generation.interface import Draft

MAX_NEW_TOKENS = 96
TEMPERATURE = 0.7

_DEFAULT = Path(__file__).parent.with_name("prompt.txt")
_TURNS, _TURN_CHARACTERS, _FACTS_PER_SET = 7, 300, 6
# Chat templates mark roles with these characters, as in <|user|>, [INST] and ###. No normaliser maps them back.
_HARMLESS = str.maketrans("<>＜＞[]［］|｜#＃", "〈〉〈〉〔〕〔〕││♯♯")
_THINKING = re.compile(r"^.*</think>|<think>.*$", re.DOTALL)
_AGREED = "わかりました。"

Messages = list[dict[str, str]]


class Prompt:
    """The template is the system message. Users' words only ever go into messages of their own."""

    def __init__(self, template: Template) -> None:
        self._template = template

    @classmethod
    def read(cls, path: Path = _DEFAULT) -> "Prompt":
        with reading(path) as codec:
            prompt = cls(Template(path.read_text(encoding=codec)))
        try:
            prompt.messages([], [])
        except (KeyError, ValueError) as error:
            raise InputError(
                f"{path} may use $prototype_facts and $entity_facts, and $$ for a dollar sign: {error}"
            ) from error
        return prompt

    def messages(self, turns: Sequence[Turn], facts: Sequence[SelectedFact]) -> Messages:
        """`turns` must alternate."""
        cells, prototype, entity = ([f for f in facts if f.source == name] for name in ("table", "prototype", "entity"))
        # A table's cells are the builder's own answers, so none is left out.
        sets = {
            "prototype_facts": _lines(prototype[:_FACTS_PER_SET]),
            "entity_facts": _lines([*cells, *entity[:_FACTS_PER_SET]]),
        }
        recent = list(turns[-_TURNS:])
        # Many chat templates insist that the user speaks first.
        recent = recent[1:] if recent and recent[0].speaker == "bot" else recent
        return [
            {"role": "system", "content": self._template.substitute(sets)},
            *(
                {
                    "role": "user" if turn.speaker == "user" else "assistant",
                    "content": _plain(turn.text[-_TURN_CHARACTERS:]),
                }
                for turn in recent
            ),
        ]


def without_system_role(messages: Messages) -> Messages:
    """For a chat template that refuses or replaces a system message. Users' words still have messages of their own."""
    system, *turns = messages
    return [{"role": "user", "content": system["content"]}, {"role": "assistant", "content": _AGREED}, *turns]


def draft_from(answer: str, *, finished: bool) -> Draft:
    text = "".join(line.strip() for line in _THINKING.sub("", answer).splitlines())
    return Draft(text, fault=None if finished else "cut off")


def _lines(facts: Sequence[SelectedFact]) -> str:
    shown = (selected.fact for selected in facts)
    return "\n".join(_plain(f"- {fact.head} / {fact.relation} / {fact.tail}") for fact in shown) or "（なし）"


def _plain(text: str) -> str:
    return " ".join(text.encode(errors="replace").decode().translate(_HARMLESS).split())
