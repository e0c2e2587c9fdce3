"""Fetching the full public data. A download takes its name only once it is whole and checked."""

import shutil
import tarfile
import tempfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import pooch
from filelock import FileLock

from dialogue.errors import InputError


@dataclass(frozen=True)
class Download:
    """If `dialogues` is set, the file is an archive and only the JSON files of that folder are kept."""

    name: str
    url: str
    licence: str
    sha256: str | None = None
    dialogues: str | None = None


CONCEPTNET = Download(
    name="conceptnet-assertions-5.7.0.csv.gz",
    url="https://s3.amazonaws.com/conceptnet/downloads/2019/edges/conceptnet-assertions-5.7.0.csv.gz",
    licence="ConceptNet 5.7, by the Commonsense Computing Initiative: CC BY-SA 4.0.",
    sha256="accd65fe94038584295574ddc26e1500c1919c8c4532bf771811cafd0948af7e",
)
REAL_PERSONA_CHAT = Download(
    name="real-persona-chat",
    url="https://github.com/nu-dialogue/real-persona-chat/archive/28d0b6b3865b29cabc26c230a2db37cdf315e937.tar.gz",
    licence="RealPersonaChat, by nu-dialogue: CC BY-SA 4.0. Do not use it to identify or impersonate a speaker.",
    dialogues="real_persona_chat/dialogues",
)


def fetch(download: Download, folder: Path) -> Path:
    target = folder / download.name
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock"):
        # What a killed run left behind.
        for leftover in folder.glob(".partial-*"):
            shutil.rmtree(leftover)
        if not target.exists():
            with tempfile.TemporaryDirectory(dir=folder, prefix=".partial-") as scratch:
                file = Path(scratch, "download")
                _save(download, file)
                (_unpack(file, download) if download.dialogues else file).rename(target)
    return target


def _save(download: Download, file: Path) -> None:
    # Its notes speak of its own arguments, and of the scratch folder.
    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(progressbar=True, timeout=60)
    try:
        pooch.retrieve(download.url, download.sha256, file.name, file.parent, downloader=downloader)
    except (OSError, ValueError) as error:
        raise InputError(f"Could not download {download.url}, and nothing was kept. {error}") from error


def _unpack(file: Path, download: Download) -> Path:
    folder = file.with_name("unpacked")
    folder.mkdir()
    try:
        with tarfile.open(file) as tar:
            for member in tar:
                path = PurePosixPath(member.name)
                if path.match(f"{download.dialogues}/*.json") and (content := tar.extractfile(member)):
                    (folder / path.name).write_bytes(content.read())
    except (tarfile.TarError, EOFError, zlib.error, OSError) as error:
        raise InputError(f"{download.url} is not a whole archive ({error}). Nothing was kept.") from error
    if not any(folder.iterdir()):
        raise InputError(f"{download.url} has no {download.dialogues}. Nothing was kept.")
    return folder
