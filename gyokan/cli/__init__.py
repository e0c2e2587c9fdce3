"""The `gyokan` command. Each subcommand imports what it needs when it runs, so that all of them start quickly."""

import io
import logging
import os
import sys

import click

from dialogue.errors import InputError
from gyokan.cli import answering, complete, evaluate, fetch, graph, init, train, train_completion
from gyokan.installation import import_problem
from knowledge.graph.base import GraphUnavailableError


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (InputError, GraphUnavailableError) as error:
            raise click.ClickException(str(error)) from error
        except ModuleNotFoundError as error:
            if problem := import_problem(error):
                raise click.ClickException(problem) from error
            raise


@click.group(cls=_Group)
@click.version_option(package_name="rasa-gyokan")
def main() -> None:
    """Complete Japanese turns, and reply from knowledge."""
    # Otherwise transformers imports Rasa's TensorFlow, which takes seconds.
    os.environ.setdefault("USE_TF", "0")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


for command in (complete.complete, answering.facts, answering.reply, init.init, fetch.fetch):
    main.add_command(command)
train.train.add_command(train_completion.completion)
for group in (evaluate.evaluate, graph.graph, train.train):
    main.add_command(group)
