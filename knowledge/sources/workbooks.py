"""The sheets of an .xlsx file, as Excel shows them."""

import logging
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.datetime import to_excel

from dialogue.errors import InputError
from dialogue.storage.files import reading
from knowledge.sources.cell_formats import JAPANESE_BUILT_INS, shown

logger = logging.getLogger(__name__)

MAX_UNPACKED_BYTES = 200 << 20
_FORMULA = b"</f>"


def read_workbook(path: Path, title: str | None) -> Iterator[tuple[str, list[tuple[int, list[str]]]]]:
    """The numbered rows of the sheet `title`, or else of each visible sheet."""
    values, formulas = _load(path)
    if title is not None and title not in values.sheetnames:
        raise InputError(f"{path} has no sheet {title}. Its sheets are {', '.join(values.sheetnames)}.")
    for sheet in values.worksheets:
        if sheet.title == title or (title is None and sheet.sheet_state == "visible"):
            yield sheet.title, _rows(sheet, formulas[sheet.title], f"{path}, sheet {sheet.title}")
        elif title is None:
            logger.warning("%s: the hidden sheet %s is left out. Name it in `sheet` to read it.", path, sheet.title)


def _load(path: Path) -> tuple[Any, Any]:
    """The workbook with the results of its formulas, and with the formulas themselves."""
    with reading(path), warnings.catch_warnings():
        # They are about drawings and validation rules, which are not read anyway.
        warnings.simplefilter("ignore", UserWarning)
        try:
            with zipfile.ZipFile(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                    raise InputError(f"{path} unpacks to over {MAX_UNPACKED_BYTES >> 20} MB. Save it as CSV.")
                has_formulas = any(_FORMULA in archive.read(name) for name in archive.namelist())
            values = openpyxl.load_workbook(path, data_only=True)
            return values, openpyxl.load_workbook(path) if has_formulas else values
        except (InputError, PermissionError):
            raise
        except Exception as error:  # openpyxl lets its parsers' own errors through.
            raise InputError(
                f"{path} is not a whole .xlsx file ({error}). Save it again from Excel, without a password."
            ) from error


def _rows(sheet: Any, formulas: Any, place: str) -> list[tuple[int, list[str]]]:
    # A hidden column, such as the cost price, is not for customers. Hidden rows stay, since a filter hides them too.
    hidden = {n for group in sheet.column_dimensions.values() if group.hidden for n in range(group.min, group.max + 1)}
    texts: dict[int, dict[int, str]] = defaultdict(dict)
    # `iter_rows` would make every cell up to the last one that was ever formatted, which may be a billion.
    for (row, column), cell in sheet._cells.items():
        if column in hidden:
            continue
        try:
            if cell.value is not None:
                texts[row][column] = _text(cell)
            elif cell.data_type == "n" and formulas.cell(row, column).data_type == "f":
                raise ValueError("its formula has no saved result. Open the file in Excel and save it")
        except (ValueError, ArithmeticError) as error:
            raise InputError(f"{place}, cell {cell.coordinate}: {error}.") from error
    for area in sheet.merged_cells.ranges:
        # A cell merged across a whole row is a title. Any other holds for each cell that it covers.
        first = texts.get(area.min_row, {})
        if text := first.get(area.min_col):
            last_column = area.max_col if min(first) < area.min_col else area.min_col
            for row in range(area.min_row, area.max_row + 1):
                texts[row] |= dict.fromkeys(range(area.min_col, last_column + 1), text)
    if left_out := hidden & {column for (_, column), cell in sheet._cells.items() if cell.value is not None}:
        logger.warning("%s: %d hidden columns are left out. Unhide them to have them read.", place, len(left_out))
    columns = sorted({column for cells in texts.values() for column in cells} - hidden)
    return [(row, [texts[row].get(column, "") for column in columns]) for row in sorted(texts)]


def _text(cell: Any) -> str:
    if cell.data_type == "e":
        raise ValueError(f"it shows the error {cell.value}. Mend or empty it")
    value = to_excel(cell.value) if cell.is_date and cell.data_type == "d" else cell.value
    # openpyxl takes the numbered formats to be American, and does not know those that only Japanese Excel has.
    return shown(value, JAPANESE_BUILT_INS.get(cell._style.numFmtId) or cell.number_format)
