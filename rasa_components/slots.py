"""Two slot types that let a bot with no action server forget a value, and speak of several things."""

from typing import Any

from rasa.shared.core.slots import ListSlot, Slot, TextSlot


def _store(slot: Slot, value: Any) -> None:
    Slot.value.fset(slot, value or None)


class ClearableSlot(TextSlot):
    """A text slot that a mapping can empty with `value: ""`. Rasa refuses `value: null`."""

    type_name = "rasa_components.ClearableSlot"
    value = property(Slot.value.fget, _store)


def _store_joined(slot: Slot, value: Any) -> None:
    names = value if isinstance(value, list) else [value]
    _store(slot, "と".join(dict.fromkeys(str(name) for name in names if name)))


class JoinedSlot(ListSlot):
    """Takes every value of its entity, as a list slot does, but reads as 炊飯器と掃除機. It can be emptied too."""

    type_name = "rasa_components.JoinedSlot"
    value = property(Slot.value.fget, _store_joined)
