"""Keeping inferred entities out of the dialogue state."""

from copy import copy
from functools import cache
from typing import Any

from rasa.shared.core.events import UserUttered

from rasa_components.inferred_entities import INFERRED


@cache
def hide_inferred_entities_from_stories() -> None:
    """Stories match on a turn's entities, so one that the builder never wrote would make a story miss.

    Slots and stories read the same list, and Rasa has no hook between them, so the method is wrapped.
    An event with no inferred entity is treated exactly as before.
    """
    as_sub_state = UserUttered.as_sub_state

    def without_inferred(event: UserUttered) -> Any:
        if any(INFERRED in entity for entity in event.entities):
            event = copy(event)
            event.entities = [entity for entity in event.entities if INFERRED not in entity]
        return as_sub_state(event)

    UserUttered.as_sub_state = without_inferred
