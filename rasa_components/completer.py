"""The pipeline's first component, which writes omitted words into the text that the others see."""

from __future__ import annotations

import logging
import shutil
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Dict, List, Optional

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.core.constants import REQUESTED_SLOT
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.constants import TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from dialogue.analysis import analyser
from dialogue.completion.completer import DEFAULT_THRESHOLD, Completer
from dialogue.completion.placement import Placer, place_by_grammar
from dialogue.completion.result import Completion
from dialogue.errors import without_message
from dialogue.turns import Turn
from gyokan.options import require
from gyokan.project import BUILD_CACHE
from rasa_components import metrics
from rasa_components.history import COMPLETION, typed_turns
from rasa_components.options import read_options, shown_by_rasa
from rasa_components.pipeline_order import UncachedResource, check_order
from rasa_components.restorer import PENDING, Pending

logger = logging.getLogger(__name__)

_NAME = "ZeroAnaphoraCompleter"
_OWN_ANALYSER = "analyser"


@dataclass(frozen=True)
class CompleterOptions:
    threshold: float = DEFAULT_THRESHOLD
    report_only: bool = False
    inferred_entities: list[str] | None = None
    insert_participants: bool = False
    examples: str | None = None
    model: str | None = None
    placement_model: str | None = None

    def __post_init__(self) -> None:
        require(0 < self.threshold <= 1, f"`threshold` is {self.threshold}. It must be above 0 and at most 1.")


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=True)
class ZeroAnaphoraCompleter(GraphComponent):
    """All history comes from the tracker, so nothing can pass from one conversation to another."""

    def __init__(
        self,
        config: Dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> None:
        self._options = read_options(CompleterOptions, config, owner=_NAME)
        self._storage, self._resource, self._context = model_storage, resource, execution_context
        self._completer: Completer | None = None

    @staticmethod
    def get_default_config() -> Dict[str, Any]:
        return asdict(CompleterOptions())

    @classmethod
    def create(
        cls,
        config: Dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> ZeroAnaphoraCompleter:
        return cls(config, model_storage, resource, execution_context)

    @classmethod
    def load(
        cls,
        config: Dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> ZeroAnaphoraCompleter:
        component = cls(config, model_storage, resource, execution_context)
        # Training loads the component too, but only a trained model has an id.
        if execution_context.model_id:
            with shown_by_rasa(_NAME):
                component._completer = component._load_completer()
        return component

    def train(self, training_data: TrainingData) -> Resource:
        check_order(self._context.graph_schema)
        source = Path(self._options.model) if self._options.model else analyser.WEIGHTS
        with shown_by_rasa(_NAME), self._storage.write_to(self._resource) as folder:
            analyser.read_description(source)
            if self._options.examples:
                from training.analyser.fine_tuning import fine_tuned

                source = fine_tuned(source, Path(self._options.examples), cache=BUILD_CACHE)
            shutil.rmtree(folder / _OWN_ANALYSER, ignore_errors=True)
            if source != analyser.WEIGHTS:
                (folder / _OWN_ANALYSER).mkdir()
                for name in analyser.FILES:
                    shutil.copy(source / name, folder / _OWN_ANALYSER)
        return UncachedResource(self._resource.name, output_fingerprint=_NAME)

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        return training_data

    def process(self, messages: List[Message], tracker: Optional[DialogueStateTracker] = None) -> List[Message]:
        """Without a tracker, Rasa is featurising past turns for an end-to-end policy, and those stay as typed."""
        if tracker is not None:
            for message in messages:
                self._complete(message, tracker)
        return messages

    def _complete(self, message: Message, tracker: DialogueStateTracker) -> None:
        typed, started = message.get(TEXT), time.perf_counter()
        if self._completer is None or not isinstance(typed, str):
            return
        form_waits = bool(tracker.active_loop_name and tracker.current_slot_values().get(REQUESTED_SLOT))
        try:
            completion = self._completer.complete([*typed_turns(tracker), Turn("user", typed)], insert=not form_waits)
            outcome = "completed" if completion.insertions else "abstained"
        except Exception as error:
            # The turn is worth more than its completion.
            logger.error("The turn goes on as typed, since %s failed with %s", _NAME, without_message(error))
            completion, outcome = Completion(typed), "failed"
        seconds = time.perf_counter() - started
        metrics.record("completion", outcome, {"complete": seconds})
        applied = bool(completion.insertions) and not self._options.report_only
        report = {"text": completion.text, "applied": applied, **completion.to_json(), "seconds": round(seconds, 4)}
        message.set(COMPLETION, report, add_to_output=True)
        if applied:
            message.set(PENDING, Pending(completion, self._options.inferred_entities))
            message.set(TEXT, completion.text)

    def _load_completer(self) -> Completer:
        options = self._options
        if options.model or options.examples:
            with self._storage.read_from(self._resource) as folder:
                network = analyser.Analyser(folder / _OWN_ANALYSER)
        else:
            network = analyser.Analyser()
        placer: Placer = place_by_grammar
        if options.placement_model:
            from dialogue.completion.likelihood_placement import LikelihoodPlacer

            placer = LikelihoodPlacer.load(options.placement_model)
        return Completer(
            network, threshold=options.threshold, insert_participants=options.insert_participants, placer=placer
        )
