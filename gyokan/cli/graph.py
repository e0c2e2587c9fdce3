"""`gyokan graph`: the graphs that models keep in Neo4j."""

import shutil
import tarfile
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

import click

from dialogue.errors import InputError
from gyokan.cli.shared_options import EXISTING
from gyokan.project import KNOWLEDGE_FOLDER

if TYPE_CHECKING:
    from knowledge.graph.neo4j import Neo4jStore

_endpoints_option = click.option(
    "--endpoints",
    type=EXISTING,
    default="endpoints.yml",
    show_default=True,
    help="Holds the address under `nlg: neo4j:`.",
)
_models_option = click.option(
    "--models", type=EXISTING, multiple=True, help="Model archives, or folders of them, that are in use."
)


@click.group()
def graph() -> None:
    """Push, list and drop graphs in Neo4j."""


@graph.command()
@click.argument("model", type=EXISTING)
@_endpoints_option
def push(model: Path, endpoints: Path) -> None:
    """Load the graph and tables of MODEL, an archive or a folder whose latest archive is meant."""
    from knowledge.base import GRAPH, read_catalogue, read_graph_id
    from knowledge.graph.sqlite import SqliteGraph

    archive = max(_archives([model]), key=lambda path: path.stat().st_mtime)
    with _store(endpoints) as store, _unpacked(archive) as folder:
        if not (folder / GRAPH).exists():
            raise InputError(f"{archive} has no graph. Train it with rasa_components.KnowledgePolicy.")
        graph_id = read_graph_id(folder)
        is_new = store.push(graph_id, SqliteGraph(folder / GRAPH), read_catalogue(folder) or ())
    click.echo(f"Graph {graph_id} {'is ready' if is_new else 'was already there'}.")


@graph.command(name="list")
@_models_option
@_endpoints_option
def list_graphs(models: Sequence[Path], endpoints: Path) -> None:
    """Show gyokan's graphs, and which of the given models use each."""
    users = _users(models)
    with _store(endpoints) as store:
        for stored in store.graphs():
            used = ", ".join(users.get(stored.id, ["unused"] if models else []))
            click.echo(
                f"{stored.id}  {stored.pushed}  {stored.facts} facts  {'ready' if stored.ready else 'partial'}  {used}"
            )


@graph.command()
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--unused", is_flag=True, help="Drop every graph that none of --models uses.")
@_models_option
@click.option("--yes", is_flag=True, help="Do not ask first.")
@_endpoints_option
def drop(ids: Sequence[str], unused: bool, models: Sequence[Path], yes: bool, endpoints: Path) -> None:
    """Delete graphs. `gyokan graph push` brings one back from its model."""
    if bool(ids) == unused or (unused and not models):
        raise click.UsageError("Give either graph ids, or --unused with the --models that are in use.")
    users = _users(models)
    with _store(endpoints) as store:
        for graph_id in ids or [stored.id for stored in store.graphs() if stored.id not in users]:
            if yes or click.confirm(f"Drop graph {graph_id}? Another bot may be using it."):
                store.drop(graph_id)
                click.echo(f"Dropped {graph_id}.")


@contextmanager
def _store(endpoints: Path) -> Iterator["Neo4jStore"]:
    from knowledge.graph.neo4j import Neo4jStore
    from rasa_components.endpoint import neo4j_address_in

    if (address := neo4j_address_in(endpoints)) is None:
        raise InputError(
            f"{endpoints} has no Neo4j address. Add under `nlg:`\n\n  neo4j:\n    url: bolt://localhost:7687"
        )
    with closing(Neo4jStore(address)) as store:
        yield store


def _archives(paths: Sequence[Path]) -> list[Path]:
    found = {path: sorted(path.glob("*.tar.gz")) if path.is_dir() else [path] for path in paths}
    for path, archives in found.items():
        if not archives:
            raise InputError(f"{path} holds no model archive. Run `rasa train` first.")
    return [archive for archives in found.values() for archive in archives]


def _users(models: Sequence[Path]) -> dict[str, list[str]]:
    from knowledge.base import MANIFEST, read_graph_id

    users: dict[str, list[str]] = {}
    for archive in _archives(models):
        with _unpacked(archive) as folder:
            if (folder / MANIFEST).exists():
                users.setdefault(read_graph_id(folder), []).append(archive.name)
    return users


@contextmanager
def _unpacked(archive: Path) -> Iterator[Path]:
    """A folder with the archive's manifest, graph and tables, if it has them."""
    from knowledge.answers.catalogue import FILE_NAME
    from knowledge.base import GRAPH, MANIFEST

    with tempfile.TemporaryDirectory() as folder:
        try:
            with tarfile.open(archive) as tar:
                for member in tar:
                    path = PurePosixPath(member.name)
                    wanted = path.parent.name == KNOWLEDGE_FOLDER and path.name in (GRAPH, MANIFEST, FILE_NAME)
                    if wanted and (content := tar.extractfile(member)):
                        with Path(folder, path.name).open("wb") as copy:
                            shutil.copyfileobj(content, copy)
        except (tarfile.TarError, EOFError, zlib.error, OSError) as error:
            raise InputError(
                f"{archive} is not a whole Rasa model archive ({error}). Copy or train it again."
            ) from error
        yield Path(folder)
