"""The safety gate in Rasa: its verdicts in the tracker, and its fixed responses."""

import time
from functools import cache
from typing import Any

from rasa.core.actions.action import ActionBotResponse
from rasa.core.nlg import TemplatedNaturalLanguageGenerator
from rasa.shared.core.constants import IS_EXTERNAL
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from dialogue.safety.gate import Gate
from dialogue.safety.responses import NAMES, response_to
from dialogue.safety.verdict import Verdict
from gyokan.project import REPLY_RESPONSE, SAFETY_RESPONSE_PREFIX
from rasa_components import metrics
from rasa_components.history import session_messages
from rasa_components.loaded_models import predicting_bundle

SAFETY = "safety"


def verdict_on(
    tracker: DialogueStateTracker, gate: Gate, *, thorough: bool = False, expects_reply: bool = False
) -> Verdict | None:
    """Judge the latest message once, and keep the verdict in its parse data. A reminder has none.

    A count cannot be taken back. So a turn is counted when it is first judged, and if the caller `expects_reply`,
    under the verdict that the reply will get.
    """
    message = tracker.latest_message
    if not message or not message.text or message.metadata.get(IS_EXTERNAL):
        return None
    verdict = _kept(message)
    if verdict is None or (thorough and verdict.source == "screen"):
        started = time.perf_counter()
        said = [event for event in session_messages(tracker) if isinstance(event, UserUttered)]
        if not said or not _is_same(said[-1], message):
            # A fallback took the latest message back, and this earlier one has been answered.
            return verdict
        # A form or a fallback may log the same message again.
        earlier = next((event for event in reversed(said) if not _is_same(event, message)), None)
        previous = (earlier.text, _kept(earlier) or gate.judge(earlier.text, thorough=False)) if earlier else ("", None)
        judged = gate.judge(message.text, *previous, thorough=thorough)
        if verdict is None:
            is_provisional = expects_reply and judged.source == "screen"
            counted = gate.judge(message.text, *previous) if is_provisional else judged
            metrics.record("verdict", counted.kind, {"safety": time.perf_counter() - started})
        message.parse_data[SAFETY], verdict = judged.to_json(), judged
    return verdict


@cache
def send_fixed_responses() -> None:
    """Make utter_gyokan_reply send the gate's response when there is one.

    A bot may have no NLG of ours and none of these responses in its domain, and a policy can only name an action
    that the domain has. So the action's method is wrapped. Every other response is run exactly as before.
    """
    run = ActionBotResponse.run

    async def guarded(
        action: ActionBotResponse, output_channel: Any, nlg: Any, tracker: DialogueStateTracker, domain: Domain
    ) -> Any:
        bundle = predicting_bundle() if action.utter_action == REPLY_RESPONSE else None
        verdict = verdict_on(tracker, bundle.gate, thorough=True) if bundle else None
        if not (bundle and verdict and bundle.gate.answers(verdict)):
            return await run(action, output_channel, nlg, tracker, domain)
        name, text = response_to(verdict, [name for name in NAMES if SAFETY_RESPONSE_PREFIX + name in domain.responses])
        metrics.record("reply", name.removesuffix("_again"))
        action, default = ActionBotResponse(SAFETY_RESPONSE_PREFIX + name), {"text": text}
        own = domain.responses.get(action.utter_action, [])
        # The builder's wording may be only for another channel, or under a condition.
        is_always_worded = any("channel" not in variant and "condition" not in variant for variant in own)
        responses = {action.utter_action: own if is_always_worded else [*own, default]}
        return await run(action, output_channel, TemplatedNaturalLanguageGenerator(responses), tracker, domain)

    ActionBotResponse.run = guarded


def _kept(message: UserUttered) -> Verdict | None:
    stored = dict(message.parse_data).get(SAFETY)
    return Verdict.from_json(stored) if isinstance(stored, dict) else None


def _is_same(event: UserUttered, message: UserUttered) -> bool:
    return event is message or (bool(event.message_id) and event.message_id == message.message_id)
