"""From tables and the builder's triples to the catalogue that answers are copied from."""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict
from functools import lru_cache
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from dialogue.morphology import fold
from knowledge.answers import catalogue
from knowledge.answers.catalogue import FACTS, MOST_SHARERS, NAMES, Column, Entry, Thing
from knowledge.answers.names import name_keys
from knowledge.answers.quantities import is_empty, quantity_of, truth_of, with_unit
from knowledge.answers.relations import heading_of
from knowledge.answers.spelling import plain
from knowledge.facts import Fact
from knowledge.sources.tables import Table

_SAMPLES = 12
_LISTED = re.compile(r"[、,，/／\n]")
_LONGEST_VALUE = 20
_SEARCHED_CHARACTERS = 200


def write_catalogue(path: Path, tables: Sequence[Table], facts: Iterable[Fact]) -> list[Thing]:
    """Returns the things. Writes nothing if there is nothing to answer from."""
    headings: list[tuple[str, str, str, list[str]]] = []
    things: list[Thing] = []
    named: dict[str, list[int]] = defaultdict(list)
    for table in tables:
        first, before = len(headings), len(things)
        headings += [(table.name, table.subject, name, table.column_aliases[name]) for name in table.columns]
        seen = set()
        for row in table.rows:
            if (whole := (row.name, *row.cells)) in seen:
                continue
            seen.add(whole)
            cells, namesakes = dict(enumerate(row.cells, start=first)), named[fold(row.name)]
            if len(namesakes) == 1 and namesakes[0] < before and _agrees(things[namesakes[0]], cells, headings):
                things[namesakes[0]].cells.update(cells)
                things[namesakes[0]].spellings.extend(row.aliases)
            else:
                namesakes.append(len(things))
                things.append(Thing(len(things), row.name, [row.name, *row.aliases], cells))
    _add_facts(facts, headings, things, named)
    if not things:
        return things
    for namesakes in named.values():
        _tell_apart(namesakes, things)
    values: list[list[tuple[int, str]]] = [[] for _ in headings]
    for thing in things:
        for column, cell in thing.cells.items():
            if not is_empty(cell):
                values[column].append((thing.id, with_unit(headings[column][2], cell)[1]))
    columns = [Column(*heading, _samples(cells), _ends(cells)) for heading, cells in zip(headings, values, strict=True)]
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE about (version INTEGER, things INTEGER, columns TEXT)")
        database.execute("CREATE TABLE things (id INTEGER PRIMARY KEY, thing TEXT)")
        database.execute("CREATE TABLE keys (key TEXT PRIMARY KEY, entry TEXT) WITHOUT ROWID")
        database.execute(
            "CREATE TABLE cells (col, thing, items, size, unit, truth, PRIMARY KEY (col, thing)) WITHOUT ROWID"
        )
        about = (catalogue.FORMAT_VERSION, len(things), json.dumps(list(map(asdict, columns))))
        database.execute("INSERT INTO about VALUES (?, ?, ?)", about)
        database.executemany("INSERT INTO things VALUES (?, ?)", ((thing.id, thing.to_json()) for thing in things))
        database.executemany("INSERT INTO keys VALUES (?, ?)", _index(things, values))
        names = [(thing.id, "、".join(thing.spellings)) for thing in things]
        for column, held in ((NAMES, names), *enumerate(values)):
            searched = ((column, number, *_searched(cell)) for number, cell in held)
            database.executemany("INSERT INTO cells VALUES (?, ?, ?, ?, ?, ?)", searched)
    return things


def _agrees(thing: Thing, cells: dict[int, str], headings: Sequence[tuple[str, str, str, list[str]]]) -> bool:
    """Whether a row of another table adds to `thing`, and is not another thing of the same name."""
    known = {headings[column][2]: cell for column, cell in thing.cells.items() if cell}
    is_new = cells.keys().isdisjoint(thing.cells)
    return is_new and all(known.get(headings[column][2], cell) == cell for column, cell in cells.items() if cell)


