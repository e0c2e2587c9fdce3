"""The pipeline's last component, which gives back the text that the user typed."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Dict, List, Optional

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.tokenizers.tokenizer import Token
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.exceptions import InvalidConfigException
from rasa.shared.nlu.constants import ENTITIES, TEXT, TEXT_TOKENS
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from dialogue.completion.result import Completion
from rasa_components.inferred_entities import admit, restore_entity
from rasa_components.options import ADDED_BY_RASA
from rasa_components.story_state import hide_inferred_entities_from_stories

PENDING = "gyokan_pending"


@dataclass(frozen=True)
class Pending:
    """What the completer leaves on a message for the restorer. `inferred_entities` of None allows all."""

    completion: Completion
    inferred_entities: list[str] | None


# Trainable only so that it appears in the training graph, where the completer looks for it.
@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class CompletionRestorer(GraphComponent):
    def __init__(self, resource: Resource) -> None:
        self._resource = resource

    @classmethod
    def create(
        cls,
        config: Dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> CompletionRestorer:
        if unknown := set(config).difference(ADDED_BY_RASA):
            raise InvalidConfigException(
                f"CompletionRestorer has no options. Does `{min(unknown)}` belong under ZeroAnaphoraCompleter?"
            )
        hide_inferred_entities_from_stories()
        return cls(resource)

    def train(self, training_data: TrainingData) -> Resource:
        return self._resource

    def process(self, messages: List[Message], tracker: Optional[DialogueStateTracker] = None) -> List[Message]:
        for message in messages:
            if pending := message.data.pop(PENDING, None):
                _restore(message, pending, tracker)
        return messages


def _restore(message: Message, pending: Pending, tracker: DialogueStateTracker | None) -> None:
    completion = pending.completion
    message.set(TEXT, completion.typed)
    restored = (restore_entity(entity, completion) for entity in message.get(ENTITIES, []))
    entities = admit([entity for entity in restored if entity], allowed=pending.inferred_entities, tracker=tracker)
    message.set(ENTITIES, entities, add_to_output=True)
    spans = ((completion.typed_offset(t.start), completion.typed_offset(t.end)) for t in message.get(TEXT_TOKENS, []))
    message.set(TEXT_TOKENS, [Token(completion.typed[start:end], start, end) for start, end in spans if start < end])
