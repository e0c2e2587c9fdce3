"""What in an existing Rasa project stands in gyokan's way."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from dialogue.errors import InputError
from gyokan.cli.project_files import component_names, data_files
from gyokan.cli.yaml_text import YamlText
from gyokan.installation import SERVING_PACKAGES, hiding
from gyokan.project import REPLY_RESPONSE

_REMOVED_IN_RASA_3 = frozenset(
    """MappingPolicy FormPolicy FallbackPolicy TwoStageFallbackPolicy KerasPolicy EmbeddingPolicy SklearnPolicy
    EmbeddingIntentClassifier HFTransformersNLP LanguageModelTokenizer ConveRTTokenizer DucklingHTTPExtractor""".split()
)
_RASA_PRO = ("FlowPolicy", "EnterpriseSearchPolicy", "IntentlessPolicy", "CommandGenerator", "NLUCommandAdapter")


def require_rasa_3(project: Path, config: YamlText, domain: list[YamlText]) -> None:
    if sign := next(_signs_of_an_older_rasa(project, config, domain), None):
        raise InputError(
            f"This is not a Rasa 3 project: {sign}. gyokan needs Rasa 3.6. "
            "Follow Rasa's migration guide (`rasa data migrate` converts the domain), and run this again."
        )
    for name in component_names(config, "pipeline") + component_names(config, "policies"):
        if name.endswith(_RASA_PRO):
            raise InputError(f"{config.path} uses Rasa Pro's {name}. gyokan needs Rasa Open Source 3.6.")
    if config.data.get("recipe", "default.v1") != "default.v1":
        raise InputError(f"{config.path} has a recipe of its own. `gyokan init` can only edit `recipe: default.v1`.")


def version_notes(domain: list[YamlText]) -> Iterator[str]:
    """Rasa 3 reads some Rasa 2 files as they are, so the version alone is no reason to stop."""
    if old := next(filter(_is_marked_older, domain), None):
        yield f"{old.path} is marked as a Rasa 2 file, and gyokan needs Rasa 3.6. Check it with `rasa data validate`."


def hiding_notes(project: Path) -> Iterator[str]:
    for package in SERVING_PACKAGES:
        for path in filter(Path.exists, (project / f"{package}.py", project / package / "__init__.py")):
            yield hiding(path, package)


def rival_notes(project: Path, intents: Collection[str]) -> Iterator[str]:
    """The bot's own rules and stories that start by answering an intent which gyokan would."""
    for file in data_files(project):
        for key, kind, when in (
            ("rules", "rule", "ever generated"),
            ("stories", "story", "generated where it applies"),
        ):
            for item in _mappings(file.data.get(key)):
                if answered := _own_answer(item, intents):
                    yield (
                        f"{file.path}: the {kind} `{item.get(kind)}` answers `{answered[0]}` with `{answered[1]}`, "
                        f"and wins over gyokan, so no reply is {when}. "
                        f"Change its action to `{REPLY_RESPONSE}`, or list other `intents` under the KnowledgePolicy."
                    )


def _own_answer(item: dict[str, Any], intents: Collection[str]) -> tuple[str, str] | None:
    """One that has a condition, or that meets the intent midway, leaves gyokan the other cases."""
    steps = _mappings(item.get("steps"))
    actions = [step["action"] for step in steps if "action" in step]
    if not actions or REPLY_RESPONSE in actions or item.get("condition") or item.get("conversation_start"):
        return None
    said = (str(step.get("intent")) for step in _mappings(steps[0].get("or")) or steps[:1])
    return next(((intent, actions[0]) for intent in said if intent in intents), None)


def _signs_of_an_older_rasa(project: Path, config: YamlText, domain: list[YamlText]) -> Iterator[str]:
    if isinstance(config.data.get("pipeline"), str):
        yield f"{config.path} names a pipeline template"
    for name in component_names(config, "pipeline") + component_names(config, "policies"):
        if name in _REMOVED_IN_RASA_3:
            yield f"{config.path} uses {name}"
    for file in domain:
        if "templates" in file.data:
            yield f"{file.path} has `templates`"
        slots = file.get("slots", dict).values()
        if _is_marked_older(file) and any(isinstance(slot, dict) and "mappings" not in slot for slot in slots):
            yield f"{file.path} has Rasa 2's slots, with no `mappings`"
    if (project / "data/nlu.md").exists() and not any("nlu" in file.data for file in data_files(project)):
        yield f"{project / 'data/nlu.md'} is in Markdown"


def _is_marked_older(file: YamlText) -> bool:
    return str(file.data.get("version")).startswith("2")


def _mappings(items: object) -> list[dict[str, Any]]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
