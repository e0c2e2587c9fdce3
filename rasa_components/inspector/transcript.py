"""A tracker's messages as the page shows them, through all of its sessions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from rasa.shared.core.constants import IS_EXTERNAL
from rasa.shared.core.events import BotUttered, Event, Restarted, SessionStarted, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_components.hearing import heard_in
from rasa_components.history import COMPLETION, session_messages
from rasa_components.safety import SAFETY

MAX_ENTRIES = 400

Entry = dict[str, Any]


def transcript_of(tracker: DialogueStateTracker) -> list[Entry]:
    """Each entry keeps its `id` from one call to the next, so the page can join them to those that it has kept."""
    entries: list[Entry] = []
    at_once: Counter[float] = Counter()
    for session in _sessions(list(tracker.events)):
        for event, entry in _entries(session, follows_another=bool(entries)):
            at_once[event.timestamp] += 1
            entries.append({"id": f"{event.timestamp:.6f}-{at_once[event.timestamp]}", **entry})
    return entries[-MAX_ENTRIES:]


def _sessions(events: Sequence[Event]) -> Iterator[Sequence[Event]]:
    starts = [number for number, event in enumerate(events) if isinstance(event, Restarted | SessionStarted)]
    return (events[start:end] for start, end in zip([0, *starts], [*starts, len(events)], strict=True))


def _entries(session: Sequence[Event], *, follows_another: bool) -> Iterator[tuple[Event, Entry]]:
    tracker = DialogueStateTracker("", None)
    tracker.events.extend(session)
    # An insertion names its source by a turn's number, and by offsets into what that turn showed.
    read = {
        id(message): {"number": number, "shown": heard.turn.shown}
        for number, (message, heard) in enumerate(zip(session_messages(tracker), heard_in(tracker), strict=True))
    }
    logged: set[str | None] = set()
    for event in session:
        if isinstance(event, Restarted):
            yield event, {"speaker": "session", "cause": "restarted"}
        elif isinstance(event, SessionStarted):
            yield event, {"speaker": "session", "cause": "ended" if follows_another else "first"}
        elif isinstance(event, BotUttered):
            yield event, _from_bot(event) | read.get(id(event), {})
        elif isinstance(event, UserUttered):
            # A fallback logs the same message again.
            is_repeat = bool(event.message_id) and event.message_id in logged
            logged.add(event.message_id)
            yield event, _from_user(event) | {"repeat": is_repeat} | read.get(id(event), {})


def _from_bot(event: BotUttered) -> Entry:
    data = {key: value for key, value in event.data.items() if value}
    return {"speaker": "bot", "text": event.text or "", "data": data, "trace": event.metadata.get("trace")}


def _from_user(event: UserUttered) -> Entry:
    parsed = dict(event.parse_data)
    return {
        "speaker": "user",
        "text": event.text or "",
        "external": bool(event.metadata.get(IS_EXTERNAL)),
        "intent": event.intent,
        "entities": event.entities,
        "completion": parsed.get(COMPLETION),
        "safety": parsed.get(SAFETY),
    }
