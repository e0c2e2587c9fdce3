"""The policy that decides when a reply is generated, and that carries the knowledge base in the model archive."""

from __future__ import annotations

import logging
import shutil
from dataclasses import asdict, dataclass, field
from typing import Any, Dict, Optional

from rasa.core.policies.policy import Policy, PolicyPrediction, SupportedData
from rasa.engine.graph import ExecutionContext
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.constants import DEFAULT_NLU_FALLBACK_INTENT_NAME
from rasa.shared.core.constants import ACTION_LISTEN_NAME
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, Event, SlotSet, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.exceptions import InvalidConfigException
from rasa.shared.utils.io import raise_warning
from sanic import Sanic

from dialogue.safety.verdict import Verdict
from gyokan.bundle import FOLDERS, Bundle, ReplyOptions
from gyokan.project import BUILD_CACHE, FIXED_REPLY, NLG_TYPE, REPLY_RESPONSE
from rasa_components.loaded_models import SERVERS, set_predicting_bundle
from rasa_components.options import read_options, shown_by_rasa
from rasa_components.safety import send_fixed_responses, verdict_on
from rasa_components.tables import table_answer

logger = logging.getLogger(__name__)

_NAME = "KnowledgePolicy"
_DEFAULT_INTENTS = ["chitchat"]
_ABOVE_RULES = 100
# A question with no examples gets an arbitrary intent, so its answer must beat a memorised story, though not a rule.
_ANSWER_LEAD = 1
_MISSING_NLG = (
    f"{_NAME} can only send the fixed response, because its NLG is not set. "
    f"Add these lines to endpoints.yml:\n\nnlg:\n  type: {NLG_TYPE}\n"
)


