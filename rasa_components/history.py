"""A Rasa tracker's current session as turns."""

from itertools import takewhile

from rasa.shared.core.constants import ACTION_BACK_NAME, IS_EXTERNAL
from rasa.shared.core.events import (
    ActionExecuted,
    BotUttered,
    Restarted,
    SessionStarted,
    UserUtteranceReverted,
    UserUttered,
)
from rasa.shared.core.trackers import DialogueStateTracker

from dialogue.turns import Turn

COMPLETION = "completion"


def session_messages(tracker: DialogueStateTracker) -> list[UserUttered | BotUttered]:
    """What the user saw and typed. That includes what a form or a fallback took back, but not what /back undid."""
    latest_first = takewhile(lambda event: not isinstance(event, Restarted | SessionStarted), reversed(tracker.events))
    messages: list[UserUttered | BotUttered] = []
    revertible: list[int] = []
    going_back = False
    for event in reversed(list(latest_first)):
        if isinstance(event, UserUttered):
            revertible.append(len(messages))
        if isinstance(event, UserUttered | BotUttered):
            messages.append(event)
        elif isinstance(event, ActionExecuted):
            going_back = event.action_name == ACTION_BACK_NAME
        elif isinstance(event, UserUtteranceReverted) and revertible:
            reverted = revertible.pop()
            if going_back:
                del messages[reverted:]
    # A reminder or a triggered intent is logged as the user's, who never saw it.
    return [message for message in messages if message.text and not message.metadata.get(IS_EXTERNAL)]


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
