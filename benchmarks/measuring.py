"""What the benchmarks share."""

import gzip
import json
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

import psutil

Item = TypeVar("Item")


def read_gold(path: str | Path) -> list[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def median_ms(run: Callable[[Item], object], items: Iterable[Item]) -> float:
    times = []
    for item in items:
        started = time.perf_counter()
        run(item)
        times.append(time.perf_counter() - started)
    return round(1000 * median(times), 2)


def memory_mb(pid: int | None = None) -> int:
    """With what its helper processes do not share."""
    process = psutil.Process(pid)
    helpers = process.children() if pid else ()
    return round((process.memory_info().rss + sum(helper.memory_full_info().uss for helper in helpers)) / 1e6)


def processor_seconds(pid: int) -> float:
    """With those of its helper processes."""
    process = psutil.Process(pid)
    return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children()))


def report(figures: dict[str, Any]) -> None:
    print(json.dumps(figures, ensure_ascii=False, indent=2), flush=True)
