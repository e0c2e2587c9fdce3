"""Entities found in a completed text: their offsets in what was typed, and which inferred ones may stand."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import asdict
from typing import Any

from rasa.shared.core.events import UserUttered
from rasa.shared.core.slots import ListSlot
from rasa.shared.core.trackers import DialogueStateTracker

from dialogue.completion.result import Completion
from dialogue.morphology import fold
from dialogue.readings.choosing import Choice, takes
from dialogue.readings.reader import Plan
from dialogue.readings.reading import Inferred, Reading
from rasa_components.history import session_messages

INFERRED = "inferred"

_EXTRACTOR = "ZeroAnaphoraCompleter"
_POINTER_TAIL = len("のやつ")
_DENIED = re.compile("[」』]?(?:じゃ|では?)(?:なく|ない|ありません)|[」』]?[はを](?:やめて|いらない|いりません)")

Entity = dict[str, Any]


def restore_entity(entity: Entity, completion: Completion) -> Entity | None:
    """None if the entity is only an inserted particle or pronoun."""
    if "start" not in entity or "end" not in entity:
        return entity
    found = completion.text[entity["start"] : entity["end"]]
    start, end = completion.typed_offset(entity["start"]), completion.typed_offset(entity["end"])
    restored, text = entity | {"start": start, "end": end}, completion.typed[start:end]
    if start == end:
        for place, _, insertion in completion.inserted_spans():
            phrase_start, source = place + len(insertion.place.before), insertion.argument.span
            first, last = (
                max(entity["start"] - phrase_start, 0),
                min(entity["end"] - phrase_start, len(insertion.phrase)),
            )
            if source and first < last:
                text = insertion.phrase[first:last]
                restored[INFERRED] = {
                    "turn": source.turn,
                    "start": source.start + first,
                    "end": source.start + last,
                    "confidence": round(insertion.argument.confidence, 3),
                }
                break
        else:
            return None
    # An entity that ran over the edge of an insertion keeps only its own side. A synonym's value stays.
    return restored | {key: text for key in ("value", "text") if entity.get(key) == found}


def entities_from(
    plan: Plan, choice: Choice, typed: Sequence[Entity], found: Sequence[Sequence[Entity]]
) -> list[Entity]:
    """The `typed` turn's own entities, after those that the chosen label takes from the readings that were used."""
    own, inferred = _without_corrected(typed, plan.turn.typed.said.text), []
    for number in choice.used:
        reading = plan.readings[number]
        # A paraphrase has offsets of its own, and names only things that the bot knows.
        in_reading = () if reading.paraphrase else found[number]
        restored = [each for entity in in_reading if (each := restore_entity(entity, reading.completion))]
        extracted = [entity for entity in restored if INFERRED in entity]
        own = [entity for entity in own if not _gives_way(entity, reading, plan)]
        if "answer" in reading.kinds:
            # With the question read in, an extractor can tell what a bare value is.
            better = [entity for entity in restored if INFERRED not in entity]
            own = [entity for entity in own if not any(_overlap(entity, other) for other in better)] + better
            continue
        known = [_known(plan, choice, each, extracted, own) for each in reading.things if each.thing.kind]
        unknown = (
            [] if reading.from_vocabulary else [e for e in extracted if all(e["start"] != k["start"] for k in known)]
        )
        taken = [e for e in known + unknown if takes(plan.turn, reading, choice.verdict, e["entity"])]
        has_room = (
            reading.adds or "choice" in reading.kinds or (reading.from_vocabulary and plan.turn.typed.gives_roles)
        )
        inferred += taken if has_room else [e for e in without_rivals([*taken, *own]) if INFERRED in e]
    if choice.winner is not None:
        own += _missed(plan, choice, own, found[choice.winner], inferred)
    return inferred + own


def _missed(
    plan: Plan, choice: Choice, own: Sequence[Entity], found: Sequence[Entity], inferred: Sequence[Entity]
) -> list[Entity]:
    """Typed names that no extractor found in the fragment. Without them, the new intent would act on an old slot."""
    reading, vocabulary = plan.readings[choice.used[0]], plan.turn.vocabulary
    restored = (restore_entity(entity, reading.completion) for entity in found if not reading.paraphrase)
    named = (
        {"entity": n.thing.kind, "start": n.start, "end": n.end, "value": n.thing.value, "extractor": _EXTRACTOR}
        for n in plan.turn.typed.named
    )
    missed = _without_corrected([*named, *(e for e in restored if e and INFERRED not in e)], plan.turn.typed.said.text)
    given = {entity["entity"] for entity in (*own, *inferred)}
    wanted = [e for e in missed if e["entity"] not in given and vocabulary.needs(choice.verdict.label, e["entity"])]
    return [e for number, e in enumerate(wanted) if not any(_overlap(e, other) for other in (*own, *wanted[:number]))]


