"""What the benchmarks that serve bot_project share."""

import shutil
from pathlib import Path

from tests.servers.processes import ROOT


def copy_of_shop(folder: Path) -> Path:
    return shutil.copytree(ROOT / "bot_project", folder / "bot", ignore=shutil.ignore_patterns("models", ".rasa"))
