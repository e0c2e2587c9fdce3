"""What the completer leaves on a turn, and how the restorer settles it once the pipeline has read each text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rasa.nlu.tokenizers.tokenizer import Token
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.constants import (
    ENTITIES,
    INTENT,
    INTENT_NAME_KEY,
    INTENT_RANKING_KEY,
    PREDICTED_CONFIDENCE_KEY,
    TEXT,
    TEXT_TOKENS,
)
from rasa.shared.nlu.training_data.message import Message

from dialogue.completion.result import Completion
from dialogue.readings.choosing import Choice, choose
from dialogue.readings.reader import Plan
from dialogue.readings.reading import Reading
from rasa_components import metrics
from rasa_components.history import COMPLETION
from rasa_components.inferred_entities import admit, entities_from, restore_entity, without_rivals
from rasa_components.verdicts import label_of, verdict_of

PENDING, READING = "gyokan_pending", "gyokan_reading"
_AS_TYPED = {TEXT, TEXT_TOKENS, ENTITIES, COMPLETION}

Readings = Mapping[tuple[int, int], Message]


@dataclass(frozen=True)
class Limits:
    """The completer's options that the restorer obeys. `inferred_entities` of None allows all."""

    report_only: bool
    inferred_entities: list[str] | None


def report(message: Message, completion: Completion, limits: Limits, seconds: float, **more: Any) -> None:
    applied = bool(completion.insertions) and not limits.report_only
    told = {"text": completion.text, "applied": applied, **completion.to_json(), "seconds": round(seconds, 4)}
    message.set(COMPLETION, told | more, add_to_output=True)


def count(completion: Completion, seconds: float) -> None:
    metrics.record("completion", "completed" if completion.insertions else "abstained", {"complete": seconds})


@dataclass(frozen=True)
class Undecided:
    """A turn that goes through the pipeline as typed, beside a message for each of its readings."""

    plan: Plan
    limits: Limits
    seconds: float

    def messages(self, typed: Message) -> Iterator[Message]:
        for number, reading in enumerate(self.plan.readings):
            if not reading.label:
                data = typed.data | {TEXT: reading.text, READING: (id(self), number)}
                yield Message(data, set(typed.output_properties), time=typed.time)

    def settle(self, message: Message, readings: Readings, tracker: DialogueStateTracker | None) -> None:
        plan = self.plan
        parsed = [readings.get((id(self), number)) or _settled(each) for number, each in enumerate(plan.readings)]
        choice = choose(plan, verdict_of(message.data), [verdict_of(each.data) for each in parsed])
        told = self._explained(message, parsed, choice)
        if not self.limits.report_only:
            entities = entities_from(plan, choice, message.get(ENTITIES, []), [m.get(ENTITIES, []) for m in parsed])
            pointed = plan.turn.goes_back or any(plan.readings[number].is_explicit for number in choice.used)
            admitted = admit(entities, allowed=self.limits.inferred_entities, tracker=tracker, pointed=pointed)
            if choice.winner is not None:
                winner = parsed[choice.winner]
                for key in winner.output_properties.intersection(winner.data) - _AS_TYPED:
                    message.set(key, winner.get(key), add_to_output=True)
            message.set(ENTITIES, admitted, add_to_output=True)
        report(message, choice.completion, self.limits, self.seconds, **told)
        count(choice.completion, self.seconds)

    def _explained(self, typed: Message, parsed: Sequence[Message], choice: Choice) -> dict[str, Any]:
        texts = [self.plan.unaided.typed, *(reading.text for reading in self.plan.readings)]
        outcomes = ["won" if choice.winner is None else "lost", *choice.outcomes]
        readings = [
            {
                "text": text,
                "intent": label_of(each.data),
                "confidence": round(verdict_of(each.data).confidence, 3),
                "outcome": outcome,
            }
            for text, each, outcome in zip(texts, [typed, *parsed], outcomes, strict=True)
        ]
        return {"readings": readings, "chosen": outcomes.index("won"), "reason": choice.reason}


def _settled(reading: Reading) -> Message:
    """The parse result of a reading that needed no pipeline, or that a component of the builder's has dropped."""
    intent = {INTENT_NAME_KEY: reading.label, PREDICTED_CONFIDENCE_KEY: reading.completion.confidence}
    return Message({INTENT: intent, INTENT_RANKING_KEY: [intent]}, {INTENT, INTENT_RANKING_KEY})


@dataclass(frozen=True)
class Rewritten:
    """A turn of a model with no vocabulary, which has no way to choose. The pipeline reads only its completion."""

    completion: Completion
    limits: Limits

    def settle(self, message: Message, readings: Readings, tracker: DialogueStateTracker | None) -> None:
        completion = self.completion
        message.set(TEXT, completion.typed)
        spans = (
            (completion.typed_offset(t.start), completion.typed_offset(t.end)) for t in message.get(TEXT_TOKENS, [])
        )
        message.set(
            TEXT_TOKENS, [Token(completion.typed[start:end], start, end) for start, end in spans if start < end]
        )
        restored = [found for entity in message.get(ENTITIES, []) if (found := restore_entity(entity, completion))]
        entities = admit(without_rivals(restored), allowed=self.limits.inferred_entities, tracker=tracker)
        message.set(ENTITIES, entities, add_to_output=True)
