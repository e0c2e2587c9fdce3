"""A builder's own word vectors and rankers, from `gyokan train selection`."""

import hashlib
import shutil
from pathlib import Path
from zipfile import BadZipFile

from dialogue.errors import InputError
from dialogue.storage.build_cache import cached_folder
from knowledge import vectors
from knowledge.answers import riddles
from knowledge.graph.base import FactGraph
from knowledge.retrieval.prototypes import PrototypeIndex
from knowledge.scorer import FeatureScorer
from knowledge.selection import selector

FORMAT_VERSION = 1
_NEEDED = (vectors.FILE_NAME, selector.RANKER_FILE)
_REMEDY = "Name a folder written by `gyokan train selection`."


class SelectionModel:
    """Needs nothing from `folder` once it has loaded. A ranker only reads the vectors that it was fitted to."""

    def __init__(self, folder: Path) -> None:
        try:
            self._vectors = vectors.shipped_vectors() if folder == vectors.WEIGHTS else vectors.WordVectors(folder)
            self._rankers = {path.name: FeatureScorer(path) for path in _files(folder)[1:]}
        except (BadZipFile, EOFError, KeyError, ValueError) as error:
            raise InputError(f"{folder} holds a damaged file. {_REMEDY}") from error
        for name, ranker in self._rankers.items():
            if (version := ranker.stored.get("version", 1)) != FORMAT_VERSION:
                raise InputError(f"{name} has format {version}, not {FORMAT_VERSION}. Upgrade rasa-gyokan.")

    def selector(self, graph: FactGraph, index: PrototypeIndex) -> selector.FactSelector:
        ranker = self._rankers[selector.RANKER_FILE]
        return selector.FactSelector(graph=graph, index=index, vectors=self._vectors, ranker=ranker)

    def riddle_solver(self, graph: FactGraph) -> riddles.RiddleSolver:
        """The shipped one, if the recipe ran without the corpora of riddles."""
        ranker = self._rankers.get(riddles.RANKER_FILE)
        return riddles.RiddleSolver(graph, vectors=self._vectors if ranker else None, ranker=ranker)


def selection_key(folder: Path) -> str:
    for name in _NEEDED:
        if not (folder / name).is_file():
            raise InputError(f"{folder} holds no {name}. {_REMEDY}")
    return hashlib.sha256(b"".join(path.read_bytes() for path in _files(folder))).hexdigest()


def own_selection(folder: Path, *, cache: Path) -> Path:
    """A checked copy of the model's files alone, since `folder` may also hold a generator."""

    def make(output: Path) -> None:
        SelectionModel(folder)
        output.mkdir()
        for path in _files(folder):
            shutil.copy(path, output)

    return cached_folder(cache / "selection" / selection_key(folder)[:24], make)


def _files(folder: Path) -> list[Path]:
    return [*(folder / name for name in _NEEDED), *folder.glob(riddles.RANKER_FILE)]
