"""`gyokan complete`, which runs the code and defaults that serve a live turn."""

from collections.abc import Sequence
from typing import Any

import click

from dialogue.turns import Turn
from gyokan.cli.shared_options import analyser_option, examples_option, json_option, make_completer, threshold_option
from gyokan.cli.streams import HOW_TURNS, Answer, answer_each, turns_argument


@click.command(epilog=HOW_TURNS)
@turns_argument
@json_option
@analyser_option
@examples_option
@threshold_option
@click.option("--insert-participants", is_flag=True, help="Also insert 私 and あなた.")
@click.option("--placement-model", metavar="NAME", help="Place phrases with this masked language model.")
def complete(texts: Sequence[str], as_json: bool, **options: Any) -> None:
    """Put omitted words back into each turn."""
    completer = make_completer(**options)

    def answer(turns: list[Turn]) -> Answer:
        completions = (completer.complete(turns[:end]) for end in range(1, len(turns) + 1))
        return {
            "turns": [
                {"speaker": turn.speaker, "text": turn.text, "completed": completion.text, **completion.to_json()}
                for turn, completion in zip(turns, completions, strict=True)
            ]
        }

    answer_each(texts, answer, _show_turns, as_json=as_json)


def _show_turns(answer: Answer) -> str:
    lines = []
    for turn in answer["turns"]:
        lines.append(f"{turn['speaker']:<5}{turn['text']}")
        if turn["completed"] != turn["text"]:
            lines.append(f"  -> {turn['completed']}")
        for predicate in turn["predicates"]:
            arguments = (
                f"{role} {argument.get('text') or '(' + argument['exophor'] + ')'} {argument['confidence']:.2f}"
                + " inserted" * argument["inserted"]
                for role, argument in predicate["arguments"].items()
            )
            lines.append(f"       {turn['text'][predicate['start'] : predicate['end']]}: {', '.join(arguments)}")
    return "\n".join(lines)
