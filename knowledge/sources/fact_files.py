"""Facts from the sheets and YAML that users write, and from ConceptNet."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from dialogue.errors import InputError
from dialogue.morphology import fold
from dialogue.storage.files import read_yaml_list
from knowledge.facts import RELATIONS, Fact
from knowledge.sources.conceptnet import is_conceptnet, read_conceptnet
from knowledge.sources.listing import SourceFile
from knowledge.sources.sheets import ROWS_ABOVE_HEADER, Row, Sheet, read_sheets

MAX_TERM_CHARACTERS = 200
_COLUMNS = ("head", "relation", "tail")
_RELATIONS = {fold(name): name for name in RELATIONS}
_JAPANESE_COLUMNS = {"主語": "head", "関係": "relation", "述語": "relation", "目的語": "tail"}
# Written for conversation, so preferred to most of ConceptNet, whose usual weight is 1.
WRITTEN_WEIGHT = 3.0


@dataclass(frozen=True, slots=True)
class SourcedFact:
    """`own` facts are the builder's, and rank above general ones."""

    fact: Fact
    weight: float
    own: bool


def read_facts(file: SourceFile) -> Iterator[SourcedFact]:
    suffix = file.path.suffix.lower()
    if suffix != ".xlsx" and is_conceptnet(file.path):
        sourced = (SourcedFact(fact, weight, own=False) for fact, weight in read_conceptnet(file.path))
    else:
        facts = _read_yaml(file) if suffix in (".yml", ".yaml") else chain(*map(_read_sheet, read_sheets(file)))
        own = not file.is_starter
        sourced = (SourcedFact(fact, WRITTEN_WEIGHT, own) for fact in facts)
    if (first := next(sourced, None)) is None:
        raise InputError(f"{file.path} holds no facts. Add some, or remove the file.")
    return chain([first], sourced)


def _read_yaml(file: SourceFile) -> Iterator[Fact]:
    for item in read_yaml_list(file.path, "facts", file.encoding):
        fields = item.fields(required=_COLUMNS)
        yield _fact([fields[column].text() for column in _COLUMNS], item.place)


def _read_sheet(sheet: Sheet) -> Iterator[Fact]:
    header, skipped = _header(sheet)
    for row in sheet.rows[skipped:]:
        if _column_names(row) != header:
            cells = dict(zip(header, sheet.cells_of(row, len(header)), strict=True))
            yield _fact([cells[column] for column in _COLUMNS], sheet.place_of(row))


def _header(sheet: Sheet) -> tuple[list[str], int]:
    """The columns' names, and the number of rows before the first fact."""
    for number, row in enumerate(sheet.rows[:ROWS_ABOVE_HEADER]):
        names = _column_names(row)
        if set(_COLUMNS) <= set(names):
            if any(names.count(column) > 1 for column in _COLUMNS):
                raise InputError(f"{sheet.place_of(row)}: head, relation and tail may each name one column.")
            return names, number + 1
    first = sheet.rows[0].cells
    if len(first) == len(_COLUMNS) and fold(first[1]) in _RELATIONS:
        return list(_COLUMNS), 0
    raise InputError(
        f"{sheet.place} has no header row. Start it with head,relation,tail or 主語,関係,目的語. "
        f"A sheet with a column for each attribute belongs under `tables`."
    )


def _column_names(row: Row) -> list[str]:
    names = list(map(fold, row.cells))
    # A file with both kinds of name uses the Japanese ones for notes.
    return names if set(_COLUMNS) <= set(names) else [_JAPANESE_COLUMNS.get(name, name) for name in names]


def _fact(cells: list[str], place: str) -> Fact:
    head, relation, tail = cells = [" ".join(cell.split()) for cell in cells]
    for column, cell in zip(_COLUMNS, cells, strict=True):
        if not cell:
            raise InputError(f"{place}: the {column} is empty. A fact needs a head, a relation and a tail.")
        if len(cell) > MAX_TERM_CHARACTERS:
            raise InputError(f"{place}: the {column} has {len(cell)} characters; the limit is {MAX_TERM_CHARACTERS}.")
    return Fact(head, _RELATIONS.get(fold(relation).removeprefix("/r/"), relation), tail)
