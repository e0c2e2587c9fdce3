"""Complete Japanese turns, and reply from knowledge. Each name is imported on first use, so the command starts fast."""

from importlib import import_module
from typing import TYPE_CHECKING

from gyokan.installation import hidden_package

if TYPE_CHECKING:
    from dialogue.completion.result import Completion, Insertion
    from dialogue.errors import InputError
    from dialogue.safety.gate import Gate
    from dialogue.safety.verdict import Verdict
    from dialogue.turns import Turn
    from gyokan.completer import Completer
    from gyokan.responder import Responder
    from knowledge.facts import SelectedFact
    from knowledge.generation.interface import Draft, GenerationError
    from knowledge.responder import Reply

_MODULES = {
    "Completer": "gyokan.completer",
    "Completion": "dialogue.completion.result",
    "Draft": "knowledge.generation.interface",
    "Gate": "dialogue.safety.gate",
    "GenerationError": "knowledge.generation.interface",
    "InputError": "dialogue.errors",
    "Insertion": "dialogue.completion.result",
    "Reply": "knowledge.responder",
    "Responder": "gyokan.responder",
    "SelectedFact": "knowledge.facts",
    "Turn": "dialogue.turns",
    "Verdict": "dialogue.safety.verdict",
}
__all__ = [
    "Completer",
    "Completion",
    "Draft",
    "Gate",
    "GenerationError",
    "InputError",
    "Insertion",
    "Reply",
    "Responder",
    "SelectedFact",
    "Turn",
    "Verdict",
]


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"gyokan has no {name}. It has {', '.join(_MODULES)}.")
    if problem := hidden_package():
        raise ImportError(problem)
    return getattr(import_module(_MODULES[name]), name)
