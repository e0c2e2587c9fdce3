"""Making `rasa train` fail when the completer and the restorer are not where they must be."""

import re
from pathlib import Path

from rasa.engine.graph import GraphSchema
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.tokenizers.tokenizer import Tokenizer
from rasa.shared.exceptions import InvalidConfigException

_COMPLETER, _RESTORER = "ZeroAnaphoraCompleter", "CompletionRestorer"


class UncachedResource(Resource):
    """Rasa trains its owner every time, and still takes later components from the cache.

    Otherwise, with the restorer deleted from config.yml and all else cached, nothing would run to notice.
    """

    def to_cache(self, directory: Path, model_storage: ModelStorage) -> None:
        return

    @classmethod
    def from_cache(cls, node_name: str, directory: Path, model_storage: ModelStorage, output_fingerprint: str) -> None:
        return None


def check_order(schema: GraphSchema) -> None:
    """`schema` is the training graph, whose nodes' names end in their place in the pipeline."""
    places = {
        node.uses: int(found[0])
        for name, node in schema.nodes.items()
        if (found := re.search(r"\d+$", name)) and "training_data" in node.needs
    }
    order = sorted(places, key=places.__getitem__)
    names = [component.__name__ for component in order]
    if names[-1] != _RESTORER:
        raise InvalidConfigException(
            f"{_COMPLETER} needs the restorer to give the user's own text back. "
            f"In config.yml, end the pipeline with this line:\n\n  - name: rasa_components.{_RESTORER}\n"
        )
    if any(issubclass(component, Tokenizer) for component in order[: names.index(_COMPLETER)]):
        raise InvalidConfigException(
            f"{_COMPLETER} changes the text, so it must come before the tokenizer. "
            f"In config.yml, start the pipeline with this line:\n\n  - name: rasa_components.{_COMPLETER}\n"
        )
