"""What users name in Rasa's YAML files. Each is imported on first use, so that the command starts without Rasa."""

from importlib import import_module
from pathlib import Path
from runpy import run_path

# Model archives store these modules' names, so they are part of the archive's format.
_MODULES = {
    "ClearableSlot": "slots",
    "CompletionRestorer": "restorer",
    "InspectorChannel": "inspector.channel",
    "JapaneseLookupExtractor": "lookup_extractor",
    "JapaneseTokenizer": "tokenizer",
    "JoinedSlot": "slots",
    "KnowledgeImporter": "importer",
    "KnowledgeNLG": "nlg",
    "KnowledgePolicy": "policy",
    "MetricsChannel": "metrics_channel",
    "ZeroAnaphoraCompleter": "completer",
}
__all__ = list(_MODULES)

# Loaded by its path, since the bot's own gyokan.py may be what hides it.
if _problem := run_path(str(Path(__file__).parent.with_name("gyokan") / "installation.py"))["hidden_package"]():
    from rasa.shared.exceptions import InvalidConfigException

    raise InvalidConfigException(_problem)


def __getattr__(name: str) -> type:
    if name not in _MODULES:
        from difflib import get_close_matches

        nearest = get_close_matches(name, _MODULES, n=1, cutoff=0)[0]
        raise AttributeError(f"rasa_components has no {name}. Did you mean {nearest}?")
    component: type = getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    return component
