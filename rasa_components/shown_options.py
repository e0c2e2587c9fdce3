"""The buttons and cards of a bot's message, and what a click on one sends."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from rasa.shared.core.events import BotUttered
from rasa.shared.core.training_data.story_reader.yaml_story_reader import YAMLStoryReader
from rasa.shared.nlu.constants import ENTITIES, INTENT, INTENT_NAME_KEY, TEXT
from rasa.shared.nlu.training_data.message import Message

from dialogue.readings.names import Thing
from dialogue.readings.reading import Button

# Rasa's own keys, and those of Messenger, LINE and Slack inside an attachment or a custom payload.
_TITLES, _PAYLOADS = ("title", "label"), ("payload", "data", "value")
_DEEPEST = 6


class Option(NamedTuple):
    title: str
    payloads: tuple[str, ...]


def options_of(message: BotUttered) -> list[Option]:
    """In the order shown. A card is one option, whatever buttons it has."""
    return list(_options(message.data or {}, in_list=False, depth=0))


def _options(data: Any, *, in_list: bool, depth: int) -> Iterator[Option]:
    if depth > _DEEPEST or not isinstance(data, dict | list):
        return
    if in_list and isinstance(data, dict) and (title := _first_text(data, _TITLES)):
        yield Option(" ".join(title.split()), tuple(payloads_in(data, depth)))
        return
    for item in data.values() if isinstance(data, dict) else data:
        yield from _options(item, in_list=isinstance(data, list) or (in_list and "action" in data), depth=depth + 1)


def payloads_in(data: Any, depth: int = 0) -> Iterator[str]:
    if depth <= _DEEPEST and isinstance(data, dict | list):
        if isinstance(data, dict) and (payload := _first_text(data, _PAYLOADS)):
            yield payload
        for item in data.values() if isinstance(data, dict) else data:
            yield from payloads_in(item, depth + 1)


def _first_text(data: dict[str, Any], keys: tuple[str, ...]) -> str | None:
    return next((data[key] for key in keys if isinstance(data.get(key), str) and data[key].strip()), None)


@lru_cache(maxsize=1024)
def button_of(payloads: tuple[str, ...]) -> Button:
    """A card with several buttons names a thing, but leaves open what to do with it."""
    sent = [YAMLStoryReader.unpack_regex_message(Message({TEXT: text})) for text in payloads if text.startswith("/")]
    things = (Thing(e["entity"], e["value"]) for m in sent for e in m.get(ENTITIES, []) if isinstance(e["value"], str))
    label = sent[0].get(INTENT, {}).get(INTENT_NAME_KEY) if len(sent) == len(payloads) == 1 else None
    return Button(label, tuple(dict.fromkeys(things)))
