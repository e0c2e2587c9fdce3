"""Complete Japanese turns, and reply from knowledge. Each name is imported on first use, so the command starts fast."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dialogue.completion.result import Completion, Insertion
    from dialogue.errors import InputError
    from dialogue.turns import Turn
    from gyokan.completer import Completer

_MODULES = {
    "Completer": "gyokan.completer",
    "Completion": "dialogue.completion.result",
    "InputError": "dialogue.errors",
    "Insertion": "dialogue.completion.result",
    "Turn": "dialogue.turns",
}
__all__ = ["Completer", "Completion", "InputError", "Insertion", "Turn"]


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"gyokan has no {name}. It has {', '.join(_MODULES)}.")
    return getattr(import_module(_MODULES[name]), name)
