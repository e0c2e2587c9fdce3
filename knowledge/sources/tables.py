"""The builder's tables: a header, then a row for each thing."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from dialogue.errors import InputError
from dialogue.morphology import fold
from knowledge.sources.listing import SourceFile, Sources
from knowledge.sources.sheets import ROWS_ABOVE_HEADER, Sheet, read_sheets

MAX_COLUMNS = 500
MAX_NAME_CHARACTERS = 200
MAX_CELL_CHARACTERS = 10_000
_ALIAS_HEADING = re.compile(
    r"別名|別称|通称|略称|愛称|よみ(がな|かた)?|読み(仮名|方)?|ふりがな|フリガナ|カナ|かな|(氏名|名前|名称)\(?(カナ|かな)\)?|alias(es)?"
)
_CODE_HEADING = re.compile(r"(.*[^a-z])?(no\.?|cd)|#|.*id|.*(番号|コード)|[品型連項]番|sku|jan")
_NAME_HEADING = re.compile(r".*(名|名前|名称)|タイトル|name|title")
_ALIAS_SEPARATOR = re.compile(r"\s*[、,，;；\n]\s*")
_EXCEL_ERROR = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!)")


@dataclass(frozen=True, slots=True)
class TableRow:
    name: str
    cells: list[str]
    aliases: list[str]


@dataclass(frozen=True)
class Table:
    """`subject` is the heading over the rows' names, such as 商品名. `columns` are the other headings."""

    name: str
    subject: str
    columns: list[str]
    rows: list[TableRow]
    column_aliases: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class TableFiles:
    """The files that a `tables` option names."""

    files: tuple[SourceFile, ...]

    @classmethod
    def named(cls, option: object) -> "TableFiles":
        return cls(Sources.named(facts=[], dialogues=[], tables=option).tables)

    def digest(self) -> str:
        return Sources((), (), self.files).digest()

    def row_names(self) -> dict[str, list[str]]:
        """Each row's name as written, with its aliases."""
        names: dict[str, list[str]] = {}
        for table in read_tables(self.files):
            for row in table.rows:
                names.setdefault(row.name, []).extend(row.aliases)
        return names


def read_tables(files: Sequence[SourceFile]) -> list[Table]:
    tables, names = [], set[str]()
    for file in files:
        aliases = {fold(name): list(others) for name, others in file.aliases}
        tables += [_table(sheet, aliases) for sheet in read_sheets(file)]
    if wanted := [name for file in files for name, _ in file.aliases]:
        names = {fold(name) for table in tables for name in (*table.columns, *(row.name for row in table.rows))}
    for name in wanted:
        if fold(name) not in names:
            nearest = get_close_matches(fold(name), names, n=1, cutoff=0)[0]
            raise InputError(f"`aliases` names {name}, which is no row or column. Did you mean {nearest}?")
    return tables


def _table(sheet: Sheet, aliases: dict[str, list[str]]) -> Table:
    headings, first = _header(sheet)
    folded = list(map(fold, headings))
    named = next((n for n, heading in enumerate(folded) if _is_name_heading(heading)), 0)
    # A serial number or a code in the first column gives way to the name that people would say.
    subject = named if _CODE_HEADING.fullmatch(folded[0]) else 0
    others = [n for n, heading in enumerate(folded) if n != subject and _ALIAS_HEADING.fullmatch(heading)]
    kept = [n for n, heading in enumerate(headings) if heading and n != subject and n not in others]
    rows = []
    for place, cells in _body(sheet, first, headings):
        name = " ".join(cells[subject].split())
        if not name or len(name) > MAX_NAME_CHARACTERS:
            raise InputError(
                f"{place}: {headings[subject] or 'the first column'} must name the row, "
                f"in 1 to {MAX_NAME_CHARACTERS} characters."
            )
        also = [alias for n in others for alias in _ALIAS_SEPARATOR.split(cells[n]) if alias]
        also += [cells[0]] if subject and not cells[0].isdigit() and cells[0] else []
        rows.append(TableRow(name, [cells[n] for n in kept], also + aliases.get(fold(name), []) if aliases else also))
    if not rows:
        raise InputError(f"{sheet.place} has a header and no rows. Add some, or leave it out.")
    columns = [headings[n] for n in kept]
    return Table(sheet.name, headings[subject], columns, rows, {name: aliases.get(fold(name), []) for name in columns})


def _is_name_heading(heading: str) -> bool:
    return bool(_NAME_HEADING.fullmatch(heading)) and not _ALIAS_HEADING.fullmatch(heading)


def _header(sheet: Sheet) -> tuple[list[str], int]:
    """The headings, and the number of rows up to and with them. A title above them fills fewer cells."""
    filled = [sum(map(bool, row.cells)) for row in sheet.rows[: 2 * ROWS_ABOVE_HEADER]]
    usual = Counter(count for count in filled if count > 1).most_common(1)
    if not usual:
        raise InputError(
            f"{sheet.place} has only one column. A table names a thing in its first column, and has one more for "
            "each attribute."
        )
    # The corner above the names may be blank.
    counts = [count + (not row.cells[0]) for count, row in zip(filled, sheet.rows, strict=False)]
    number = next(n for n, count in enumerate(counts) if filled[n] > 1 and count >= min(usual[0][0], 3))
    row = sheet.rows[number]
    headings = [" ".join(cell.split()) for cell in row.cells]
    if len(headings) > MAX_COLUMNS:
        raise InputError(f"{sheet.place} has {len(headings)} columns; the limit is {MAX_COLUMNS}.")
    if numeric := [heading for heading in headings if re.fullmatch(r"[¥￥$][\d,.]+|[\d,.]+円", heading)]:
        raise InputError(f"{sheet.place_of(row)}: {numeric[0]} is not a heading. Start the table with a header row.")
    for heading, count in Counter(map(fold, filter(None, headings))).items():
        if count > 1:
            raise InputError(f"{sheet.place_of(row)}: two columns are headed {heading}. Rename one.")
    return headings, number + 1


def _body(sheet: Sheet, first: int, headings: list[str]) -> Iterator[tuple[str, list[str]]]:
    for row in sheet.rows[first:]:
        if row.cells == sheet.rows[first - 1].cells:
            continue
        place, cells = sheet.place_of(row), sheet.cells_of(row, len(headings))
        for number, (heading, cell) in enumerate(zip(headings, cells, strict=True)):
            if cell and number and not heading:
                raise InputError(f"{place}: column {number + 1} holds a value and has no heading. Give it one.")
            if len(cell) > MAX_CELL_CHARACTERS:
                raise InputError(f"{place}: {heading} has {len(cell)} characters; the limit is {MAX_CELL_CHARACTERS}.")
            if _EXCEL_ERROR.fullmatch(cell):
                raise InputError(f"{place}: {heading} shows the error {cell}. Mend or empty it.")
        yield place, cells