def _add_facts(
    facts: Iterable[Fact],
    headings: list[tuple[str, str, str, list[str]]],
    things: list[Thing],
    named: dict[str, list[int]],
) -> None:
    """A head is a row, a relation is a column, and its tails are the cell."""
    columns: dict[str, int] = {}
    tails: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for fact in facts:
        if heading := heading_of(fact.relation, fact.tail):
            tails[fact.head, heading][fact.tail] = None
    for (head, heading), listed in tails.items():
        if heading not in columns:
            columns[heading] = len(headings)
            headings.append((FACTS, "", heading, []))
        if not (namesakes := named[fold(head)]):
            namesakes.append(len(things))
            things.append(Thing(len(things), head, [head], {}))
        for number in namesakes:
            cells = things[number].cells
            cells[columns[heading]] = "、".join(filter(None, (cells.get(columns[heading]), *listed)))


def _tell_apart(namesakes: Sequence[int], things: list[Thing]) -> None:
    """Things that share a name each get the first value that differs, as in 佐藤（営業部）."""
    if len(namesakes) < 2:
        return
    rows = [list(things[number].cells.values()) for number in namesakes]
    marks = max(zip(*rows, strict=False), key=lambda cells: len({cell[:_LONGEST_VALUE] for cell in cells}), default=())
    for number, mark in zip(namesakes, marks, strict=False):
        if mark and len(mark) <= 2 * _LONGEST_VALUE:
            label = f"{things[number].name}（{mark}）"
            things[number] = things[number]._replace(name=label, spellings=[*things[number].spellings, label])


def _samples(cells: Sequence[tuple[int, str]]) -> list[str]:
    return [cell[:100] for _, cell in islice(cells, 0, None, len(cells) // _SAMPLES + 1)]


def _ends(cells: Sequence[tuple[int, str]]) -> list[list[int]]:
    """None unless every value can be ranked, since the one that cannot might be the winner."""
    sizes, units = {}, set()
    for number, cell in cells:
        if (quantity := quantity_of(cell)) is None:
            return []
        sizes[number] = quantity.size
        units.add(quantity.unit)
    ends = (min(sizes.values()), max(sizes.values())) if len(units) == 1 else ()
    return [[number for number, size in sizes.items() if size == end][:MOST_SHARERS] for end in ends]


@lru_cache(maxsize=1 << 12)
def _searched(cell: str) -> tuple[str, float | None, str | None, bool]:
    """What a `Condition` tests. A cell such as 猫のみ is true, since it is no refusal."""
    items = "|".join(["", *map(plain, _LISTED.split(cell[:_SEARCHED_CHARACTERS])), ""])
    size, unit = quantity_of(cell) or (None, None)
    return items, size, unit, truth_of(cell) is not False and not re.match(r"0\D?$", cell)


def _index(things: Sequence[Thing], values: Sequence[Sequence[tuple[int, str]]]) -> Iterator[tuple[str, str]]:
    wholes: dict[str, list[int]] = defaultdict(list)
    parts: dict[str, list[int]] = defaultdict(list)
    columns: dict[str, list[int]] = defaultdict(list)
    for thing in tqdm(things, desc="Indexing tables", unit=" rows", delay=1):
        for spelling in thing.spellings:
            for index, keys in zip((wholes, parts), name_keys(spelling), strict=True):
                for key in keys:
                    if len(sharers := index[key]) <= MOST_SHARERS and thing.id not in sharers[-1:]:
                        sharers.append(thing.id)
    for column, cells in enumerate(values):
        listed = {
            value for cell in {cell for _, cell in cells} if truth_of(cell) is None for value in _LISTED.split(cell)
        }
        for key in {plain(value) for value in listed if len(value) <= _LONGEST_VALUE and not re.search(r"\d", value)}:
            columns[key].append(column)
    for key in sorted({*wholes, *parts, *columns} - {""}):
        whole, part = wholes.get(key, []), parts.get(key, [])
        crowded = len(part) > MOST_SHARERS
        yield key, json.dumps(Entry(whole, [] if crowded else part, crowded, columns.get(key, [])))
