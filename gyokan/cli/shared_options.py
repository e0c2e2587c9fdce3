"""Options that several subcommands take, and the objects made from them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from dialogue.storage.build_cache import user_cache
from knowledge.sources.listing import STARTER

if TYPE_CHECKING:
    from dialogue.completion.completer import Completer
    from gyokan.responder import Responder

Command = TypeVar("Command", bound=Callable[..., Any])

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
EXISTING = click.Path(exists=True, path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Read and write JSON, one object a line.")
analyser_option = click.option("--analyser", type=FOLDER, help="An analyser of your own, from `gyokan train analyser`.")
examples_option = click.option("--examples", type=EXISTING, help="Marked dialogues to fine-tune the analyser on first.")
completion_option = click.option("--no-completion", is_flag=True, help="Use the turns as they were typed.")


def knowledge_options(command: Command) -> Command:
    for option in (
        click.option("--encoding", default="utf-8", help="Of fact files and tables, such as cp932 for Japanese Excel."),
        click.option("--dialogues", multiple=True, metavar="PATH", help="Prototype dialogues. May be repeated."),
        click.option("--conceptnet", "--facts", "facts", multiple=True, metavar="PATH", help="Facts. May be repeated."),
    ):
        command = option(command)
    return command


def make_responder(
    facts: Sequence[str], dialogues: Sequence[str], encoding: str, tables: Sequence[str] = (), **options: Any
) -> "Responder":
    from gyokan.responder import Responder

    files = [name if name == STARTER else {"path": name, "encoding": encoding} for name in facts]
    sheets = [{"path": name, "encoding": encoding} for name in tables]
    return Responder(facts=files or STARTER, dialogues=list(dialogues) or STARTER, tables=sheets, **options)


def make_completer(analyser: Path | None = None, examples: Path | None = None, **options: Any) -> "Completer":
    from dialogue.analysis.analyser import WEIGHTS, Analyser
    from dialogue.completion.completer import Completer

    folder = analyser or WEIGHTS
    if examples:
        from training.analyser.fine_tuning import fine_tuned

        folder = fine_tuned(folder, examples, cache=user_cache())
    return Completer(Analyser(folder), **{name: value for name, value in options.items() if value is not None})
