"""Measure one figure from a folder of corpora, as docs/repeating-figures.md describes.

A command after `--` is scored in place of gyokan's own.
"""

import logging
import subprocess
from collections.abc import Sequence
from pathlib import Path

import click

from benchmarks.measuring import read_gold, report
from benchmarks.scoring import rows
from benchmarks.scoring.figures import FIGURES, PUBLISHED, Run, gold_file
from dialogue.errors import InputError
from gyokan.cli.shared_options import FOLDER
from training.corpora.folder import CorpusFolder
from training.corpora.splits import Split


@click.command(help=__doc__)
@click.argument("figure", type=click.Choice(list(FIGURES)))
@click.argument("command", nargs=-1)
@click.option("--data", type=FOLDER, required=True, help="Holds each corpus as NAME or NAME.tar.xz.")
@click.option("--split", type=click.Choice(["dev", "test"]), default="dev", show_default=True)
@click.option(
    "--work",
    type=click.Path(file_okay=False, path_type=Path),
    default="build/figures",
    show_default=True,
    help="Keeps the gold files for later runs.",
)
@click.option("--gold-only", is_flag=True, help="Stop once the gold file is built.")
@click.option("--show", is_flag=True, help="Print the judged cases on standard error.")
def main(
    figure: str, command: Sequence[str], data: Path, split: Split, work: Path, gold_only: bool, show: bool
) -> None:
    logging.basicConfig(format="%(message)s")
    rows.logger.setLevel(logging.INFO if show else logging.WARNING)
    run = Run(CorpusFolder(data=data, work=work), split, command)
    try:
        path = gold_file(figure, run)
        golds = read_gold(path)
        figures = {} if gold_only else FIGURES[figure].measure(golds, run)
    except (InputError, OSError, subprocess.CalledProcessError) as error:
        raise click.ClickException(str(error)) from error
    published = PUBLISHED.get(f"{figure}-{split}")
    report(figures | {"gold": str(path), "gold_as_published": published and published == rows.checksum(golds)})


if __name__ == "__main__":
    main()
