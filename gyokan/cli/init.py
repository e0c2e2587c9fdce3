"""`gyokan init`: a new bot, or gyokan added to an existing one."""

import difflib
import shutil
from pathlib import Path

import click

from dialogue.errors import InputError

_PACKAGE = Path(__file__).parent.parent
_TEMPLATE_FILES = ("config.yml", "credentials.yml", "domain.yml", "endpoints.yml", "data/nlu.yml", "data/rules.yml")


@click.command()
@click.argument("project", metavar="DIR", type=click.Path(file_okay=False, path_type=Path), default=".")
@click.option("--only", type=click.Choice(["completer", "policy"]), help="Add just one of the two to an existing bot.")
@click.option("--dry-run", is_flag=True, help="Show the change, and write nothing.")
def init(project: Path, only: str | None, dry_run: bool) -> None:
    """Create a bot in DIR, or add gyokan to the Rasa project that is there."""
    if (project / "config.yml").exists():
        _adopt(project, only, dry_run)
    elif taken := [name for name in _TEMPLATE_FILES if (project / name).exists()]:
        raise InputError(f"{project} has {taken[0]} but no config.yml. Add its config.yml, or choose an empty folder.")
    elif only:
        raise InputError(f"--only is for an existing bot, and {project} has no config.yml.")
    else:
        _create(project, dry_run)


def _create(project: Path, dry_run: bool) -> None:
    # A wheel holds the template inside the package, and a checkout beside it.
    template = next(filter(Path.is_dir, (_PACKAGE / "bot_project", _PACKAGE.parent / "bot_project")))
    for name in _TEMPLATE_FILES:
        click.echo(project / name)
        if not dry_run:
            (project / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(template / name, project / name)
    click.echo(f"\nIn {project}, run `rasa train` and then `rasa shell -i 127.0.0.1`.")


def _adopt(project: Path, only: str | None, dry_run: bool) -> None:
    from gyokan.cli.adoption import adopt

    files = [
        file
        for file in adopt(project, completer=only != "policy", policy=only != "completer")
        if file.after != file.before
    ]
    for file in files:
        # No context lines, since in endpoints.yml they may hold a password.
        before, after = (file.before or "").splitlines(), file.after.splitlines()
        click.echo("\n".join(difflib.unified_diff(before, after, str(file.path), str(file.path), n=0, lineterm="")))
        if not dry_run:
            with click.open_file(file.path.resolve(), "wb", atomic=True) as stream:
                stream.write(file.after.encode())
    if not files:
        click.echo("Nothing to change.")
    elif only != "completer":
        click.echo("\nGive the intent `chitchat` some examples of small talk, and run `rasa train`.")
