"""A Rasa tracker's current session as turns."""

from itertools import takewhile
from typing import Any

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
from rasa_components.shown_options import options_of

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
    seen = (message for message in messages if not message.metadata.get(IS_EXTERNAL))
    return [message for message in seen if message.text or (isinstance(message, BotUttered) and options_of(message))]


def typed_turns(tracker: DialogueStateTracker) -> list[Turn]:
    return [_turn(message) for message in session_messages(tracker)]


def completed_turns(tracker: DialogueStateTracker) -> list[Turn]:
    """Without the messages that are only cards."""
    return [
        Turn("user", text) if (text := applied_completion(message).get("text")) else _turn(message)
        for message in session_messages(tracker)
        if message.text
    ]


def applied_completion(message: UserUttered | BotUttered) -> dict[str, Any]:
    completion = dict(message.parse_data).get(COMPLETION) if isinstance(message, UserUttered) else None
    return completion if isinstance(completion, dict) and completion.get("applied") else {}


def _turn(message: UserUttered | BotUttered) -> Turn:
    if isinstance(message, UserUttered):
        return Turn("user", message.text)
    return Turn("bot", message.text or "", tuple(option.title for option in options_of(message)))
