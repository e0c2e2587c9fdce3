"""The names in a bot's training data, and the file in which a component keeps them."""

import json
from collections.abc import Iterator
from typing import Any

from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.utils.pattern_utils import read_lookup_table_file
from rasa.shared.nlu.constants import ENTITIES, TEXT
from rasa.shared.nlu.training_data.training_data import TrainingData

from dialogue.errors import InputError
from dialogue.names.lookup import Name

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


def annotations(data: TrainingData) -> Iterator[tuple[str, int, int, str]]:
    """The text, offsets and kind of each entity that an example marks."""
    for example in data.entity_examples:
        for entity in example.get(ENTITIES):
            if "start" in entity and "end" in entity:
                yield example.get(TEXT), entity["start"], entity["end"], entity["entity"]


def save(storage: ModelStorage, resource: Resource, **content: Any) -> None:
    with storage.write_to(resource) as folder:
        (folder / _FILE).write_text(json.dumps({"version": _VERSION, **content}), encoding="utf-8")


def saved(storage: ModelStorage, resource: Resource) -> dict[str, Any]:
    """Empty if the component was never trained, as the tokenizer of a model from gyokan 0.1 was not."""
    try:
        with storage.read_from(resource) as folder:
            stored = (folder / _FILE).read_bytes()
    except ValueError:
        return {}
    try:
        content: dict[str, Any] = json.loads(stored)
    except ValueError as error:
        raise InputError(f"the model's {_FILE} is damaged. Train the model again.") from error
    if content["version"] != _VERSION:
        raise InputError("the model was trained by a later gyokan. Upgrade rasa-gyokan, or train it again.")
    return content
