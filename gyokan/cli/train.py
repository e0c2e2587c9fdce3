"""`gyokan train`: the recipes of the shipped models."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from dialogue.errors import InputError
from gyokan.cli.shared_options import FOLDER, Command
from gyokan.installation import checkout_problem

if TYPE_CHECKING:
    from training.corpora.folder import CorpusFolder

_CORPORA = [
    "kwdlc",
    "wac",
    "jcre3",
    "jmultiwoz-tc",
    "real-persona-chat",
    "multi-party-chat",
    "conceptnet-ja",
    "asdc",
    "commonsense-moral-ja",
    "jcommonsenseqa",
]
_NEW_FOLDER = click.Path(file_okay=False, path_type=Path)
share_option = click.option(
    "--share", type=click.FloatRange(0, 20, min_open=True), default=1.0, help="Of the usual number of steps."
)


def recipe_options(command: Command) -> Command:
    for option in (
        click.option(
            "--without", multiple=True, type=click.Choice(_CORPORA), help="Leave a corpus out. May be repeated."
        ),
        click.option("--work", type=_NEW_FOLDER, default="gyokan-work", show_default=True, help="Holds checkpoints."),
        click.option("--output", type=_NEW_FOLDER, required=True, help="Where the weights go."),
        click.option("--data", type=FOLDER, required=True, help="Holds each corpus as NAME or NAME.tar.xz."),
    ):
        command = option(command)
    return command


@click.group()
def train() -> None:
    """Train a model. Run the same command again to resume it."""


@train.command()
@recipe_options
@share_option
@click.option("--encoder", metavar="NAME", help="A BERT-style Hugging Face encoder, or a folder that holds one.")
@click.option("--teacher", metavar="NAME", help="A larger encoder with the same subwords to distil, or `none`.")
@click.option("--pretraining", type=click.Choice(["cloze", "pzero"]), help="First pretrain on RealPersonaChat.")
@click.option("--pretraining-pieces", type=click.IntRange(1000), default=1_000_000, show_default=True)
@click.option("--start", type=FOLDER, help="Go on from this analyser with one pass and no teacher, as a CPU can.")
def analyser(
    data: Path,
    output: Path,
    work: Path,
    without: Sequence[str],
    share: float,
    encoder: str | None,
    teacher: str | None,
    pretraining: Literal["cloze", "pzero"] | None,
    pretraining_pieces: int,
    start: Path | None,
) -> None:
    """The predicate-argument analyser."""
    if start and (encoder or teacher or pretraining):
        raise InputError(
            "--start goes on from a trained analyser, so it takes no --encoder, --teacher or --pretraining."
        )
    settings: list[object] = [share, encoder, teacher, pretraining, pretraining_pieces, start and str(start)]
    corpora = corpora_for("analyser", data, work, without, settings)
    from training.analyser.command import continue_analyser, train_analyser

    if start:
        continue_analyser(corpora, output, start, share=share)
        return
    train_analyser(
        corpora,
        output,
        encoder=encoder,
        teacher=teacher,
        pretraining=pretraining,
        pretraining_pieces=pretraining_pieces,
        share=share,
    )


@train.command()
@recipe_options
@click.option("--encoder", metavar="NAME", help="A BERT-style Hugging Face encoder, or a folder that holds one.")
def selection(data: Path, output: Path, work: Path, without: Sequence[str], encoder: str | None) -> None:
    """The word vectors, and the rankers of facts and of riddles' answers."""
    corpora = corpora_for("selection", data, work, without, [encoder] if encoder else [])
    from training.selection import train_selection

    train_selection(corpora, output, encoder=encoder)


@train.command()
@recipe_options
@share_option
@click.option("--warm-start", metavar="NAME", help="A BERT-style checkpoint to start both halves from.")
def generator(
    data: Path, output: Path, work: Path, without: Sequence[str], share: float, warm_start: str | None
) -> None:
    """The reply generator and its ranker."""
    corpora = corpora_for("generator", data, work, without, [share, warm_start])
    from training.recipes import train_generator

    train_generator(corpora, output, warm_start=warm_start, share=share)


@train.command("reply-ranker")
@recipe_options
def reply_ranker(data: Path, output: Path, work: Path, without: Sequence[str]) -> None:
    """Only the reply ranker, for the generator in the output folder or else the shipped one."""
    corpora = corpora_for("reply-ranker", data, work, without, [])
    from training.generator.reply_ranker import refit_reply_ranker

    refit_reply_ranker(corpora, output)


@train.command()
@recipe_options
@share_option
@click.option("--encoder", metavar="NAME", help="A BERT-style Hugging Face encoder, or a folder that holds one.")
@click.option("--start", type=FOLDER, help="Go on from this safety model with one short pass, as a CPU can.")
@click.option("--teacher", "teachers", type=FOLDER, multiple=True, help="With --start, another one to learn from.")
def safety(
    data: Path,
    output: Path,
    work: Path,
    without: Sequence[str],
    share: float,
    encoder: str | None,
    start: Path | None,
    teachers: Sequence[Path],
) -> None:
    """The safety gate's screen and network."""
    if teachers and not start:
        raise InputError("--teacher names a safety model that helps to train another further. Give --start too.")
    corpora = corpora_for("safety", data, work, without, [share, encoder, start and str(start), *map(str, teachers)])
    from training.safety.recipe import train_safety

    train_safety(corpora, output, encoder=encoder, share=share, start=start, teachers=teachers)


def corpora_for(recipe: str, data: Path, work: Path, without: Sequence[str], settings: list[object]) -> "CorpusFolder":
    """Resuming with other options would, for one, ship weights that had read a corpus which was left out."""
    from filelock import FileLock

    from training.corpora.folder import CorpusFolder

    if problem := checkout_problem():
        raise InputError(problem)
    work.mkdir(parents=True, exist_ok=True)
    record, wanted = work / f"{recipe}.json", json.dumps([sorted(without), *settings])
    with FileLock(work / ".lock"):
        if record.exists() and record.read_text(encoding="utf-8") != wanted:
            raise InputError(f"{work} holds a run with other options. Give the same ones, or another --work folder.")
        record.write_text(wanted, encoding="utf-8")
    return CorpusFolder(data=data, work=work, without=without)
