"""`gyokan init`: a new bot, or gyokan added to an existing one."""

import difflib
import os
import shutil
from pathlib import Path

import click

from dialogue.errors import InputError

_PACKAGE = Path(__file__).parent.parent
_TEMPLATE_FILES = ("config.yml", "credentials.yml", "domain.yml", "endpoints.yml", "*.csv", "data/*.yml")
_CONFIGS = ("config.yml", "config.yaml")


@click.command()
@click.argument("project", metavar="DIR", type=click.Path(file_okay=False, path_type=Path), default=".")
@click.option("--only", type=click.Choice(["completer", "policy"]), help="Add just one of the two to an existing bot.")
@click.option("--domain", type=click.Path(exists=True, path_type=Path), help="The bot's domain, if it is not found.")
@click.option("--dry-run", is_flag=True, help="Show the change, and write nothing.")
def init(project: Path, only: str | None, domain: Path | None, dry_run: bool) -> None:
    """Create a bot in DIR, or add gyokan to the Rasa project that is there."""
    try:
        if any((project / name).exists() for name in _CONFIGS):
            _adopt(project, only, domain, dry_run)
        elif only or domain:
            raise InputError(f"--only and --domain are for an existing bot, and {project} has no config.yml.")
        else:
            _create(project, dry_run)
    except OSError as error:
        raise InputError(f"Cannot write {error.filename}: {error.strerror}.") from error


def _create(project: Path, dry_run: bool) -> None:
    # A wheel holds the template inside the package, and a checkout beside it.
    template = next(filter(Path.is_dir, (_PACKAGE / "bot_project", _PACKAGE.parent / "bot_project")))
    names = [path.relative_to(template) for pattern in _TEMPLATE_FILES for path in sorted(template.glob(pattern))]
    if taken := [name for name in [*names, Path("domain.yaml"), Path("domain")] if (project / name).exists()]:
        raise InputError(f"{project} has {taken[0]} but no config.yml. Add its config.yml, or choose an empty folder.")
    for name in names:
        click.echo(project / name)
        if not dry_run:
            (project / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(template / name, project / name)
    click.echo(f"\nIn {project}, run `rasa train` and then `rasa shell -i 127.0.0.1`.")


def _adopt(project: Path, only: str | None, domain: Path | None, dry_run: bool) -> None:
    from gyokan.cli.adoption import adopt
    from gyokan.cli.project_files import find_domain

    domain = domain or find_domain(project)
    adoption = adopt(project, domain, completer=only != "policy", policy=only != "completer")
    for path in (file.path.resolve() for file in adoption.files if not dry_run):
        # Checked first, since a bot with half of the change would not train.
        if not all(os.access(place, os.W_OK) for place in (path, path.parent) if place.exists()):
            raise InputError(f"Nothing was written, since {path} or its folder is read-only.")
    for file in adoption.files:
        # No context lines, since in endpoints.yml they may hold a password.
        before, after = (file.before or "").splitlines(), file.after.splitlines()
        click.echo("\n".join(difflib.unified_diff(before, after, str(file.path), str(file.path), n=0, lineterm="")))
        if not dry_run:
            with click.open_file(file.path.resolve(), "wb", atomic=True) as stream:
                stream.write(file.after.encode())
    if not adoption.files:
        click.echo("Nothing to change.")
    elif only != "completer":
        click.echo(f"\nGive the intent `chitchat` some examples of small talk, and run `{_training(project, domain)}`.")
    for note in adoption.notes:
        click.echo(f"\nNote: {note}")


def _training(project: Path, domain: Path | None) -> str:
    """Rasa only finds config.yml and domain.yml by itself."""
    command = "rasa train" if (project / "config.yml").exists() else "rasa train --config config.yaml"
    named = os.path.relpath(domain, project) if domain else "domain.yml"
    return command if named == "domain.yml" else f"{command} --domain {named}"
