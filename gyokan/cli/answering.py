"""`gyokan facts` and `reply`, which run the code and defaults that serve a live turn."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import click

from dialogue.turns import Turn
from gyokan.cli.shared_options import (
    completion_option,
    json_option,
    knowledge_options,
    make_completer,
    make_selector,
)
from gyokan.cli.streams import HOW_TURNS, Answer, answer_each, turns_argument

if TYPE_CHECKING:
    from knowledge.selection.selector import Method


@click.command(epilog=HOW_TURNS)
@turns_argument
@json_option
@knowledge_options
@completion_option
@click.option("--top", type=click.IntRange(1, 1000), default=20, show_default=True, help="How many facts.")
@click.option("--method", type=click.Choice(["ranked", "prototype-kr", "entity"]), default="ranked", show_default=True)
def facts(
    texts: Sequence[str],
    as_json: bool,
    facts: Sequence[str],
    dialogues: Sequence[str],
    encoding: str,
    no_completion: bool,
    top: int,
    method: "Method",
) -> None:
    """Select the facts that a reply could draw on."""
    from knowledge.responder import merge_turns

    selector, prepare = make_selector(facts, dialogues, encoding), history_completer(no_completion)

    def answer(turns: list[Turn]) -> Answer:
        selection = selector.select([turn.text for turn in merge_turns(prepare(turns))], top, method)
        return {"facts": [selected.to_json() for selected in selection.facts]}

    answer_each(texts, answer, lambda answer: _show_facts(answer) or "(no facts)", as_json=as_json)


@click.command(epilog=HOW_TURNS)
@turns_argument
@json_option
@knowledge_options
@completion_option
def reply(
    texts: Sequence[str],
    as_json: bool,
    facts: Sequence[str],
    dialogues: Sequence[str],
    encoding: str,
    no_completion: bool,
) -> None:
    """Generate a reply to the last turn."""
    from dialogue.safety.floor import SUPPORT_TEXT, states_self_harm
    from knowledge.generation.builtin.generator import BuiltinGenerator
    from knowledge.responder import Responder

    responder = Responder(selector=make_selector(facts, dialogues, encoding), generator=BuiltinGenerator())
    prepare = history_completer(no_completion)

    def answer(turns: list[Turn]) -> Answer:
        if turns and states_self_harm(turns[-1].text):
            return {"reply": SUPPORT_TEXT, "facts": []}
        replied = responder.reply(prepare(turns))
        return {"reply": replied.text, "facts": [selected.to_json() for selected in replied.facts]}

    def show(answer: Answer) -> str:
        return f"{answer['reply'] or '(nothing fit to send)'}\n{_show_facts(answer)}".rstrip()

    answer_each(texts, answer, show, as_json=as_json)


def history_completer(no_completion: bool) -> Callable[[list[Turn]], list[Turn]]:
    if no_completion:
        return list
    from knowledge.retrieval.prototypes import TURN_WEIGHTS

    completer = make_completer()
    return lambda turns: completer.completed(turns, last=len(TURN_WEIGHTS))


def _show_facts(answer: Answer) -> str:
    return "\n".join(
        "  {score:.3f}  {source:<9}  {head} -{relation}-> {tail}".format(**fact) for fact in answer["facts"]
    )
