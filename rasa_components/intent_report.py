"""A trained model's intents with and without completion, on whole conversations, which `rasa test` cannot replay."""

import asyncio
import logging
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import structlog
from rasa.core.agent import Agent
from rasa.core.channels.channel import UserMessage
from rasa.core.processor import MessageProcessor
from rasa.shared.core.constants import DEFAULT_INTENTS
from rasa.shared.core.events import ActionExecuted, BotUttered, UserUttered
from rasa.shared.exceptions import RasaException

from dialogue.errors import InputError
from rasa_components.completer import as_typed
from rasa_components.history import COMPLETION
from rasa_components.inferred_entities import INFERRED
from rasa_components.verdicts import label_of
from training.evaluation.completion import percent
from training.evaluation.conversations import Labelled

_CONCATENATED_TURNS = 3

Parse = dict[str, Any]


def quieten_rasa() -> None:
    """Outside its own command, Rasa prints every message that it parses."""
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.ERROR))


def intent_report(model: Path, conversations: Sequence[Sequence[Labelled]]) -> dict[str, Any]:
    wanted = [each.intent for conversation in conversations for each in conversation if each.intent]
    if not wanted:
        raise InputError("No turn has an `intent`.")
    quieten_rasa()
    try:
        processor = Agent.load(model).processor
    except RasaException as error:
        raise InputError(f"Cannot load a model from {model}: {error}") from error
    asyncio.run(processor.parse_message(UserMessage("こんにちは")))
    with as_typed():
        raw, quick = asyncio.run(_replay(processor, conversations, "raw"))
        joined = [asyncio.run(processor.parse_message(UserMessage(text))) for text in _joined(conversations)]
    completed, slow = asyncio.run(_replay(processor, conversations, "completed"))
    forms = {"raw": raw, "completed": completed, "concatenated": joined}
    right = {name: list(map(_is_right, parses, wanted)) for name, parses in forms.items()}
    changes = [
        _change("fixed" if now else "broken", intent, before, after)
        for intent, before, after, was, now in zip(
            wanted, raw, completed, right["raw"], right["completed"], strict=True
        )
        if was != now
    ]
    # A misspelt intent would otherwise only lower every figure. A model of NLU alone has no domain to check.
    known = set(processor.domain.intents) if set(processor.domain.intents) - set(DEFAULT_INTENTS) else None
    unknown = sorted({intent for intent in wanted if known and intent.partition("/")[0] not in known})
    return {
        "turns": len(wanted),
        **({"intents that the model lacks": ", ".join(unknown)} if unknown else {}),
        **{f"{name} %": percent(sum(marks), len(wanted)) for name, marks in right.items()},
        **{name: sum(change["outcome"] == name for change in changes) for name in ("fixed", "broken")},
        "with an inferred entity": sum(any(INFERRED in e for e in parse["entities"]) for parse in completed),
        "slowdown": round(slow / quick, 1),
        "changes": changes,
    }


async def _replay(
    processor: MessageProcessor, conversations: Sequence[Sequence[Labelled]], run: str
) -> tuple[list[Parse], float]:
    """Each labelled turn's parse, and the seconds for all turns. The bot's are as written, so no action runs."""
    parses, started = [], time.process_time()
    for number, conversation in enumerate(conversations):
        tracker = await processor.fetch_tracker_with_initial_session(f"{run}-{number}")
        for turn, intent in conversation:
            if turn.speaker == "bot":
                tracker.update(BotUttered(turn.text, {"buttons": [{"title": title} for title in turn.options]}))
                tracker.update(ActionExecuted("action_listen"))
            else:
                parse = await processor.parse_message(UserMessage(turn.text), tracker)
                tracker.update(UserUttered(turn.text, parse["intent"], parse["entities"], parse))
                parses += [parse] * bool(intent)
    return parses, time.process_time() - started


def _joined(conversations: Sequence[Sequence[Labelled]]) -> list[str]:
    return [
        " ".join(each.turn.text for each in conversation[max(stop - _CONCATENATED_TURNS, 0) : stop])
        for conversation in conversations
        for stop, labelled in enumerate(conversation, 1)
        if labelled.intent
    ]


def _is_right(parse: Parse, intent: str) -> bool:
    """`faq` asks only for the retrieval intent, and `faq/hours` for its answer too."""
    return intent in (parse["intent"]["name"], label_of(parse))


def _change(outcome: str, intent: str, raw: Parse, completed: Parse) -> dict[str, Any]:
    return {
        "outcome": outcome,
        "text": raw["text"],
        "completed": completed.get(COMPLETION, raw)["text"],
        "wanted": intent,
        "without": label_of(raw),
        "with": label_of(completed),
    }