@dataclass(frozen=True)
class PolicyOptions(ReplyOptions):
    intents: list[str] = field(default_factory=_DEFAULT_INTENTS.copy)
    handover_action: str | None = None
    # Above TEDPolicy (1) and UnexpecTEDIntentPolicy (2); below memorised stories (3) and rules (6).
    priority: float = 2.5


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.POLICY_WITHOUT_END_TO_END_SUPPORT, is_trainable=True)
class KnowledgePolicy(Policy):
    """Policies run on the event loop at every step, so this only decides. KnowledgeNLG does the work."""

    def __init__(
        self,
        config: Dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> None:
        self._options = read_options(PolicyOptions, config, owner=_NAME)
        super().__init__(config, model_storage, resource, execution_context)
        self._bundle: Bundle | None = None

    @staticmethod
    def get_default_config() -> Dict[str, Any]:
        return asdict(PolicyOptions())

    @staticmethod
    def supported_data() -> SupportedData:
        return SupportedData.ML_DATA

    @classmethod
    def fingerprint_addon(cls, config: Dict[str, Any]) -> Optional[str]:
        # On a cache hit, Rasa asks again with the cached result in the config's place.
        if "facts" not in config:
            return None
        options = read_options(PolicyOptions, config, owner=_NAME)
        with shown_by_rasa(_NAME):
            return options.key()

    def train(self, domain: Domain, **kwargs: Any) -> Resource:
        self._check(domain)
        with shown_by_rasa(_NAME), self._model_storage.write_to(self._resource) as folder:
            for name, source in self._options.build(BUILD_CACHE).items():
                shutil.rmtree(folder / name, ignore_errors=True)
                shutil.copytree(source, folder / name)
        return self._resource

    @classmethod
    def load(
        cls,
        config: Dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> KnowledgePolicy:
        policy = cls(config, model_storage, resource, execution_context)
        # Fine-tuning loads the policy too, but only a trained model has an id.
        if not execution_context.model_id:
            return policy
        with shown_by_rasa(_NAME), model_storage.read_from(resource) as folder:
            device = next((server.device for server in SERVERS), None)
            policy._bundle = Bundle(policy._options, {name: folder / name for name in FOLDERS}, device=device)
        send_fixed_responses()
        for server in SERVERS:
            server.prepare(policy._bundle)
        # `rasa test` loads models with no NLG and no web server, and needs neither.
        if not SERVERS and Sanic._app_registry:
            logger.error(_MISSING_NLG)
        return policy

    def predict_action_probabilities(
        self,
        tracker: DialogueStateTracker,
        domain: Domain,
        rule_only_data: Optional[Dict[str, Any]] = None,
        **kwargs: Any,
    ) -> PolicyPrediction:
        set_predicting_bundle(self._bundle)
        message, last = tracker.latest_message, tracker.get_last_event_for(ActionExecuted)
        if message is None or last is None or self._bundle is None:
            return self._predict(None, domain)
        verdict = verdict_on(tracker, self._bundle.gate, expects_reply=message.intent_name in self._options.intents)
        alarm = verdict if verdict and self._bundle.gate.answers(verdict) else None
        # Harm never overrides a rule, since a bot's own business may well sound like it.
        danger = alarm if alarm and alarm.kind != "harm" else None
        if last.policy == _NAME and last.action_name in (REPLY_RESPONSE, self._options.handover_action):
            return self._predict(self._after(last, danger, tracker), domain, insists=True)
        if last.action_name != ACTION_LISTEN_NAME:
            return self._predict(None, domain)
        if danger:
            return self._predict(REPLY_RESPONSE, domain, insists=True, events=_undo_slots(tracker))
        is_answered = table_answer(tracker, self._bundle) is not None
        if not alarm and not is_answered and message.intent_name not in self._options.intents:
            return self._predict(None, domain)
        if not SERVERS and message.input_channel:
            logger.error(_MISSING_NLG)
        # The fallback rule only says that nothing understood the message, which the tables did.
        is_fallback = message.intent_name == DEFAULT_NLU_FALLBACK_INTENT_NAME and not tracker.active_loop_name
        return self._predict(REPLY_RESPONSE, domain, insists=is_answered and is_fallback, is_answer=is_answered)

    def _after(self, last: ActionExecuted, danger: Verdict | None, tracker: DialogueStateTracker) -> str:
        """What follows one of this policy's own actions."""
        if danger is None:
            return str(tracker.active_loop_name or ACTION_LISTEN_NAME)
        if self._options.handover_action and last.action_name == REPLY_RESPONSE and not danger.repeats:
            return self._options.handover_action
        # Asking the form's question again would be unkind after a cry for help. It waits for the next turn.
        return str(ACTION_LISTEN_NAME)

    def _predict(
        self,
        action: str | None,
        domain: Domain,
        *,
        insists: bool = False,
        is_answer: bool = False,
        events: list[Event] | None = None,
    ) -> PolicyPrediction:
        probabilities = self._default_predictions(domain)
        if action:
            probabilities[domain.index_for_action(action)] = 1.0
        # Hidden as a rule's turns are, so that a story goes on after small talk as if there had been none.
        return PolicyPrediction(
            probabilities,
            _NAME,
            _ABOVE_RULES if insists else self.priority + _ANSWER_LEAD * is_answer,
            optional_events=events,
            is_no_user_prediction=insists,
            hide_rule_turn=True,
        )

    def _check(self, domain: Domain) -> None:
        if REPLY_RESPONSE not in domain.responses:
            raise InvalidConfigException(
                f"{_NAME} needs a response to send when nothing is generated. Add it to domain.yml:\n\n"
                f"responses:\n  {REPLY_RESPONSE}:\n    - text: {FIXED_REPLY}\n"
            )
        if (action := self._options.handover_action) and action not in domain.action_names_or_texts:
            raise InvalidConfigException(
                f"{_NAME} hands over with `{action}`. Add it to domain.yml:\n\nactions:\n  - {action}\n"
            )
        for intent in sorted(set(self._options.intents) - set(domain.intents)):
            problem = f"{_NAME} answers the intent `{intent}`. Add it to domain.yml:\n\nintents:\n  - {intent}\n"
            if self._options.intents != _DEFAULT_INTENTS:
                raise InvalidConfigException(problem)
            raise_warning(problem)


def _undo_slots(tracker: DialogueStateTracker) -> list[Event]:
    """Put back the slots that the last message filled, as a form's `from_text` slot takes any text at all."""
    events = list(tracker.events)
    last = max(number for number, event in enumerate(events) if isinstance(event, UserUttered))
    before = DialogueStateTracker.from_events(tracker.sender_id, events[:last], slots=tracker.slots.values())
    filled = dict.fromkeys(event.key for event in events[last:] if isinstance(event, SlotSet))
    return [SlotSet(name, before.get_slot(name)) for name in filled]
