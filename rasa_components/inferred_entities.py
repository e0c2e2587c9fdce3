"""Entities found in a completed text: their offsets in what was typed, and which inferred ones may stand."""

from collections.abc import Collection, Sequence
from typing import Any

from rasa.shared.core.events import UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from dialogue.completion.result import Completion

INFERRED = "inferred"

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


def admit(
    entities: Sequence[Entity], *, allowed: Collection[str] | None, tracker: DialogueStateTracker | None
) -> list[Entity]:
    """Drop the inferred entities that are not allowed, or that would compete with what the user gave."""
    typed = {_kind(entity) for entity in entities if INFERRED not in entity}
    surest: dict[tuple[object, ...], Entity] = {}
    for entity in sorted((e for e in entities if INFERRED in e), key=lambda e: -e[INFERRED]["confidence"]):
        if allowed is None or entity["entity"] in allowed:
            surest.setdefault(_kind(entity), entity)
    return [
        entity
        for entity in entities
        if INFERRED not in entity
        or (
            surest.get(_kind(entity)) is entity
            and _kind(entity) not in typed
            and not (tracker and _would_replace(entity, entities, tracker))
        )
    ]


def _kind(entity: Entity) -> tuple[object, ...]:
    return entity.get("entity"), entity.get("role"), entity.get("group")


def _would_replace(entity: Entity, this_turn: Sequence[Entity], tracker: DialogueStateTracker) -> bool:
    """A slot's value counts as the user's unless it is known to have been inferred, or is the slot's initial one."""
    for slot in tracker.slots.values():
        kinds = {_kind(mapping) for mapping in slot.mappings if mapping.get("type") == "from_entity"}
        if _kind(entity) not in kinds:
            continue
        if any(INFERRED not in other and _kind(other) in kinds for other in this_turn):
            return True
        held = slot.value if isinstance(slot.value, list) else [slot.value]
        said = [e for event in tracker.events if isinstance(event, UserUttered) for e in event.entities]
        for value in held:
            sources = {INFERRED in other for other in said if other.get("value") == value}
            is_default = not sources and slot.value == slot.initial_value
            if value not in (None, entity["value"]) and sources != {True} and not is_default:
                return True
    return False
