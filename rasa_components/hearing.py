"""A tracker's session with what the bot made of each turn, and what its form is waiting for."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rasa.shared.core.constants import REQUESTED_SLOT
from rasa.shared.core.events import BotUttered, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from dialogue.readings.names import Named, Thing
from dialogue.readings.reading import Heard, Referent, Waiting
from dialogue.turns import Span, Turn
from rasa_components.history import applied_completion, session_messages
from rasa_components.inferred_entities import INFERRED
from rasa_components.shown_options import Option, button_of, options_of
from rasa_components.verdicts import verdict_of

# Only the start of an earlier message is ever read, and a very long one would slow every later turn.
_LONGEST = 2000


def heard_in(tracker: DialogueStateTracker) -> list[Heard]:
    heard: list[Heard] = []
    titles: dict[str, str] = {}
    for message in session_messages(tracker):
        if isinstance(message, BotUttered):
            options = options_of(message)
            titles |= {payload: option.title for option in options for payload in option.payloads}
            heard.append(_from_bot(message, options))
        else:
            heard.append(_from_user(message, titles.get(message.text), heard))
    return heard


def _from_bot(message: BotUttered, options: Sequence[Option]) -> Heard:
    turn = Turn("bot", (message.text or "")[:_LONGEST], tuple(option.title for option in options))
    buttons = tuple(button_of(option.payloads) for option in options)
    named, start = [], len(turn.text) + 1
    for title, button in zip(turn.options, buttons, strict=True):
        # A title names its payload's thing where it holds the value, or where the value is only a code.
        things = [thing for thing in button.things if thing.value in title or thing.value.isascii()]
        named += [Named(start, start + len(title), things[0])] if len(things) == 1 else []
        start += len(title) + 1
    return Heard(turn, named=tuple(named), buttons=buttons)


def _from_user(message: UserUttered, title: str | None, earlier: Sequence[Heard]) -> Heard:
    verdict = verdict_of(dict(message.parse_data) | {"intent": message.intent})
    entities = [entity for entity in message.entities if isinstance(entity.get("value"), str)]
    turn = Turn("user", message.text[:_LONGEST])
    if turn.is_command:
        turn, named = _clicked(message.text, title, [_thing(entity) for entity in entities])
    else:
        typed = (e for e in entities if INFERRED not in e and 0 <= e.get("start", -1) < e.get("end", -1))
        named = [Named(e["start"], e["end"], _thing(e)) for e in typed if e["end"] <= len(turn.text)]
    sources = ((span, e) for e in entities for span in _spans([e.get(INFERRED)], earlier))
    return Heard(
        turn,
        None if verdict.fell_back else verdict.label,
        tuple(named),
        tuple(Referent(span, _thing(entity)) for span, entity in sources),
        tuple(_spans(applied_completion(message).get("insertions", ()), earlier)),
    )


def _clicked(payload: str, title: str | None, things: Sequence[Thing]) -> tuple[Turn, list[Named]]:
    """The user saw a click as its button's title. Each entity that the title does not show follows as an option."""
    names = [title if title and thing.value.isascii() and len(things) == 1 else thing.value for thing in things]
    turn = Turn("user", title or payload, tuple(name for name in names if name not in (title or "")))
    places = [(turn.shown.rfind(name), name) for name in names]
    return turn, [Named(at, at + len(name), thing) for (at, name), thing in zip(places, things, strict=True) if name]


def _thing(entity: Mapping[str, Any]) -> Thing:
    return Thing(entity["entity"], entity["value"])


def _spans(sources: Sequence[Any], earlier: Sequence[Heard]) -> Iterator[Span]:
    """Those that are still there: a tracker store may keep only the latest events."""
    for source in sources:
        if isinstance(source, dict) and 0 <= source.get("turn", -1) < len(earlier):
            span = Span(source["turn"], source["start"], source["end"])
            if span.start < span.end <= len(earlier[span.turn].turn.shown):
                yield span


def waiting_in(tracker: DialogueStateTracker) -> Waiting | None:
    slot = tracker.slots.get(tracker.current_slot_values().get(REQUESTED_SLOT) or "")
    if not tracker.active_loop_name or slot is None:
        return None
    kinds = frozenset(mapping["entity"] for mapping in slot.mappings if mapping.get("type") == "from_entity")
    return Waiting(kinds, takes_text=any(mapping.get("type") == "from_text" for mapping in slot.mappings))
