"""Slow preparation is kept in the work folder, so that a recipe can resume."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

Kept = TypeVar("Kept")


def kept(path: Path, make: Callable[[], Kept]) -> Kept:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Under `accelerate launch`, one process prepares and the others wait.
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            path.with_suffix(".partial").write_bytes(pickle.dumps(make()))
            path.with_suffix(".partial").replace(path)
    value: Kept = pickle.loads(path.read_bytes())
    return value
