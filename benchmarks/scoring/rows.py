"""Rows of JSON Lines, as gold files and commands hold them."""

import gzip
import hashlib
import json
import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from dialogue.turns import Turn

Json = dict[str, Any]

logger = logging.getLogger(__name__)


def as_lines(rows: Iterable[Json]) -> bytes:
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()


def from_lines(lines: bytes) -> list[Json]:
    return [json.loads(line) for line in lines.splitlines()]


def write_gold(path: Path, rows: Iterable[Json]) -> None:
    path.write_bytes(gzip.compress(as_lines(rows), mtime=0))


def checksum(rows: list[Json]) -> str:
    """Of the content alone, since gzip's output depends on its version."""
    return hashlib.sha256(json.dumps(rows, sort_keys=True).encode()).hexdigest()[:16]


def as_rows(turns: Iterable[Turn]) -> list[Json]:
    return [{"speaker": turn.speaker, "text": turn.text} for turn in turns]


def last_text(row: Json) -> str:
    return row["turns"][-1]["text"]


def last_completed(answer: Json) -> str:
    return answer["turns"][-1]["completed"]


def show(*cells: object) -> None:
    """A case for a person to read, printed under `--show`."""
    logger.info("\t".join(map(str, cells)))
