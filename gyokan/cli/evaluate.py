"""`gyokan evaluate`: reports on a builder's own dialogues."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

from dialogue.turns import Turn
from gyokan.cli.answering import history_completer
from gyokan.cli.shared_options import (
    EXISTING,
    analyser_option,
    completion_option,
    examples_option,
    knowledge_options,
    make_completer,
    make_selector,
)

if TYPE_CHECKING:
    from knowledge.generation.interface import Generator

_json_option = click.option("--json", "as_json", is_flag=True, help="Write the report as JSON.")


@click.group()
def evaluate() -> None:
    """Measure completion, intents or replies on dialogues of your own."""


@evaluate.command()
@click.argument("marked", type=EXISTING)
@_json_option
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
    _show(summarise(list(cases_of(dialogues, completer, last_only=last_turn))), as_json)


@evaluate.command()
@click.argument("marked", type=EXISTING)
@_json_option
@click.option("--model", type=EXISTING, default="models", show_default=True, help="A Rasa model, or a folder of them.")
def intents(marked: Path, as_json: bool, model: Path) -> None:
    """A model's intents for the last turns of the MARKED dialogues: raw, completed and concatenated."""
    from rasa_components.intent_report import intent_report
    from training.omissions import read_marked

    _show(intent_report(model, read_marked(marked)), as_json)


@evaluate.command()
@click.argument("held_out", type=EXISTING)
@_json_option
@knowledge_options
@completion_option
@click.option("--without", type=click.Choice(["prototype-facts", "entity-facts", "separate-sets"]), help="An ablation.")
def replies(
    held_out: Path,
    as_json: bool,
    facts: Sequence[str],
    dialogues: Sequence[str],
    encoding: str,
    no_completion: bool,
    without: Literal["prototype-facts", "entity-facts", "separate-sets"] | None,
) -> None:
    """Replies to each HELD_OUT dialogue's last user turn. A bot's turn after it is the reference."""
    from tqdm import tqdm

    from knowledge.generation.builtin.generator import BuiltinGenerator
    from knowledge.responder import Responder
    from knowledge.sources.dialogue_files import read_dialogues
    from knowledge.sources.listing import Sources
    from training.evaluation.replies import Ablated, summarise

    held = [dialogue for file in Sources.named(dialogues=held_out).dialogues for dialogue in read_dialogues(file)]
    generator: Generator = Ablated(BuiltinGenerator(), without) if without else BuiltinGenerator()
    responder = Responder(selector=make_selector(facts, dialogues, encoding), generator=generator)
    prepare, answers, references = history_completer(no_completion), [], []
    for dialogue in tqdm(held, desc="Replying"):
        turns = [
            Turn("user" if (n % 2 == 0) == dialogue.user_first else "bot", t) for n, t in enumerate(dialogue.texts)
        ]
        references.append(turns.pop().text if turns and turns[-1].speaker == "bot" else None)
        answers.append(responder.reply(prepare(turns)))
    _show(summarise(answers, references, responder.selector.graph), as_json)


def _show(report: dict[str, Any], as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(report, ensure_ascii=False))
        return
    for mistake in report.pop("mistakes", []):
        click.echo(
            f"{mistake['outcome']:<8} {mistake['completed']}  (wanted: {'、'.join(mistake['wanted']) or 'nothing'})"
        )
    for name, value in report.items():
        shown = "; ".join(f"{key}: {item}" for key, item in value.items()) if isinstance(value, dict) else value
        click.echo(f"{name:<33}{shown}")
