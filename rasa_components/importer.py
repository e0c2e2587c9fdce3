"""An importer that tells Rasa's validator which intents and responses the policy uses with no rule."""

from collections.abc import Mapping
from copy import copy
from functools import cache
from typing import Any

from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, Event, UserUttered
from rasa.shared.core.training_data.structures import StoryGraph, StoryStep
from rasa.shared.importers.rasa import RasaFileImporter
from rasa.validator import Validator

from dialogue.safety.responses import NAMES
from gyokan.project import REPLY_RESPONSE, SAFETY_RESPONSE_PREFIX
from rasa_components.policy import KnowledgePolicy


class KnowledgeImporter(RasaFileImporter):
    """Reads the same data as Rasa's own. An importer is the only component that `rasa data validate` loads."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _count_the_policy_as_a_story()


@cache
def _count_the_policy_as_a_story() -> None:
    """An importer's stories are also trained on, and Rasa has no hook for the validator, so that is wrapped."""
    verify_nlu = Validator.verify_nlu

    # The check for conflicting stories is another method, and sees only the bot's own.
    def with_the_policy(validator: Validator, ignore_warnings: bool = True) -> bool:
        step = StoryStep(KnowledgePolicy.__name__, events=_used_by_policy(validator.config, validator.domain))
        validator = copy(validator)
        validator.story_graph = validator.story_graph.merge(StoryGraph([step]))
        return verify_nlu(validator, ignore_warnings)

    Validator.verify_nlu = with_the_policy


def _used_by_policy(config: Mapping[str, Any], domain: Domain) -> list[Event]:
    events: list[Event] = []
    for policy in config.get("policies") or []:
        if str(policy.get("name")).endswith(f".{KnowledgePolicy.__name__}"):
            options = KnowledgePolicy.get_default_config() | policy
            # The policy itself explains a wrong option, when it is trained.
            intents = options["intents"] if isinstance(options["intents"], list) else []
            responses = [REPLY_RESPONSE, options["handover_action"], *(SAFETY_RESPONSE_PREFIX + name for name in NAMES)]
            events += [UserUttered(intent={"name": name}) for name in domain.intents if name in intents]
            events += [ActionExecuted(name) for name in domain.responses if name in responses]
    return events
