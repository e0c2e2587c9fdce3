"""BM25 search over documents of concept numbers, with Pyserini's Anserini and Lucene."""

import os
import re
import shutil
import tempfile
import weakref
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from knowledge.retrieval.jvm import java_class

_HIT = re.compile(r"doc=(\d+)")


def write_index(folder: Path, documents: Iterable[Iterable[int]]) -> None:
    """Documents are numbered in the order given."""
    config = java_class("org.apache.lucene.index.IndexWriterConfig")(_analyzer())
    # The default policy merges segments out of order, which would renumber the documents.
    config.setMergePolicy(java_class("org.apache.lucene.index.LogDocMergePolicy")())
    config.setRAMBufferSizeMB(32.0)
    unstored = java_class("org.apache.lucene.document.Field$Store").NO
    field = java_class("org.apache.lucene.document.TextField")("contents", "", unstored)
    document = java_class("org.apache.lucene.document.Document")()
    document.add(field)
    writer = java_class("org.apache.lucene.index.IndexWriter")(_open(folder, "NIOFSDirectory"), config)
    try:
        for concepts in documents:
            field.setStringValue(" ".join(map(str, concepts)))
            writer.addDocument(document)
        writer.forceMerge(1)
    finally:
        writer.close()


class LuceneIndex:
    """Maps a copy of its files, since Rasa deletes a model's. Searching that is a fifth faster than Java's heap."""

    def __init__(self, folder: Path) -> None:
        copy = Path(tempfile.mkdtemp(prefix="gyokan-"))
        try:
            for path in folder.iterdir():
                shutil.copyfile(path, copy / path.name)
            reader = java_class("org.apache.lucene.index.DirectoryReader").open(_open(copy, "MMapDirectory"))
        finally:
            # A mapping outlives its file's name. Windows keeps both, until the reader is closed.
            shutil.rmtree(copy, ignore_errors=True)
        weakref.finalize(self, _close, reader, copy, os.getpid())
        self._searcher = java_class("org.apache.lucene.search.IndexSearcher")(
            reader, signature="(Lorg/apache/lucene/index/IndexReader;)V"
        )
        self._queries = java_class("io.anserini.search.query.BagOfWordsQueryGenerator")()
        self._analyzer = _analyzer()
        self._describe = java_class("org.apache.commons.lang3.builder.ToStringBuilder").reflectionToString

    def search(self, concepts: Iterable[int], count: int) -> list[int]:
        """The best documents, best first. A repeated concept weighs more; at most 1,024 may differ."""
        query = self._queries.buildQuery("contents", self._analyzer, " ".join(map(str, concepts)))
        # As one string, since wrapping each hit for Python takes as long as the search.
        return list(map(int, _HIT.findall(self._describe(self._searcher.search(query, count)))))


def _analyzer() -> Any:
    return java_class("org.apache.lucene.analysis.core.WhitespaceAnalyzer")()


def _close(reader: Any, copy: Path, owner: int) -> None:
    # A forked child has no working JVM.
    if os.getpid() == owner:
        reader.close()
        shutil.rmtree(copy, ignore_errors=True)


def _open(folder: Path, kind: str) -> Any:
    # As a URI, so that any character survives whatever the JVM's locale.
    path = java_class("java.nio.file.Paths").get(java_class("java.net.URI")(folder.resolve().as_uri()))
    return java_class(f"org.apache.lucene.store.{kind}")(path)
