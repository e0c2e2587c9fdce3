"""Rows of cells from CSV, TSV and Excel files, for both facts and tables."""

import csv
import io
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from dialogue.errors import InputError
from dialogue.storage.files import reading
from knowledge.sources.listing import SourceFile

logger = logging.getLogger(__name__)

ROWS_ABOVE_HEADER = 20
MAX_TEXT_BYTES = 500 << 20
_DELIMITERS = "\t,;|，、"
_SAMPLE_LINES = 200
_GROUPED_DIGITS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
# Excel's hint of the delimiter, and the fence round a table that was copied from a chat.
_WRAPPING = re.compile(r"(sep=.|```\w*)\s*")
_INVISIBLE = dict.fromkeys(map(ord, "\0\x1a\u200b\ufeff"))


class Row(NamedTuple):
    """`cells` are stripped, and end at the last that holds anything."""

    line: int
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    """At least one row, and no empty ones. A workbook's sheet has no `delimiter`."""

    name: str
    place: str
    rows: list[Row]
    delimiter: str | None = None

    def place_of(self, row: Row) -> str:
        return f"{self.place}, {'line' if self.delimiter else 'row'} {row.line}"

    def cells_of(self, row: Row, width: int) -> list[str]:
        if len(row.cells) > width:
            remedy = f"Put quotes round a cell that holds {self.delimiter!r}, or give" if self.delimiter else "Give"
            raise InputError(f"{self.place_of(row)}: more cells than columns. {remedy} each column a heading.")
        return row.cells + [""] * (width - len(row.cells))


def read_sheets(file: SourceFile) -> list[Sheet]:
    path = file.path
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        from knowledge.sources.workbooks import read_workbook

        sheets = [
            Sheet(f"{path.name}#{title}", f"{path}, sheet {title}", _tidied(rows))
            for title, rows in read_workbook(path, file.sheet)
        ]
    elif path.suffix.lower() in (".xls", ".ods", ".numbers", ".gz", ".zip"):
        raise InputError(f"{path} is not a kind of sheet that gyokan reads. Save it as .xlsx or CSV, or unpack it.")
    elif file.sheet is not None:
        raise InputError(f"{path} has no sheets. Remove `sheet`, which is for .xlsx files.")
    else:
        sheets = [_read_text(file)]
    if not any(sheet.rows for sheet in sheets):
        raise InputError(f"{path} is empty. Save it again, or remove it.")
    wide = [sheet for sheet in sheets if any(len(row.cells) > 1 for row in sheet.rows)]
    for sheet in sheets if wide else ():
        if sheet.rows and not any(sheet is other for other in wide):
            logger.warning("%s has one column, so it is taken for notes and left out.", sheet.place)
    return wide or [sheet for sheet in sheets if sheet.rows]


def _read_text(file: SourceFile) -> Sheet:
    with reading(file.path, file.encoding) as codec:
        if file.path.stat().st_size > MAX_TEXT_BYTES:
            raise InputError(f"{file.path} is larger than the limit of {MAX_TEXT_BYTES >> 20} MB.")
        lines = io.StringIO(file.path.read_text(encoding=codec).translate(_INVISIBLE)).readlines()
    for edge in (0, -1) if lines else ():
        if _WRAPPING.fullmatch(lines[edge]):
            lines[edge] = "\n"
    delimiter = max(_DELIMITERS, key=lambda candidate: _fit(candidate, lines))
    rows = _tidied(_records(lines, delimiter, str(file.path)))
    return Sheet(file.path.name, str(file.path), rows, delimiter)


def _fit(delimiter: str, lines: list[str]) -> tuple[bool, bool, int]:
    """Most rows should split, and alike. Japanese commas come last, since cells list their values with them."""
    sample = (line[:2000] for line in islice(filter(str.strip, lines), _SAMPLE_LINES))
    rows = [
        row for row in csv.reader(sample, delimiter=delimiter, skipinitialspace=True) if "".join(row).strip("\t,; ")
    ]
    # A header has no grouped digits, so a comma that only ever groups them is no delimiter.
    has_header = any(len(row) > 1 and not any(cell[:1].isdigit() for cell in row[1:2]) for row in rows)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    splits = widths.total() >= min(2, len(rows)) and 3 * widths.total() >= len(rows)
    return splits and (has_header or delimiter != ","), delimiter.isascii(), max(widths.values(), default=0)


def _records(lines: list[str], delimiter: str, place: str) -> Iterator[tuple[int, list[str]]]:
    reader, done = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True), 0
    try:
        for cells in reader:
            spanned = [line for line in lines[done : reader.line_num] if line.strip()]
            if len(spanned) > 1 and all(_is_whole_row(line, delimiter, len(cells)) for line in spanned):
                raise InputError(
                    f"{place}, line {done + 1}: a quote opens here and closes on line {reader.line_num}, which would "
                    f'make one cell of several rows. Write a quote that is part of the text as "" inside quotes.'
                )
            yield done + 1, cells
            done = reader.line_num
    except csv.Error as error:
        raise InputError(f"{place}, line {done + 1}: {error}. Is a quote left open?") from error


def _is_whole_row(line: str, delimiter: str, width: int) -> bool:
    # With only two columns, a line of prose that holds 1,000 would pass for a row.
    return (line if width > 2 else _GROUPED_DIGITS.sub("", line)).count(delimiter) >= max(width - 1, 1)


def _tidied(records: Iterable[tuple[int, list[str]]]) -> list[Row]:
    rows = []
    for line, cells in records:
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(line, cells))
    margin = min((next(n for n, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    return [Row(line, cells[margin:]) for line, cells in rows] if margin else rows
