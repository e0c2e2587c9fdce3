"""What a model was made from, written beside its files by its recipe."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from training.corpora.folder import CorpusFolder
from training.corpora.splits import SOURCES

FORMAT_VERSION = 1
SUFFIX = "-manifest.json"


def write_manifest(
    output: Path,
    recipe: str,
    corpora: CorpusFolder,
    *,
    read: Iterable[str],
    files: Iterable[str],
    built_on: Iterable[Path] = (),
    seed: int = 0,
    **settings: object,
) -> None:
    """Call this last, once `files` are in `output`.

    `read` names the corpora that the recipe reads, of which the user may have left some out. `built_on` holds the
    files of other models that this one was trained with, and so only works with.
    """
    manifest = {
        "version": FORMAT_VERSION,
        "recipe": f"gyokan train {recipe}",
        "settings": settings,
        "seed": seed,
        "corpora": {name: _revision(name, path) for name in sorted(read) if (path := corpora.find(name))},
        "built_on": {path.name: checksum(path) for path in built_on},
        "files": {name: checksum(output / name) for name in sorted(files)},
    }
    text = json.dumps(manifest, ensure_ascii=False, indent=2)
    (output / f"{recipe}{SUFFIX}").write_text(f"{text}\n", encoding="utf-8")


def checksum(path: Path) -> str:
    return f"sha256:{hashlib.sha256(path.read_bytes()).hexdigest()}"


def _revision(name: str, path: Path) -> str:
    """A repository's is the commit that gyokan asks for. ConceptNet is one file."""
    return checksum(path) if path.is_file() else "{}@{}".format(*SOURCES[name])
