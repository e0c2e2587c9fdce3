"""What a bot's domain, rules and stories add to its vocabulary: more names, and the entities that each intent takes."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from rasa.shared.core.constants import ACTION_LISTEN_NAME
from rasa.shared.core.domain import Domain
from rasa.shared.core.slots import CategoricalSlot

from dialogue.names.lookup import Name
from dialogue.readings.reading import Button
from dialogue.readings.vocabulary import Taking, Vocabulary
from rasa_components.bot_stories import Step
from rasa_components.shown_options import button_of, payloads_in

_PLACEHOLDER = re.compile(r"(?<!\{)\{([^{}\n]+)\}")

_Mappings = Mapping[str, Sequence[Mapping[str, Any]]]


def with_domain(vocabulary: Vocabulary, domain: Domain, steps: Collection[Step]) -> Vocabulary:
    mappings = {slot.name: [m for m in slot.mappings if m.get("type") == "from_entity"] for slot in domain.slots}
    buttons = list(_buttons(domain))
    names = [
        Name(value, mapping["entity"], value)
        for slot in domain.slots
        if isinstance(slot, CategoricalSlot)
        for mapping in mappings[slot.name]
        for value in slot.values
        if not str(value).isascii()
    ]
    names += [Name(value, kind, value) for button in buttons for kind, value in button.things if not value.isascii()]
    taking = [Taking(button.label, kind) for button in buttons if button.label for kind, _ in button.things]
    for mapping in (mapping for own in mappings.values() for mapping in own):
        taking += [Taking(intent, mapping["entity"], mapping.get("role")) for intent in _listed(mapping.get("intent"))]
    answers = [Step(name.removeprefix("utter_"), name) for name in domain.responses if "/" in name]
    for step in sorted({*steps, *answers}):
        taking += _shown_by(step, domain, mappings)
    return vocabulary.extended(names, taking, _stock_intents(domain, steps))


def _stock_intents(domain: Domain, steps: Collection[Step]) -> set[str]:
    """Those that only ever get one fixed response. A yes among them takes no offer unless a reading does."""
    fixed = {name for name, variants in domain.responses.items() if not any(each.get("condition") for each in variants)}
    fixed.add(ACTION_LISTEN_NAME)
    varied = {step.intent for step in steps if not (step.is_unconditional and step.action in fixed)}
    filling = {intent for slot in domain.slots for each in slot.mappings for intent in _listed(each.get("intent"))}
    return {step.intent for step in steps} - varied - filling


def _shown_by(step: Step, domain: Domain, mappings: _Mappings) -> Iterator[Taking]:
    """A form's first slot is what the form is about. The rest are its details, which a turn must point at."""
    for entity in step.entities:
        kind, _, role = entity.partition("#")
        yield Taking(step.intent, kind, role if role in domain.entity_properties.roles.get(kind, ()) else None)
    asked = domain.required_slots_for_form(step.action) if step.action in domain.form_names else []
    used = {*step.slots, *asked[:1], *_slots_read(domain.responses.get(step.action, ()), mappings)}
    for slot in sorted({*used, *asked}):
        for mapping in mappings.get(slot, ()):
            if _admits(mapping, step):
                yield Taking(step.intent, mapping["entity"], mapping.get("role"), is_used=slot in used)


def _slots_read(variants: Sequence[Mapping[str, Any]], mappings: _Mappings) -> Iterator[str]:
    """A variant that some other kind of slot selects may never be sent for this intent."""
    for variant in variants:
        selecting = [condition.get("name") for condition in variant.get("condition") or ()]
        if all(mappings.get(slot) for slot in selecting):
            yield from (*selecting, *_PLACEHOLDER.findall(str(variant.get("text") or "")))


def _admits(mapping: Mapping[str, Any], step: Step) -> bool:
    intent, wanted = step.intent.partition("/")[0], _listed(mapping.get("intent"))
    loops = [condition.get("active_loop") for condition in mapping.get("conditions") or ()]
    is_wanted = (not wanted or intent in wanted) and intent not in _listed(mapping.get("not_intent"))
    return is_wanted and (not loops or None in loops or step.action in loops)


def _listed(intents: str | Sequence[str] | None) -> Sequence[str]:
    return [intents] if isinstance(intents, str) else intents or []


def _buttons(domain: Domain) -> Iterator[Button]:
    for payload in payloads_in(domain.responses):
        # A response doubles its braces, and a value in single ones is only filled in later.
        if payload.count("{") <= 2 and ("{{" in payload or '{"' in payload) and '"{' not in payload:
            yield button_of((payload.replace("{{", "{").replace("}}", "}"),))
