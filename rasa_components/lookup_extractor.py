"""Entities from lookup tables, matched as Japanese needs."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import asdict, dataclass
from typing import Any, Dict, List

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.nlu.extractors.extractor import EntityExtractorMixin
from rasa.shared.nlu.constants import ENTITIES, TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from dialogue.names.lookup import Lookup, Name, followers_in
from gyokan.options import require
from rasa_components import bot_names
from rasa_components.options import read_options, shown_by_rasa
from rasa_components.tokenizer import MAX_CHARACTERS

_NAME = "JapaneseLookupExtractor"


@dataclass(frozen=True)
class LookupOptions:
    entities: list[str] | None = None


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=True)
class JapaneseLookupExtractor(bot_names.NameKeeper, EntityExtractorMixin):
    """An entity's value is the name as the table lists it, however the user spelt it."""

    def __init__(self, config: Dict[str, Any]) -> None:
        self._options = read_options(LookupOptions, config, owner=_NAME)
        self._lookup = Lookup([])

    @staticmethod
    def get_default_config() -> Dict[str, Any]:
        return asdict(LookupOptions())

    def _restore(self, stored: dict[str, Any]) -> None:
        self._lookup = Lookup(map(Name._make, stored["names"]), stored["followers"])

    def train(self, training_data: TrainingData) -> Resource:
        listed = bot_names.listed_names(training_data)
        tables = {name.kind for name in listed}
        # As in Rasa's own extractor, a table that is named after no entity only serves the featurizers.
        kinds = self._options.entities or tables & training_data.entities
        with shown_by_rasa(_NAME):
            require(
                bool(kinds),
                "no lookup table is named after an entity that an example marks. "
                "Add a `- lookup:` to the NLU data, or name the tables to use, as in `entities: [item]`.",
            )
            for kind in kinds:
                require(kind in tables, f"`entities` names `{kind}`, but the NLU data has no `- lookup: {kind}`.")
        followers = defaultdict(set)
        for text, _, end, kind in bot_names.marked_entities(training_data):
            if kind in kinds:
                followers[kind].update(followers_in(text, end))
        return self._save(
            names=[name for name in listed if name.kind in kinds],
            followers={kind: sorted(words) for kind, words in followers.items()},
        )

    def process(self, messages: List[Message]) -> List[Message]:
        for message in messages:
            earlier = message.get(ENTITIES, [])
            found = [
                {"entity": name.kind, "start": start, "end": end, "value": name.value}
                for start, end, name in self._lookup.find((message.get(TEXT) or "")[:MAX_CHARACTERS])
                # What the bot's own extractors found stays as it is, and is not given twice.
                if not any(
                    other["entity"] == name.kind and other.get("start", end) < end and start < other.get("end", start)
                    for other in earlier
                )
            ]
            message.set(ENTITIES, earlier + self.add_extractor_name(found), add_to_output=True)
        return messages
