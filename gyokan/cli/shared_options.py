"""Options that several subcommands take, and the objects made from them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from knowledge.sources.listing import STARTER

if TYPE_CHECKING:
    from gyokan.completer import Completer
    from gyokan.responder import Responder

Command = TypeVar("Command", bound=Callable[..., Any])

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
EXISTING = click.Path(exists=True, path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Read and write JSON, one object a line.")
analyser_option = click.option("--analyser", type=FOLDER, help="An analyser of your own, from `gyokan train analyser`.")
examples_option = click.option("--examples", type=EXISTING, help="Marked dialogues to learn from first.")
threshold_option = click.option(
    "--threshold", type=click.FloatRange(0, 1, min_open=True), help="The least confidence to insert at."
)
generator_option = click.option(
    "--generator-model", type=FOLDER, help="A generator of your own, from `gyokan train generator`."
)


def knowledge_options(command: Command) -> Command:
    """Those that `make_responder` needs."""
    for option in (
        click.option("--no-completion", is_flag=True, help="Use the turns as they were typed."),
        click.option("--selection-model", type=FOLDER, help="Vectors and rankers from `gyokan train selection`."),
        click.option("--encoding", default="utf-8", help="Of fact files and tables, such as cp932 for Japanese Excel."),
        click.option("--dialogues", multiple=True, metavar="PATH", help="Prototype dialogues. May be repeated."),
        click.option("--conceptnet", "--facts", "facts", multiple=True, metavar="PATH", help="Facts. May be repeated."),
    ):
        command = option(command)
    return command


def make_responder(
    *,
    facts: Sequence[str],
    dialogues: Sequence[str],
    encoding: str,
    no_completion: bool,
    tables: Sequence[str] = (),
    **options: Any,
) -> "Responder":
    from gyokan.responder import Responder

    files = [name if name == STARTER else {"path": name, "encoding": encoding} for name in facts]
    sheets = [{"path": name, "encoding": encoding} for name in tables]
    return Responder(
        facts=files or STARTER,
        dialogues=list(dialogues) or STARTER,
        tables=sheets,
        completer=not no_completion,
        **options,
    )


def make_completer(analyser: Path | None, **options: Any) -> "Completer":
    from gyokan.completer import Completer

    return Completer(model=analyser, **{name: value for name, value in options.items() if value is not None})
