"""Selection against a bare Pyserini search, on Neo4j, and at ten times the corpus.

Arguments: a facts gold file, ConceptNet, RealPersonaChat's folder, and optionally some of the parts memory, search,
neo4j and scale. The third starts the tests' Neo4j server.
"""

import json
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from statistics import median

import gyokan
from benchmarks.measuring import median_ms, memory_mb, read_gold, report
from dialogue.storage.build_cache import user_cache
from knowledge.base import KnowledgeBase
from knowledge.building.build import build_cached, write_base
from knowledge.graph.base import FactGraph
from knowledge.graph.neo4j import Neo4jAddress, Neo4jStore
from knowledge.retrieval.jvm import java_class
from knowledge.selection.selector import DEFAULT_TOP, FactSelector
from knowledge.selection.topic import Topic
from knowledge.sources.dialogue_files import SourcedDialogue, read_dialogues
from knowledge.sources.fact_files import read_facts
from knowledge.sources.listing import Sources
from knowledge.vectors import shipped_vectors
from tests.servers.processes import NEO4J_PASSWORD, neo4j_server, set_neo4j_password

_PARTS = ("memory", "search", "neo4j", "scale")
_BLOCK = 100


def build(sources: Sources, copies: int, folder: Path) -> float:
    """Seconds to build. In each further copy of a dialogue, a tenth of the turns are swapped for others."""

    def dialogues() -> Iterator[SourcedDialogue]:
        rng = random.Random(0)
        for copy in range(copies):
            for dialogue in (dialogue for file in sources.dialogues for dialogue in read_dialogues(file)):
                texts = [rng.choice(dialogue.texts) if copy and rng.random() < 0.1 else text for text in dialogue.texts]
                yield SourcedDialogue(texts, own=False)

    started = time.perf_counter()
    write_base((fact for file in sources.facts for fact in read_facts(file)), dialogues(), folder)
    return round(time.perf_counter() - started, 1)


def bare_search(base: KnowledgeBase, folder: Path) -> Callable[[str], object]:
    """What Pyserini's LuceneSearcher does, over the same documents."""
    indexer, queries = java_class("io.anserini.index.SimpleIndexer")(str(folder)), base.prototypes.queries
    for row in range(queries.shape[0]):
        entries = slice(*queries.indptr[row : row + 2])
        contents = " ".join(map(str, queries.indices[entries].repeat(queries.data[entries])))
        indexer.addRawDocument(json.dumps({"id": str(row), "contents": contents}))
    indexer.close(True)
    searcher = java_class("io.anserini.search.SimpleSearcher")(str(folder))
    return lambda query: [hit.docid for hit in searcher.search(query, 5 * DEFAULT_TOP)]


def selection_ms(base: KnowledgeBase, graph: FactGraph, histories: Sequence[list[str]]) -> float:
    selector = FactSelector(graph=graph, index=base.prototypes, vectors=shipped_vectors())
    median_ms(selector.select, histories)
    return median_ms(selector.select, histories)


def against_search(base: KnowledgeBase, histories: Sequence[list[str]], folder: Path) -> dict[str, float]:
    """The two take turns, a hundred at a time, so that a change in the machine's pace touches both."""
    numbers, search = base.prototypes.numbers, bare_search(base, folder / "bare")
    topics = (Topic.of(history).phrases for history in histories)
    queries = [" ".join(f"{numbers[key]} " * n for key, n in topic.items() if key in numbers) for topic in topics]
    select = FactSelector(graph=base.graph, index=base.prototypes, vectors=shipped_vectors()).select
    median_ms(search, queries)
    median_ms(select, histories)
    blocks = (slice(first, first + _BLOCK) for first in range(0, len(histories), _BLOCK))
    times = [(median_ms(search, queries[block]), median_ms(select, histories[block])) for block in blocks]
    bare, selection = (round(median(each), 2) for each in zip(*times, strict=True))
    return {"bare search, ms": bare, "selection, ms": selection, "ratio": round(selection / bare, 2)}


def on_neo4j(base: KnowledgeBase, histories: list[list[str]], folder: Path) -> dict[str, float]:
    with neo4j_server(folder) as server:
        set_neo4j_password(server)
        with closing(Neo4jStore(Neo4jAddress(f"bolt://127.0.0.1:{server.port}", password=NEO4J_PASSWORD))) as store:
            started = time.perf_counter()
            store.push(base.graph_id, base.graph)
            return {
                "push, s": round(time.perf_counter() - started, 1),
                "selection on Neo4j, ms": selection_ms(base, store.graph(base.graph_id), histories * 2),
            }


def main(gold: str, conceptnet: str, dialogues: str, *parts: str) -> None:
    if not set(parts) <= set(_PARTS):
        sys.exit(__doc__)
    parts = parts or _PARTS
    histories = [[turn["text"] for turn in item["turns"]] for item in read_gold(gold)[:600]]
    sources = Sources.named(facts=conceptnet, dialogues=dialogues)
    if "memory" in parts:
        before = memory_mb()
        cached = gyokan.Responder(facts=conceptnet, dialogues=dialogues, completer=False).core.selector
        median_ms(cached.select, histories)
        report({"added memory of a cached responder, MB": memory_mb() - before})
    base = KnowledgeBase(build_cached(sources, user_cache()))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if "search" in parts:
            report(against_search(base, histories, folder))
        if "neo4j" in parts:
            report(on_neo4j(base, histories, folder))
        if "scale" in parts:
            report({"build, s": build(sources, 1, folder / "once")})
            seconds, large = build(sources, 10, folder / "large"), KnowledgeBase(folder / "large")
            selection = selection_ms(large, large.graph, histories)
            report({"ten times, build, s": seconds, "ten times, selection, ms": selection})


if __name__ == "__main__":
    main(*sys.argv[1:])
