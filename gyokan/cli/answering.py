"""`gyokan facts` and `reply`, which run the code and defaults that serve a live turn."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from dialogue.turns import Turn
from gyokan.cli.shared_options import generator_option, json_option, knowledge_options, make_responder
from gyokan.cli.streams import HOW_TURNS, Answer, answer_each, turns_argument

if TYPE_CHECKING:
    from knowledge.selection.selector import Method


@click.command(epilog=HOW_TURNS)
@turns_argument
@json_option
@knowledge_options
@click.option("--top", type=click.IntRange(1, 1000), default=20, show_default=True, help="How many facts.")
@click.option("--method", type=click.Choice(["ranked", "prototype-kr", "entity"]), default="ranked", show_default=True)
def facts(texts: Sequence[str], as_json: bool, top: int, method: "Method", **options: Any) -> None:
    """Select the facts that a reply could draw on."""
    responder = make_responder(**options)

    def answer(turns: list[Turn]) -> Answer:
        selection = responder.facts(turns, top=top, method=method) if turns else []
        return {"facts": [selected.to_json() for selected in selection]}

    answer_each(texts, answer, lambda answer: _show_facts(answer) or "(no facts)", as_json=as_json)


@click.command(epilog=HOW_TURNS)
@turns_argument
@json_option
@knowledge_options
@click.option("--table", "tables", multiple=True, metavar="PATH", help="A table to answer from. May be repeated.")
@click.option("--bot-name", help="What the bot calls itself.")
@click.option("--bot-description", help="A sentence or two on what the bot is for.")
@generator_option
def reply(texts: Sequence[str], as_json: bool, **options: Any) -> None:
    """Answer the last turn from the tables, or generate a reply to it."""
    responder = make_responder(**options)

    def answer(turns: list[Turn]) -> Answer:
        replied = responder.reply(turns or "")
        return {
            "reply": replied.text,
            **replied.grounds(),
            "safety": replied.safety and replied.safety.to_json(),
        }

    def show(answer: Answer) -> str:
        cells = ["  {table}  {row}  {column}".format(**cell) for cell in answer.get("cells", ())]
        return "\n".join([answer["reply"] or "(nothing fit to send)", *cells, _show_facts(answer)]).rstrip()

    answer_each(texts, answer, show, as_json=as_json)


def _show_facts(answer: Answer) -> str:
    return "\n".join(
        "  {score:.3f}  {source:<9}  {head} -{relation}-> {tail}".format(**fact) for fact in answer["facts"]
    )
