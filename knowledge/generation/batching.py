"""Serving the requests of many threads in batches."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

Request = TypeVar("Request")
Answer = TypeVar("Answer")

# After a shared batch, its callers return one by one. The first would otherwise get the next batch to itself.
_GATHERING_SECONDS = 0.004


class Batcher(Generic[Request, Answer]):
    """Requests that arrive while `serve` is busy go to it together the next time."""

    def __init__(self, serve: Callable[[list[Request]], list[Answer]]) -> None:
        self._serve = serve
        self.waiting: list[tuple[Request, Future[Answer]]] = []
        self._changed = threading.Condition()
        self.is_busy = self._is_crowded = False

    def __call__(self, request: Request) -> Answer:
        answer: Future[Answer] = Future()
        with self._changed:
            self.waiting.append((request, answer))
            # A caller that has its answer leaves at once, though the next batch has begun.
            self._changed.wait_for(lambda: answer.done() or not self.is_busy)
            if answer.done():
                return answer.result()
            self.is_busy = True
        try:
            self._serve_waiting()
        finally:
            self.release()
        return answer.result()

    def release(self) -> None:
        """Let the answered callers go, and one of the others serve the next batch."""
        with self._changed:
            self.is_busy = False
            self._changed.notify_all()

    def _serve_waiting(self) -> None:
        if self._is_crowded:
            time.sleep(_GATHERING_SECONDS)
        with self._changed:
            requests, futures = zip(*self.waiting, strict=True)
            self.waiting, self._is_crowded = [], len(requests) > 1
        try:
            for future, answer in zip(futures, self._serve(list(requests)), strict=True):
                future.set_result(answer)
        except Exception as error:
            # Each caller raises it in turn, where it would otherwise wait for ever.
            for future in futures:
                if not future.done():
                    future.set_exception(error)