def _gives_way(entity: Entity, reading: Reading, plan: Plan) -> bool:
    """An extractor may take for a name the 2つ目 of 2つ目ので, or a common word such as the 制限 of 速度制限は."""
    vocabulary, value = plan.turn.vocabulary, str(entity.get("value"))
    places = [each.insertion.place for each in reading.things if each.thing.kind == entity["entity"]]
    only_points = fold(value) not in vocabulary.names.by_text and any(
        place.after == "）" and 0 <= place.offset - entity.get("end", -math.inf) <= _POINTER_TAIL for place in places
    )
    return only_points or (bool(places) and vocabulary.is_no_name(value))


def _without_corrected(typed: Sequence[Entity], text: str) -> list[Entity]:
    """In 炊飯器じゃなくて掃除機, only the second is meant."""
    denied = [entity for entity in typed if "end" in entity and _DENIED.match(text, entity["end"])]
    meant = {_kind(entity) for entity in typed if entity not in denied}
    return [entity for entity in typed if entity not in denied or _kind(entity) not in meant]


def _known(plan: Plan, choice: Choice, known: Inferred, extracted: Sequence[Entity], own: Sequence[Entity]) -> Entity:
    """The bot knows the value already. Its role is the extractor's, or else the label's commonest that is free."""
    insertion, (kind, value) = known.insertion, known.thing
    offset, source = insertion.place.offset, asdict(known.span) | {"confidence": round(insertion.confidence, 3)}
    found = next((e for e in extracted if e["entity"] == kind and e["start"] == offset), {})
    given = {entity.get("role") or "" for entity in own if entity["entity"] == kind}
    free = (role for role in plan.turn.vocabulary.usage(choice.verdict.label).roles.get(kind, ()) if role not in given)
    role = {"role": role} if (role := found.get("role") or next(free, "")) else {}
    told = {"entity": kind, "start": offset, "end": offset, "value": value, INFERRED: source}
    return {"extractor": _EXTRACTOR} | found | role | told


def without_rivals(entities: Sequence[Entity]) -> list[Entity]:
    """Of one kind, keep what was typed, or else the surest that was inferred."""
    best: dict[tuple[object, ...], Entity] = {}
    for entity in sorted(entities, key=lambda e: -e[INFERRED]["confidence"] if INFERRED in e else -math.inf):
        best.setdefault(_kind(entity), entity)
    return [entity for entity in entities if INFERRED not in entity or best[_kind(entity)] is entity]


def admit(
    entities: Sequence[Entity],
    *,
    allowed: Collection[str] | None,
    tracker: DialogueStateTracker | None,
    pointed: bool = False,
) -> list[Entity]:
    """Drop the inferred entities that are not allowed, or whose slot the user has filled since, unless `pointed` at."""
    return [
        entity
        for entity in entities
        if INFERRED not in entity
        or (
            (allowed is None or entity["entity"] in allowed)
            and (pointed or not tracker or not _would_replace(entity, entities, tracker))
        )
    ]


def _kind(entity: Entity) -> tuple[object, ...]:
    return entity.get("entity"), entity.get("role"), entity.get("group")


def _overlap(one: Entity, other: Entity) -> bool:
    return one.get("start", 0) < other.get("end", 0) and other.get("start", 0) < one.get("end", 0)


def _would_replace(entity: Entity, this_turn: Sequence[Entity], tracker: DialogueStateTracker) -> bool:
    """Whether its slot gets, or holds, another value that the user gave after the inferred one was named."""
    since = session_messages(tracker)[entity[INFERRED]["turn"] + 1 :]
    given = [e for message in since if isinstance(message, UserUttered) for e in message.entities]
    for slot in tracker.slots.values():
        kinds = {_kind(mapping) for mapping in slot.mappings if mapping.get("type") == "from_entity"}
        if _kind(entity) in kinds and not isinstance(slot, ListSlot):
            held = [e for e in given if e.get("value") == slot.value != entity["value"]]
            if any(INFERRED not in other and _kind(other) in kinds for other in (*this_turn, *held)):
                return True
    return False
