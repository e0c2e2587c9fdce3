"""`gyokan fetch`: the full ConceptNet and RealPersonaChat."""

import json
from dataclasses import replace
from pathlib import Path

import click

from dialogue.storage.build_cache import user_cache


@click.command()
@click.option("--to", "folder", type=click.Path(file_okay=False, path_type=Path), help="In place of the user's cache.")
@click.option("--conceptnet-url", metavar="URL", help="A mirror of the same file.")
@click.option("--dialogues-url", metavar="URL", help="A mirror of the same archive.")
@click.option(
    "--config", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Print it with the paths set."
)
def fetch(folder: Path | None, conceptnet_url: str | None, dialogues_url: str | None, config: Path | None) -> None:
    """Download the full data (500 MB), and print the lines for config.yml."""
    from knowledge import downloads
    from knowledge.sources.listing import STARTER

    options = {}
    for option, download, mirror in (
        ("facts", downloads.CONCEPTNET, conceptnet_url),
        ("dialogues", downloads.REAL_PERSONA_CHAT, dialogues_url),
    ):
        click.echo(download.licence, err=True)
        path = downloads.fetch(replace(download, url=mirror or download.url), folder or user_cache() / "data")
        options[option] = [STARTER, str(path.resolve())]
    if config:
        from gyokan.cli.adoption import with_policy_options

        click.echo(with_policy_options(config, options))
    else:
        click.echo("  - name: rasa_components.KnowledgePolicy")
        for option, paths in options.items():
            click.echo(f"    {option}: {json.dumps(paths, ensure_ascii=False)}")
