"""Score answers to casual questions about the tables in benchmarks/tables.

    python -m benchmarks.table_answers casual-test

A case is its turns, with | between them and the user's last, then => and the expected `row:column,column`, or - where
no value should be stated. Either column of `a/b` will do, rows `A&B` are both expected, and A wins in `A>B`.

A reply is right if it states just the expected rows and holds each expected cell, and wrong if it states a cell of
another row or none of the expected ones. It recites if it states a value where none should be stated.
"""

import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from dialogue.turns import Turn
from knowledge.answers.answer import Answer
from knowledge.answers.catalogue import FILE_NAME, Catalogue
from knowledge.answers.tables import TableAnswerer
from knowledge.building.catalogue import write_catalogue
from knowledge.sources.tables import TableFiles, read_tables

FOLDER = Path(__file__).parent / "tables"

# How a case went, the case, and its answer.
Outcome = tuple[str, str, Answer | None]


def answerer_of(tables: object) -> TableAnswerer:
    with tempfile.TemporaryDirectory() as folder:
        write_catalogue(Path(folder, FILE_NAME), read_tables(TableFiles.named(tables).files), [])
        return TableAnswerer(Catalogue(Path(folder, FILE_NAME)))


def alternating(texts: Sequence[str]) -> list[Turn]:
    return [Turn("user" if (len(texts) - number) % 2 else "bot", text) for number, text in enumerate(texts)]


def outcomes(split: str) -> Iterator[Outcome]:
    for line in (FOLDER / f"questions-{split}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            answerer = answerer_of(FOLDER / f"{line.strip('[]')}.csv")
        elif line and not line.startswith("#"):
            dialogue, expected = line.split(" => ")
            answer = answerer.answer(alternating(dialogue.split(" | ")))
            yield outcome_of(answer, expected), line, answer


def outcome_of(answer: Answer | None, expected: str) -> str:
    cells = answer.cells if answer and answer.kind == "value" else []
    stated, rows = {(cell.row, cell.column) for cell in cells}, {cell.row for cell in cells}
    if expected == "-":
        return "recited" if stated else "silent"
    names, _, columns = expected.rpartition(":")
    # A name may itself hold > or &.
    winners, _, loser = (names, "", "") if names in rows else names.partition(">")
    wanted = [names] if names in rows else winners.split("&")
    # A heading may itself hold a slash.
    found = [
        any((row, name) in stated for name in (column, *column.split("/")))
        for row in wanted
        for column in columns.split(",")
    ]
    if stated and (not any(found) or not rows <= {*wanted, loser}):
        return "wrong"
    # Showing both rows leaves the comparison to the user.
    return "right" if all(found) and loser not in rows else "missed"


def report(results: Iterator[Outcome], *, show: bool) -> None:
    counts: Counter[str] = Counter()
    for outcome, line, answer in results:
        counts[outcome] += 1
        if show and outcome not in ("right", "silent"):
            print(outcome, line, answer and answer.text, sep="\t")
    questions, others = counts["right"] + counts["wrong"] + counts["missed"], counts["recited"] + counts["silent"]
    for name, whole in (("right", questions), ("wrong", questions), ("recited", others)):
        print(f"{name}: {counts[name]} of {whole} ({counts[name] / whole:.1%})")


@click.command(help=__doc__)
@click.argument("split")
@click.option("--show", is_flag=True, help="Print each case that failed.")
def main(split: str, show: bool) -> None:
    report(outcomes(split), show=show)


if __name__ == "__main__":
    main()
