"""From source files to the folder of a knowledge base."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from tqdm import tqdm

from dialogue.storage.build_cache import cached_folder
from knowledge import base
from knowledge.answers import catalogue
from knowledge.building.catalogue import write_catalogue
from knowledge.building.edges import make_edges, rank_edges
from knowledge.building.pairs import Pairs
from knowledge.graph.sqlite import write_graph
from knowledge.sources.dialogue_files import SourcedDialogue, read_dialogues
from knowledge.sources.fact_files import SourcedFact, read_facts
from knowledge.sources.listing import Sources
from knowledge.sources.tables import Table, read_tables

_PACKAGE = Path(__file__).parent.parent
# Whole packages, so that no module which shapes a build can be forgotten.
_CODE = ("**/*.py", "../dialogue/**/*.py", "../dialogue/safety/wordlists/*.txt")


def build_key(sources: Sources) -> str:
    """Changes when a build would: with the sources' content, or with the code that reads them."""
    return hashlib.sha256(f"{sources.digest()} {_code_digest()}".encode()).hexdigest()[:24]


def build(sources: Sources, folder: Path) -> None:
    files = tqdm(sources.dialogues, desc="Reading dialogues", unit=" files", delay=0.5)
    write_base(
        (fact for file in sources.facts for fact in read_facts(file)),
        (dialogue for file in files for dialogue in read_dialogues(file)),
        folder,
        tables=read_tables(sources.tables),
    )


def build_cached(sources: Sources, cache: Path) -> Path:
    return cached_folder(cache / "knowledge" / build_key(sources), lambda folder: build(sources, folder))


def write_base(
    facts: Iterable[SourcedFact],
    dialogues: Iterable[SourcedDialogue],
    folder: Path,
    *,
    tables: Sequence[Table] = (),
    by_response: bool = False,
) -> None:
    edges = make_edges(facts)
    pairs = Pairs(edges, by_response=by_response)
    pairs.add(dialogues)
    folder.mkdir(parents=True, exist_ok=True)
    pairs.write(folder)
    edges = rank_edges(edges, pairs.usefulness)
    write_graph(folder / base.GRAPH, edges)
    graph_id = hashlib.sha256()
    for edge in edges:
        graph_id.update(json.dumps(edge).encode())
    things = write_catalogue(folder / catalogue.FILE_NAME, tables, (edge.fact for edge in edges if edge.own))
    for thing in things:
        graph_id.update(thing.to_json().encode())
    manifest = {"version": base.FORMAT_VERSION, "graph": graph_id.hexdigest()[:16], "files": base.checksums(folder)}
    (folder / base.MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")


@cache
def _code_digest() -> str:
    files = sorted(file for pattern in _CODE for file in _PACKAGE.glob(pattern))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
