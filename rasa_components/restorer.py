"""The pipeline's last component, which keeps one reading of a turn and gives back the text that the user typed."""

from __future__ import annotations

import logging
from typing import Any, Dict, List, Optional

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.exceptions import InvalidConfigException
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from dialogue.errors import without_message
from rasa_components.options import ADDED_BY_RASA
from rasa_components.pending import PENDING, READING
from rasa_components.story_state import hide_inferred_entities_from_stories

logger = logging.getLogger(__name__)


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
        readings = {message.get(READING): message for message in messages if message.get(READING)}
        turns = [message for message in messages if not message.get(READING)]
        for message in turns:
            if pending := message.data.pop(PENDING, None):
                try:
                    pending.settle(message, readings, tracker)
                except Exception as error:
                    logger.error(
                        "The turn goes on as typed, since CompletionRestorer failed with %s", without_message(error)
                    )
        return turns
