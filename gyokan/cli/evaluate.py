"""`gyokan evaluate`: reports on a builder's own dialogues."""

from pathlib import Path

import click

from gyokan.cli.evaluate_replies import replies
from gyokan.cli.reports import report_option, show
from gyokan.cli.shared_options import EXISTING, analyser_option, examples_option, make_completer


@click.group()
def evaluate() -> None:
    """Measure completion, intents or replies on dialogues of your own."""


@evaluate.command()
@click.argument("marked", type=EXISTING)
@report_option
@analyser_option
@examples_option
@click.option("--threshold", type=click.FloatRange(0, 1, min_open=True), help="The least confidence to insert at.")
@click.option("--last-turn", is_flag=True, help="Judge only each dialogue's last turn.")
def completion(
    marked: Path, as_json: bool, analyser: Path | None, examples: Path | None, threshold: float | None, last_turn: bool
) -> None:
    """Completion of the MARKED dialogues."""
    from training.evaluation.completion import cases_of, summarise
    from training.omissions import read_marked

    dialogues = read_marked(marked)
    completer = make_completer(analyser, examples, threshold=threshold)
    show(summarise(list(cases_of(dialogues, completer, last_only=last_turn))), as_json)


@evaluate.command()
@click.argument("marked", type=EXISTING)
@report_option
@click.option("--model", type=EXISTING, default="models", show_default=True, help="A Rasa model, or a folder of them.")
def intents(marked: Path, as_json: bool, model: Path) -> None:
    """A model's intents for the last turns of the MARKED dialogues: raw, completed and concatenated."""
    from rasa_components.intent_report import intent_report
    from training.omissions import read_marked

    show(intent_report(model, read_marked(marked)), as_json)


evaluate.add_command(replies)
