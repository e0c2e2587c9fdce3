"""The small and the large input. All of it is model-written or made up here."""

from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from benchmarks.serving import MESSAGES, PRICES
from tests.servers.processes import ROOT

SIZES = ("small", "large")
TURNS = {"small": 3, "large": 101}
ITEMS = list(PRICES)
_ADDED_ROWS = {"small": 0, "large": 10_000}


def write_table(path: Path, size: str) -> Path:
    """The shop's products, and in the large one 10,000 spare parts."""
    rows = (f"交換部品 ZX-{100_000 + n},,{500 + n}円,あり,1年,{n % 9 + 1}日\n" for n in range(_ADDED_ROWS[size]))
    path.write_text((ROOT / "bot_project/products.csv").read_text(encoding="utf-8") + "".join(rows), encoding="utf-8")
    return path


def conversations(size: str, count: int, numbers: Iterator[int]) -> list[list[str]]:
    """Each turn takes one of `numbers`, so that no cache has seen it."""
    turns = (f"{MESSAGES[number % len(MESSAGES)]}({number})" for number in numbers)
    return [list(islice(turns, TURNS[size])) for _ in range(count)]


def asking_prices(said: list[list[str]]) -> list[list[str]]:
    return [[*turns[:-1], f"{item}の値段はいくらですか"] for turns, item in zip(said, cycle(ITEMS))]
