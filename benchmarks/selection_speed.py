"""Selection against a bare Pyserini search, on Neo4j, and at ten times the corpus.

Arguments: a facts gold file, ConceptNet, and RealPersonaChat's folder. It starts the tests' Neo4j server.
"""

import json
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import gyokan
from benchmarks.measuring import median_ms, memory_mb, read_gold, report
from knowledge.base import KnowledgeBase
from knowledge.building.build import write_base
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


def main(gold: str, conceptnet: str, dialogues: str) -> None:
    histories = [[turn["text"] for turn in item["turns"]] for item in read_gold(gold)[:600]]
    sources = Sources.named(facts=conceptnet, dialogues=dialogues)
    before = memory_mb()
    cached = gyokan.Responder(facts=conceptnet, dialogues=dialogues, completer=False).core.selector
    median_ms(cached.select, histories)
    figures: dict[str, float] = {"added memory of a cached responder, MB": memory_mb() - before}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        figures["build, s"] = build(sources, 1, folder / "once")
        base = KnowledgeBase(folder / "once")
        numbers, search = base.prototypes.numbers, bare_search(base, folder / "bare")
        topics = (Topic.of(history).phrases for history in histories)
        queries = [
            " ".join(f"{numbers[key]} " * count for key, count in topic.items() if key in numbers) for topic in topics
        ]
        median_ms(search, queries)
        figures["bare search, ms"] = median_ms(search, queries)
        figures["selection, ms"] = selection_ms(base, base.graph, histories)
        with neo4j_server(folder) as server:
            set_neo4j_password(server)
            with closing(Neo4jStore(Neo4jAddress(f"bolt://127.0.0.1:{server.port}", password=NEO4J_PASSWORD))) as store:
                started = time.perf_counter()
                store.push(base.graph_id, base.graph)
                figures["push, s"] = round(time.perf_counter() - started, 1)
                figures["selection on Neo4j, ms"] = selection_ms(base, store.graph(base.graph_id), histories * 2)
        report(figures)
        seconds, large = build(sources, 10, folder / "large"), KnowledgeBase(folder / "large")
        report(
            {"ten times, build, s": seconds, "ten times, selection, ms": selection_ms(large, large.graph, histories)}
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
