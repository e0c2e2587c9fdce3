"""The Japanese-to-Japanese edges of a file in ConceptNet's assertions format."""

import json
import sys
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path

from isal import igzip
from tqdm import tqdm

from dialogue.errors import InputError
from dialogue.storage.files import reading
from knowledge.facts import Fact

_JAPANESE = b"\t/c/ja/"
_BLOCK_BYTES = 1 << 20


def is_conceptnet(path: Path) -> bool:
    with reading(path), path.open("rb") as file:
        return b"/a/[/r/" in _unpacked(path, file).read(1024)


def read_conceptnet(path: Path) -> Iterator[tuple[Fact, float]]:
    """Each fact with its weight. Whole blocks are searched, since 99 rows in 100 are in other languages."""
    with (
        reading(path),
        path.open("rb") as file,
        tqdm(desc=f"Reading {path.name}", total=path.stat().st_size, unit="B", unit_scale=True) as progress,
    ):
        stream, lines_before = _unpacked(path, file), 0
        while block := stream.read(_BLOCK_BYTES) + stream.readline():
            end = 0
            while (found := block.find(_JAPANESE, end)) >= 0:
                start = block.rfind(b"\n", 0, found) + 1
                end = block.find(b"\n", found) + 1 or len(block)
                try:
                    yield from _read_row(block[start:end].decode())
                except (ValueError, KeyError, TypeError) as error:
                    line = lines_before + block.count(b"\n", 0, start) + 1
                    raise InputError(
                        f"{path}, line {line}: expected ConceptNet's five tab-separated columns, with a weight."
                    ) from error
            lines_before += block.count(b"\n")
            progress.update(file.tell() - progress.n)


def _unpacked(path: Path, file: BufferedIOBase) -> BufferedIOBase:
    # The standard gzip module is about three times slower.
    return igzip.GzipFile(fileobj=file) if path.suffix.lower() == ".gz" else file


def _read_row(row: str) -> Iterator[tuple[Fact, float]]:
    _, relation, head, tail, details = row.split("\t")
    if head.startswith("/c/ja/") and tail.startswith("/c/ja/"):
        yield (
            Fact(_term(head), sys.intern(relation.removeprefix("/r/")), _term(tail)),
            float(json.loads(details)["weight"]),
        )


def _term(uri: str) -> str:
    """`/c/ja/判断_する/v` is 判断する. Only Latin words keep a space between them."""
    first, *rest = uri.split("/")[3].split("_")
    for word in rest:
        first += f" {word}" if (first[-1:] + word[:1]).isascii() else word
    return sys.intern(first)
