"""A built knowledge base: the graph of facts, the index of prototypes and the builder's tables."""

import json
from pathlib import Path

from dialogue.errors import InputError
from knowledge.answers.catalogue import FILE_NAME, Catalogue
from knowledge.answers.tables import TableAnswerer
from knowledge.graph.sqlite import SqliteGraph
from knowledge.retrieval.prototypes import PrototypeIndex

FORMAT_VERSION = 1
MANIFEST = "knowledge.json"
GRAPH = "graph.sqlite"


def read_graph_id(folder: Path) -> str:
    """The hash of the graph's content, which also names its copy in Neo4j."""
    manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
    if manifest["version"] != FORMAT_VERSION:
        raise InputError(
            f"This knowledge base has format {manifest['version']}, and this gyokan reads format {FORMAT_VERSION}. "
            f"Upgrade rasa-gyokan."
        )
    return str(manifest["graph"])


def read_catalogue(folder: Path) -> Catalogue | None:
    """None if the builder gave no tables and no facts of their own."""
    if not json.loads((folder / MANIFEST).read_text(encoding="utf-8")).get("things"):
        return None
    if not (folder / FILE_NAME).exists():
        raise InputError(f"This knowledge base has lost its {FILE_NAME}. Copy or train the model again.")
    return Catalogue(folder / FILE_NAME)


class KnowledgeBase:
    """Needs nothing from `folder` once it has loaded."""

    def __init__(self, folder: Path) -> None:
        self.graph_id = read_graph_id(folder)
        self.graph = SqliteGraph(folder / GRAPH)
        self.prototypes = PrototypeIndex(folder)
        catalogue = read_catalogue(folder)
        self.tables = TableAnswerer(catalogue) if catalogue else None
