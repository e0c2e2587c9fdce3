"""Elapsed time and processor time together, since only the second means much on a busy machine."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import psutil


def own_seconds() -> float:
    """Of this process, and of the commands that it has run to their end."""
    times = psutil.Process().cpu_times()
    return time.process_time() + times.children_user + times.children_system


class Stopwatch:
    """Adds up the stretches in which it runs."""

    def __init__(self, processor_seconds: Callable[[], float] = own_seconds) -> None:
        self._processor_seconds = processor_seconds
        self._elapsed = self._processor = 0.0

    @contextmanager
    def running(self) -> Iterator[None]:
        processor, started = self._processor_seconds(), time.perf_counter()
        yield
        self._elapsed += time.perf_counter() - started
        self._processor += self._processor_seconds() - processor

    def tell(self, what: str, size: str, count: int = 1) -> None:
        """Prints the mean of `count`."""
        elapsed, processor = (round(1000 * seconds / count, 1) for seconds in (self._elapsed, self._processor))
        print(json.dumps({"what": what, "input": size, "ms": elapsed, "processor ms": processor}), flush=True)


@contextmanager
def timed(what: str, size: str, count: int = 1) -> Iterator[None]:
    watch = Stopwatch()
    with watch.running():
        yield
    watch.tell(what, size, count)
