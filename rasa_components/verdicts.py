"""What the pipeline made of a text, read from its parse result."""

from collections.abc import Mapping
from typing import Any

from rasa.shared.constants import DEFAULT_NLU_FALLBACK_INTENT_NAME
from rasa.shared.nlu.constants import (
    ENTITIES,
    INTENT,
    INTENT_NAME_KEY,
    INTENT_RANKING_KEY,
    INTENT_RESPONSE_KEY,
    PREDICTED_CONFIDENCE_KEY,
    RESPONSE,
    RESPONSE_SELECTOR,
)

from dialogue.readings.reading import Verdict


def verdict_of(parsed: Mapping[str, Any]) -> Verdict:
    """A retrieval intent's label is that of its answer, such as faq/hours."""
    intent = parsed.get(INTENT) or {}
    fell_back = intent.get(INTENT_NAME_KEY) == DEFAULT_NLU_FALLBACK_INTENT_NAME
    if fell_back:
        ranking = parsed.get(INTENT_RANKING_KEY) or []
        intent = next((each for each in ranking if each[INTENT_NAME_KEY] != intent[INTENT_NAME_KEY]), intent)
    label, confidence = intent.get(INTENT_NAME_KEY), float(intent.get(PREDICTED_CONFIDENCE_KEY) or 0)
    has_entities = bool(parsed.get(ENTITIES))
    selectors = parsed.get(RESPONSE_SELECTOR) or {}
    if label in selectors.get("all_retrieval_intents", ()):
        answer = (selectors.get(label) or selectors.get("default") or {}).get(RESPONSE) or {}
        sureness = float(answer.get(PREDICTED_CONFIDENCE_KEY) or 0)
        return Verdict(answer.get(INTENT_RESPONSE_KEY) or label, confidence, fell_back, sureness, has_entities)
    return Verdict(label, confidence, fell_back, has_entities=has_entities)


def label_of(parsed: Mapping[str, Any]) -> str | None:
    """The label that the bot acts on."""
    verdict = verdict_of(parsed)
    return DEFAULT_NLU_FALLBACK_INTENT_NAME if verdict.fell_back else verdict.label
