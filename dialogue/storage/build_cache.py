"""Folders that are slow to make, kept by the hash of what they are made from."""

import atexit
import logging
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

logger = logging.getLogger(__name__)

_KEPT = 6


def user_cache() -> Path:
    return user_cache_path("gyokan")


def cached_folder(folder: Path, make: Callable[[Path], None]) -> Path:
    """Call `make` unless `folder` exists. A failed or killed call leaves nothing under that name."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder.parent).close()
    except OSError as error:
        if os.path.isdir(folder):
            return folder
        logger.warning("Cannot write to %s (%s), so this build will not be kept.", folder.parent, error.strerror)
        folder = Path(tempfile.mkdtemp(prefix="gyokan-"), folder.name)
        atexit.register(shutil.rmtree, folder.parent, ignore_errors=True)
    with FileLock(folder.parent / ".lock"):
        if not folder.exists():
            with tempfile.TemporaryDirectory(dir=folder.parent) as partial:
                make(Path(partial, folder.name))
                Path(partial, folder.name).rename(folder)
        folder.touch()
        by_last_use = sorted(filter(Path.is_dir, folder.parent.iterdir()), key=lambda path: -path.stat().st_mtime)
        for old in by_last_use[_KEPT:]:
            # Renamed first, so that a kill cannot leave half a folder under a valid name.
            shutil.rmtree(old.rename(old.with_name(f"{old.name}.old")))
    return folder
