"""The names in a bot's training data, and the file in which a component keeps them."""

from __future__ import annotations

import json
from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, Dict

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.utils.pattern_utils import read_lookup_table_file
from rasa.shared.nlu.constants import ENTITIES, TEXT
from rasa.shared.nlu.training_data.training_data import TrainingData

from dialogue.errors import InputError
from dialogue.names.lookup import Name
from rasa_components.options import shown_by_rasa

_FILE, _VERSION = "names.json", 1


def listed_names(data: TrainingData) -> list[Name]:
    """The lookup tables' entries, and the synonyms of each."""
    names = []
    for table in data.lookup_tables:
        entries = (
            table["elements"] if isinstance(table["elements"], list) else read_lookup_table_file(table["elements"])
        )
        values = dict.fromkeys(entry.strip() for entry in entries)
        names += [Name(value, table["name"], value) for value in values]
        names += [Name(text, table["name"], value) for text, value in data.entity_synonyms.items() if value in values]
    return names


def marked_entities(data: TrainingData) -> Iterator[tuple[str, int, int, str]]:
    """The text, offsets and kind of each entity that an example marks."""
    for example in data.entity_examples:
        for entity in example.get(ENTITIES):
            if "start" in entity and "end" in entity:
                yield example.get(TEXT), entity["start"], entity["end"], entity["entity"]


class NameKeeper(GraphComponent):
    """A component that keeps in the model archive what it learnt of the bot's names."""

    _storage: ModelStorage
    _resource: Resource

    @abstractmethod
    def __init__(self, config: Dict[str, Any]) -> None: ...

    @abstractmethod
    def _restore(self, stored: dict[str, Any]) -> None: ...

    @classmethod
    def create(
        cls,
        config: Dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> NameKeeper:
        component = cls(config)
        component._storage, component._resource = model_storage, resource
        return component

    @classmethod
    def load(
        cls,
        config: Dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> NameKeeper:
        component = cls.create(config, model_storage, resource, execution_context)
        try:
            with model_storage.read_from(resource) as folder:
                stored = (folder / _FILE).read_bytes()
        except ValueError:
            # It was never trained, as the tokenizer of a model from gyokan 0.1 was not.
            return component
        with shown_by_rasa(cls.__name__):
            component._restore(_parsed(stored))
        return component

    def _save(self, **content: Any) -> Resource:
        with self._storage.write_to(self._resource) as folder:
            (folder / _FILE).write_text(json.dumps({"version": _VERSION, **content}), encoding="utf-8")
        return self._resource


def _parsed(stored: bytes) -> dict[str, Any]:
    try:
        content: dict[str, Any] = json.loads(stored)
    except ValueError as error:
        raise InputError(f"the model's {_FILE} is damaged. Train the model again.") from error
    if content["version"] != _VERSION:
        raise InputError("the model was trained by a later gyokan. Upgrade rasa-gyokan, or train it again.")
    return content
