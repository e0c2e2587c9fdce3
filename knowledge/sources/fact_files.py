"""Facts from the tables and YAML that users write, and from ConceptNet."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from dialogue.errors import InputError
from dialogue.morphology import fold
from dialogue.storage.files import read_yaml_list, reading
from knowledge.facts import RELATIONS, Fact
from knowledge.sources.conceptnet import is_conceptnet, read_conceptnet
from knowledge.sources.listing import SourceFile

MAX_TERM_CHARACTERS = 200
_COLUMNS = ("head", "relation", "tail")
_RELATIONS = {fold(name): name for name in RELATIONS}
_ROWS_ABOVE_HEADER = 20
# Written for conversation, so preferred to most of ConceptNet, whose usual weight is 1.
_WRITTEN_WEIGHT = 3.0


@dataclass(frozen=True, slots=True)
class SourcedFact:
    """`own` facts are the builder's, and rank above general ones."""

    fact: Fact
    weight: float
    own: bool


def read_facts(file: SourceFile) -> Iterator[SourcedFact]:
    if file.path.suffix.lower() in (".yml", ".yaml"):
        facts = _read_yaml(file)
    elif is_conceptnet(file.path):
        return (SourcedFact(fact, weight, own=False) for fact, weight in read_conceptnet(file.path))
    else:
        facts = _read_table(file)
    return (SourcedFact(fact, _WRITTEN_WEIGHT, own=not file.is_starter) for fact in facts)


def _read_yaml(file: SourceFile) -> Iterator[Fact]:
    for item in read_yaml_list(file.path, "facts", file.encoding):
        fields = item.fields(required=_COLUMNS)
        yield _fact([fields[column].text() for column in _COLUMNS], item.place)


def _read_table(file: SourceFile) -> Iterator[Fact]:
    if file.path.suffix.lower() in (".xlsx", ".xls", ".gz"):
        raise InputError(f"{file.path} is not a text table. Save it as CSV, or unpack it.")
    with reading(file.path, file.encoding) as codec:
        text = file.path.read_text(encoding=codec).replace("\0", "")
    delimiter, header, skipped = _layout(text, file)
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in islice(rows, skipped, None):
            place = f"{file.path}, line {rows.line_num}"
            if not "".join(row).strip() or list(map(fold, row)) == header:
                continue
            if "".join(row[len(header) :]).strip():
                raise InputError(f"{place}: more cells than columns. Put quotes round a cell that holds {delimiter!r}.")
            cells = dict(zip(header, row, strict=False))
            yield _fact([cells.get(column, "") for column in _COLUMNS], place)
    except csv.Error as error:
        raise InputError(f"{file.path}, line {rows.line_num}: {error}. Is a quote left open?") from error


def _layout(text: str, file: SourceFile) -> tuple[str, list[str], int]:
    """The delimiter, the columns' names, and the number of rows before the first fact."""
    opening = [line[:2000] for line in text.split("\n", _ROWS_ABOVE_HEADER)[:_ROWS_ABOVE_HEADER]]
    rows = [
        (delimiter, number, [fold(cell) for cell in row])
        for delimiter in ",\t;|、，"
        for number, row in enumerate(csv.reader(opening, delimiter=delimiter, skipinitialspace=True))
        if "".join(row).strip()
    ]
    for delimiter, number, cells in rows:
        if set(_COLUMNS) <= set(cells):
            if any(cells.count(column) > 1 for column in _COLUMNS):
                raise InputError(f"{file.path}, line {number + 1}: head, relation and tail may each name one column.")
            return delimiter, cells, number + 1
    for delimiter, number, cells in rows:
        if number == rows[0][1] and len(cells) == len(_COLUMNS) and cells[1] in _RELATIONS:
            return delimiter, list(_COLUMNS), 0
    raise InputError(f"{file.path} has no header row. Start it with: head,relation,tail")


def _fact(cells: list[str], place: str) -> Fact:
    head, relation, tail = cells = [" ".join(cell.split()) for cell in cells]
    for column, cell in zip(_COLUMNS, cells, strict=True):
        if not cell:
            raise InputError(f"{place}: the {column} is empty. A fact needs a head, a relation and a tail.")
        if len(cell) > MAX_TERM_CHARACTERS:
            raise InputError(f"{place}: the {column} has {len(cell)} characters; the limit is {MAX_TERM_CHARACTERS}.")
    return Fact(head, _RELATIONS.get(fold(relation).removeprefix("/r/"), relation), tail)
