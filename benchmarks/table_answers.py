"""Score answers to casual questions about the tables in benchmarks/tables.

    python -m benchmarks.table_answers test

A reply is right if it states just the expected row and holds each expected cell, and wrong if it states a cell of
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


def answerer_of(tables: object) -> TableAnswerer:
    with tempfile.TemporaryDirectory() as folder:
        write_catalogue(Path(folder, FILE_NAME), read_tables(TableFiles.named(tables).files), [])
        return TableAnswerer(Catalogue(Path(folder, FILE_NAME)))


def alternating(texts: Sequence[str]) -> list[Turn]:
    return [Turn("user" if (len(texts) - number) % 2 else "bot", text) for number, text in enumerate(texts)]


def outcomes(split: str) -> Iterator[tuple[str, str, Answer | None]]:
    """Each case's outcome, with the case and its answer."""
    for line in (FOLDER / f"questions-{split}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            answerer = answerer_of(FOLDER / f"{line.strip('[]')}.csv")
        elif line and not line.startswith("#"):
            dialogue, expected = line.split(" => ")
            answer = answerer.answer(alternating(dialogue.split(" | ")))
            stated = {(cell.row, cell.column) for cell in answer.cells} if answer and answer.kind == "value" else set()
            row, _, columns = expected.partition(":")
            wanted = {(row, column) for column in columns.split(",")}
            if expected == "-":
                yield "recited" if stated else "silent", line, answer
            elif stated and (not stated & wanted or {name for name, _ in stated} != {row}):
                yield "wrong", line, answer
            else:
                yield "right" if wanted <= stated else "missed", line, answer


@click.command(help=__doc__)
@click.argument("split")
@click.option("--show", is_flag=True, help="Print each case that failed.")
def main(split: str, show: bool) -> None:
    counts: Counter[str] = Counter()
    for outcome, line, answer in outcomes(split):
        counts[outcome] += 1
        if show and outcome not in ("right", "silent"):
            print(outcome, line, answer and answer.text, sep="\t")
    questions, others = counts["right"] + counts["wrong"] + counts["missed"], counts["recited"] + counts["silent"]
    for name, whole in (("right", questions), ("wrong", questions), ("recited", others)):
        print(f"{name}: {counts[name]} of {whole} ({counts[name] / whole:.1%})")


if __name__ == "__main__":
    main()
