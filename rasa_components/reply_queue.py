"""The replies that wait for a worker thread, and what becomes of them when there are too many."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import BoundedSemaphore
from typing import TypeVar

Result = TypeVar("Result")


class QueueFullError(RuntimeError):
    pass


class ReplyQueue:
    """First come, first served, but no time is spent on a reply that would be late."""

    def __init__(self, *, timeout: float, max_waiting: int) -> None:
        self._timeout = timeout
        self._places = BoundedSemaphore(max_waiting)
        self._last_seconds = 0.0

    async def run(self, work: Callable[[float], Result], workers: ThreadPoolExecutor) -> Result:
        """`work` is given its deadline. Raises QueueFullError or asyncio.TimeoutError."""
        if not self._places.acquire(blocking=False):
            raise QueueFullError
        job = workers.submit(self._timed, work, time.monotonic() + self._timeout)
        # A job holds its place until it really ends, even if nobody waits for it any more.
        job.add_done_callback(lambda _: self._places.release())
        try:
            return await asyncio.wait_for(asyncio.wrap_future(job), self._timeout)
        except asyncio.TimeoutError:
            # A busy event loop may hear of the timeout before it hears of a reply that was ready.
            if job.done() and not job.cancelled():
                return job.result()
            raise

    def _timed(self, work: Callable[[float], Result], deadline: float) -> Result:
        started = time.monotonic()
        # In a long queue the oldest job is always about to expire. If each were begun, none would end in time.
        if deadline - started < min(1.5 * self._last_seconds, self._timeout / 2):
            raise asyncio.TimeoutError
        try:
            return work(deadline)
        finally:
            self._last_seconds = time.monotonic() - started


@cache
def shared_workers(kind: str, count: int) -> ThreadPoolExecutor:
    """Shared by the NLGs that replace one another, since the JVM never forgets a thread that has called it."""
    return ThreadPoolExecutor(count, thread_name_prefix=f"gyokan-{kind}")
