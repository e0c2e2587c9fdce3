"""The folder in which a user keeps the public corpora."""

import tarfile
import tempfile
from collections.abc import Collection
from pathlib import Path

from dialogue.errors import InputError
from training.corpora.splits import SOURCES


class CorpusFolder:
    """Finds each corpus as `data/NAME`, or unpacks `data/NAME.tar.xz` into `work`."""

    def __init__(self, *, data: Path, work: Path, without: Collection[str] = ()) -> None:
        self.data = data
        self.work = work
        self._without = without

    def find(self, name: str) -> Path | None:
        """The corpus's folder or file, or None if the user left it out."""
        return None if name in self._without else self.require(name, remedy=f"Add it, or pass --without {name}.")

    def require(self, name: str, *, remedy: str = "Add it.") -> Path:
        for path in (self.data / name, self.data / f"{name}.csv.gz", self.work / name):
            if path.exists():
                return path
        archive = self.data / f"{name}.tar.xz"
        if not archive.exists():
            source = " It is {} on GitHub, at commit {}.".format(*SOURCES[name]) if name in SOURCES else ""
            raise InputError(f"{self.data} does not hold {name}.{source} {remedy}")
        self.work.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.work) as unpacked, tarfile.open(archive) as tar:
            tar.extractall(unpacked, filter="data")
            return Path(unpacked, name).rename(self.work / name)
