"""A trained model's intents with and without history, which `rasa test` cannot give it."""

import asyncio
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rasa.core.agent import Agent
from rasa.core.channels.channel import UserMessage
from rasa.shared.core.events import BotUttered, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from dialogue.errors import InputError
from dialogue.turns import Turn
from training.evaluation.completion import percent
from training.omissions import MarkedDialogue

_CONCATENATED_TURNS = 3


def intent_report(model: Path, dialogues: Sequence[MarkedDialogue]) -> dict[str, Any]:
    cases = [(d.filled(random.Random(number)).typed(), d.intent) for number, d in enumerate(dialogues) if d.intent]
    if not cases:
        raise InputError("No dialogue has an `intent:` for its last turn.")
    agent = Agent.load(model)

    def intent_of(history: Sequence[Turn], text: str) -> str:
        events = [UserUttered(turn.text) if turn.speaker == "user" else BotUttered(turn.text) for turn in history]
        parsing = agent.processor.parse_message(UserMessage(text), DialogueStateTracker.from_events("report", events))
        return str(asyncio.run(parsing)["intent"]["name"])

    def joined(turns: Sequence[Turn]) -> str:
        return " ".join(turn.text for turn in turns[-_CONCATENATED_TURNS:])

    right = {
        "raw": sum(intent_of([], turns[-1].text) == intent for turns, intent in cases),
        "completed": sum(intent_of(turns[:-1], turns[-1].text) == intent for turns, intent in cases),
        "concatenated": sum(intent_of([], joined(turns)) == intent for turns, intent in cases),
    }
    return {"turns": len(cases)} | {f"{name} %": percent(count, len(cases)) for name, count in right.items()}
