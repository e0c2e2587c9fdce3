"""What the pipeline made of a text, read from its parse result."""

from collections.abc import Mapping
from dataclasses import replace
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
    verdict = Verdict(*_scored(intent), has_entities=bool(parsed.get(ENTITIES)))
    if verdict.label == DEFAULT_NLU_FALLBACK_INTENT_NAME:
        ranking = tuple(each for each in map(_scored, parsed.get(INTENT_RANKING_KEY) or []) if each[0] != verdict.label)
        label, confidence = ranking[0] if ranking else _scored(intent)
        # FallbackClassifier gives its threshold as its confidence.
        verdict = replace(
            verdict, label=label, confidence=confidence, fell_back=True, ranking=ranking, threshold=verdict.confidence
        )
    selectors = parsed.get(RESPONSE_SELECTOR) or {}
    if verdict.label in selectors.get("all_retrieval_intents", ()):
        answer = (selectors.get(verdict.label) or selectors.get("default") or {}).get(RESPONSE) or {}
        sureness = float(answer.get(PREDICTED_CONFIDENCE_KEY) or 0)
        return replace(verdict, label=answer.get(INTENT_RESPONSE_KEY) or verdict.label, answer_confidence=sureness)
    return verdict


def _scored(intent: Mapping[str, Any]) -> tuple[Any, float]:
    return intent.get(INTENT_NAME_KEY), float(intent.get(PREDICTED_CONFIDENCE_KEY) or 0)


def label_of(parsed: Mapping[str, Any]) -> str | None:
    """The label that the bot acts on."""
    verdict = verdict_of(parsed)
    return DEFAULT_NLU_FALLBACK_INTENT_NAME if verdict.fell_back else verdict.label
