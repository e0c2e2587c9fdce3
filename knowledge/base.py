"""A built knowledge base: the graph of facts, the index of prototypes and the builder's tables."""

import json
import sqlite3
import zipfile
import zlib
from pathlib import Path
from typing import Any

from dialogue.errors import InputError
from knowledge.answers.catalogue import FILE_NAME, Catalogue
from knowledge.answers.tables import TableAnswerer
from knowledge.graph.sqlite import SqliteGraph
from knowledge.retrieval.prototypes import PrototypeIndex

FORMAT_VERSION = 1
MANIFEST = "knowledge.json"
GRAPH = "graph.sqlite"


def read_graph_id(folder: Path) -> str:
    """The hash of the graph's and the tables' content, which also names their copy in Neo4j."""
    return str(_manifest(folder)["graph"])


def read_catalogue(folder: Path) -> Catalogue | None:
    """None if the builder gave no tables and no facts of their own."""
    return Catalogue(folder / FILE_NAME) if FILE_NAME in _manifest(folder).get("files", ()) else None


def checksums(folder: Path) -> dict[str, int]:
    files = (path for path in sorted(folder.rglob("*")) if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): zlib.crc32(path.read_bytes()) for path in files}


class KnowledgeBase:
    """Needs nothing from `folder` once it has loaded."""

    def __init__(self, folder: Path) -> None:
        self.graph_id = read_graph_id(folder)
        found = checksums(folder)
        for name, checksum in _manifest(folder).get("files", {}).items():
            if found.get(name) != checksum:
                raise _damaged(name)
        # Release 0.1.0 stored no checksums, so its files can only be judged by reading them.
        try:
            self.graph = SqliteGraph(folder / GRAPH)
            self.prototypes = PrototypeIndex(folder)
        except (OSError, EOFError, ValueError, KeyError, sqlite3.Error, zipfile.BadZipFile) as error:
            raise _damaged(str(error)) from error
        catalogue = read_catalogue(folder)
        self.tables = TableAnswerer(catalogue) if catalogue else None


def _manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        version = manifest["version"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise _damaged(MANIFEST) from error
    if version != FORMAT_VERSION:
        raise InputError(
            f"This knowledge base has format {version}, and this gyokan reads format {FORMAT_VERSION}. "
            f"Upgrade rasa-gyokan."
        )
    return manifest


def _damaged(detail: str) -> InputError:
    return InputError(
        f"This knowledge base is damaged ({detail}). Copy the model again, or clear gyokan's cache and train it again."
    )
