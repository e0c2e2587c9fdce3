"""A Rasa tracker's current session as turns."""

from itertools import takewhile

from rasa.shared.core.events import BotUttered, Restarted, SessionStarted, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from dialogue.turns import Turn

COMPLETION = "completion"


def session_messages(tracker: DialogueStateTracker) -> list[UserUttered | BotUttered]:
    """Every message that has text, including those that a form or a fallback took back: they were still said."""
    latest_first = takewhile(lambda event: not isinstance(event, Restarted | SessionStarted), reversed(tracker.events))
    return [event for event in latest_first if isinstance(event, UserUttered | BotUttered) and event.text][::-1]


def typed_turns(tracker: DialogueStateTracker) -> list[Turn]:
    return [Turn("bot" if isinstance(event, BotUttered) else "user", event.text) for event in session_messages(tracker)]


def completed_turns(tracker: DialogueStateTracker) -> list[Turn]:
    return [
        Turn("bot", event.text) if isinstance(event, BotUttered) else Turn("user", _completed(event) or event.text)
        for event in session_messages(tracker)
    ]


def _completed(event: UserUttered) -> str | None:
    completion = dict(event.parse_data).get(COMPLETION)
    return completion["text"] if isinstance(completion, dict) and completion.get("applied") else None
