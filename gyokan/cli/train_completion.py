"""`gyokan train completion`: the recipe of the judge that weighs each proposed insertion."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from gyokan.cli.shared_options import analyser_option
from gyokan.cli.train import corpora_for, recipe_options, share_option


@click.command()
@recipe_options
@share_option
@analyser_option
def completion(
    data: Path, output: Path, work: Path, without: Sequence[str], share: float, analyser: Path | None
) -> None:
    """The judge of completions. It prints its figures on real turns that no model learnt from."""
    corpora = corpora_for("completion", data, work, without, [share])
    from dialogue.analysis.analyser import WEIGHTS
    from training.completion.recipe import train_completion

    click.echo(json.dumps(train_completion(corpora, output, analyser or WEIGHTS, share=share), indent=2))
