"""The pipeline's first component, which gives the others a few readings of a turn beside the typed one."""

from __future__ import annotations

import logging
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Dict, List, Optional

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.constants import TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from dialogue.analysis import analyser
from dialogue.completion.result import Completion, Kind
from dialogue.errors import without_message
from dialogue.readings.reader import Reader
from dialogue.turns import Turn
from gyokan.completer import Completer, CompletionOptions
from gyokan.project import BUILD_CACHE
from rasa_components import metrics
from rasa_components.bot_vocabulary import load_vocabulary, save_vocabulary
from rasa_components.hearing import heard_in, waiting_in
from rasa_components.options import read_options, shown_by_rasa
from rasa_components.pending import PENDING, Limits, Rewritten, Undecided, count, report
from rasa_components.pipeline_order import UncachedResource, check_order

logger = logging.getLogger(__name__)

_NAME = "ZeroAnaphoraCompleter"
_OWN_ANALYSER = "analyser"
# A model with no vocabulary cannot check a reading, so it gets only the kinds that it was built with.
_RELEASED_KINDS: frozenset[Kind] = frozenset({"argument", "reference", "offer"})
_AS_TYPED = ContextVar("as_typed", default=False)


@dataclass(frozen=True)
class CompleterOptions(CompletionOptions):
    report_only: bool = False
    inferred_entities: list[str] | None = None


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
        self._reader: Reader | None = None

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
                component._load()
        return component

    def train(self, training_data: TrainingData) -> Resource:
        check_order(self._context.graph_schema)
        source = Path(self._options.model) if self._options.model else analyser.WEIGHTS
        with shown_by_rasa(_NAME), self._storage.write_to(self._resource) as folder:
            analyser.read_description(source)
            if self._options.examples:
                from training.analyser.fine_tuning import fine_tuned

                source = fine_tuned(source, Path(self._options.examples), cache=BUILD_CACHE)
            save_vocabulary(training_data, self._context.graph_schema, folder)
            shutil.rmtree(folder / _OWN_ANALYSER, ignore_errors=True)
            if self._options.model or self._options.examples:
                (folder / _OWN_ANALYSER).mkdir()
                for name in analyser.FILES:
                    shutil.copy(source / name, folder / _OWN_ANALYSER)
        return UncachedResource(self._resource.name, output_fingerprint=_NAME)

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        return training_data

    def process(self, messages: List[Message], tracker: Optional[DialogueStateTracker] = None) -> List[Message]:
        """Without a tracker, Rasa is featurising past turns for an end-to-end policy, and those stay as typed."""
        if tracker is None or _AS_TYPED.get():
            return messages
        return [*messages, *(reading for message in messages for reading in self._readings(message, tracker))]

    def _readings(self, message: Message, tracker: DialogueStateTracker) -> list[Message]:
        typed, started = message.get(TEXT), time.perf_counter()
        if self._completer is None or not isinstance(typed, str):
            return []
        limits = Limits(self._options.report_only, self._options.inferred_entities)
        try:
            heard, waiting = heard_in(tracker), waiting_in(tracker)
            if self._reader:
                pending = Undecided(self._reader.plan(heard, typed, waiting), limits, time.perf_counter() - started)
                readings = list(pending.messages(message))
                message.set(PENDING, pending)
                return readings
            turns = [*(each.turn for each in heard), Turn("user", typed)]
            completion = self._completer.core.complete(turns, insert=waiting is None, kinds=_RELEASED_KINDS)
            count(completion, time.perf_counter() - started)
        except Exception as error:
            # The turn is worth more than its completion.
            logger.error("The turn goes on as typed, since %s failed with %s", _NAME, without_message(error))
            completion = Completion(typed)
            metrics.record("completion", "failed", {"complete": time.perf_counter() - started})
        report(message, completion, limits, time.perf_counter() - started)
        if completion.insertions and not limits.report_only:
            message.set(PENDING, Rewritten(completion, limits))
            message.set(TEXT, completion.text)
        return []

    def _load(self) -> None:
        options, is_taught = self._options, bool(self._options.model or self._options.examples)
        with self._storage.read_from(self._resource) if is_taught else nullcontext() as folder:
            self._completer = Completer(
                threshold=options.threshold,
                insert_participants=options.insert_participants,
                model=folder and folder / _OWN_ANALYSER,
                placement_model=options.placement_model,
            )
        if vocabulary := load_vocabulary(self._storage, self._resource, self._context.graph_schema):
            trusts = is_taught or options.insert_participants or bool(options.placement_model)
            self._reader = Reader(self._completer.core, vocabulary, threshold=options.threshold, trusts_analyser=trusts)


@contextmanager
def as_typed() -> Iterator[None]:
    """Within this, a model reads each turn as it would with no completer, so that the two can be compared."""
    token = _AS_TYPED.set(True)
    try:
        yield
    finally:
        _AS_TYPED.reset(token)
