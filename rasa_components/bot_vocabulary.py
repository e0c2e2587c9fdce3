"""A bot's vocabulary: learnt from its data at `rasa train`, kept in the model, and joined by its domain on loading."""

from collections.abc import Iterator
from pathlib import Path

from rasa.engine.graph import GraphSchema
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.graph_components.providers.domain_provider import DomainProvider
from rasa.shared.core.domain import Domain
from rasa.shared.nlu.constants import ENTITIES, TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from dialogue.names.lookup import Name
from dialogue.readings.learning import Example, learn
from dialogue.readings.names import Named, Thing
from dialogue.readings.vocabulary import Vocabulary
from knowledge.sources.tables import TableFiles
from rasa_components.bot_domain import with_domain
from rasa_components.bot_names import listed_names
from rasa_components.bot_stories import steps_in

_FILE = "vocabulary.json"


def save_vocabulary(data: TrainingData, schema: GraphSchema, folder: Path) -> None:
    examples = [_example(message) for message in data.intent_examples if message.get(TEXT)]
    answers = {
        name.removeprefix("utter_"): [variant[TEXT] for variant in variants if isinstance(variant.get(TEXT), str)]
        for name, variants in data.responses.items()
    }
    listed = [*listed_names(data), *_rows(schema)]
    learn(examples, listed=listed, synonyms=data.entity_synonyms, answers=answers).save(folder / _FILE)


def _example(message: Message) -> Example:
    marked = [entity for entity in message.get(ENTITIES, []) if "start" in entity and "end" in entity]
    named = tuple(Named(e["start"], e["end"], Thing(e["entity"], str(e["value"]))) for e in marked)
    return Example(message.get(TEXT), message.get_full_intent(), named, tuple(e.get("role") or "" for e in marked))


def _rows(schema: GraphSchema) -> Iterator[Name]:
    """The things in the tables that the policy answers from."""
    for node in schema.nodes.values():
        if node.uses.__name__ == "KnowledgePolicy":
            for file in TableFiles.named(node.config.get("tables")).files:
                for row, aliases in TableFiles((file,)).row_names().items():
                    yield from (Name(text, f"table {file}", row) for text in (row, *aliases))


def load_vocabulary(storage: ModelStorage, resource: Resource, schema: GraphSchema) -> Vocabulary | None:
    """None for a model from gyokan 0.1. Rasa gives a pipeline no domain, which a model of NLU alone lacks."""
    try:
        with storage.read_from(resource) as folder:
            stored = (folder / _FILE).read_text(encoding="utf-8")
    except (ValueError, FileNotFoundError):
        return None
    vocabulary = Vocabulary.from_json(stored)
    provider = next((node.resource for node in schema.nodes.values() if node.uses is DomainProvider), None)
    if provider is None:
        return vocabulary
    with storage.read_from(provider) as folder:
        return with_domain(vocabulary, Domain.from_path(folder), steps_in(storage, schema))
