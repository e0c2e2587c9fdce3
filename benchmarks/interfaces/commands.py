"""The `gyokan` command from a cold start, and `rasa train`."""

import shutil
import subprocess
from itertools import count
from pathlib import Path

from benchmarks.interfaces.inputs import SIZES, asking_prices, conversations, write_table
from benchmarks.interfaces.timing import timed
from benchmarks.serving import copy_of_shop, remove_gyokan, train
from tests.servers.processes import BIN


def time_command(what: str, size: str, *arguments: str | Path) -> None:
    with timed(f"gyokan {what}", size):
        subprocess.run([BIN / "gyokan", *arguments], check=True, capture_output=True)


def run_command(folder: Path) -> None:
    time_command("--help", "small", "--help")
    for size in SIZES:
        said, table = conversations(size, 1, count()), write_table(folder / "products.csv", size)
        time_command("complete", size, "complete", *said[0])
        for what in ("reply, answered, no cache", "reply, answered"):
            time_command(what, size, "reply", "--table", table, *asking_prices(said)[0])
        time_command("reply, generated", size, "reply", "--table", table, *said[0])


def run_training(folder: Path) -> None:
    """With a cache, only a response has been reworded since the last training."""
    for size, plain in (("small", False), ("large", False), ("small", True)):
        project, without = copy_of_shop(folder / "training"), ", without gyokan" * plain
        write_table(project / "products.csv", size)
        if plain:
            remove_gyokan(project)
        with timed(f"rasa train, no cache{without}", size):
            train(project)
        domain = project / "domain.yml"
        domain.write_text(domain.read_text("utf-8").replace("どういたしまして", "こちらこそ"), encoding="utf-8")
        with timed(f"rasa train, cached{without}", size):
            train(project)
        shutil.rmtree(project)
