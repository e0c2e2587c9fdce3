"""`gyokan evaluate`: reports on a builder's own dialogues."""

from pathlib import Path
from typing import Any

import click

from gyokan.cli.evaluate_replies import replies
from gyokan.cli.reports import report_option, show
from gyokan.cli.shared_options import EXISTING, analyser_option, examples_option, make_completer, threshold_option


@click.group()
def evaluate() -> None:
    """Measure completion, intents or replies on dialogues of your own."""


@evaluate.command()
@click.argument("marked", type=EXISTING)
@report_option
@analyser_option
@examples_option
@threshold_option
@click.option("--last-turn", is_flag=True, help="Judge only each dialogue's last turn.")
def completion(marked: Path, as_json: bool, last_turn: bool, **options: Any) -> None:
    """Completion of the MARKED dialogues."""
    from training.evaluation.completion import cases_of, summarise
    from training.omissions import read_marked

    dialogues = read_marked(marked)
    completer = make_completer(**options).core
    show(summarise(list(cases_of(dialogues, completer, last_only=last_turn))), as_json)


@evaluate.command()
@click.argument("conversations", type=EXISTING)
@report_option
@click.option("--model", type=EXISTING, default="models", show_default=True, help="A Rasa model, or a folder of them.")
def intents(conversations: Path, as_json: bool, model: Path) -> None:
    """A model's intents in the CONVERSATIONS with and without completion, and each turn that it fixes or breaks."""
    from training.evaluation.conversations import read_conversations

    labelled = read_conversations(conversations)

    from rasa_components.intent_report import intent_report

    report = intent_report(model, labelled)
    for change in () if as_json else report.pop("changes"):
        click.echo("{outcome:<8} {completed}  ({without} -> {with}, wanted: {wanted})".format_map(change))
    show(report, as_json)


evaluate.add_command(replies)
