"""Serving the requests of many threads in batches."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Generic, TypeVar

Request = TypeVar("Request")
Answer = TypeVar("Answer")


class Batcher(Generic[Request, Answer]):
    """Requests that arrive while `serve` is busy go to it together the next time."""

    def __init__(self, serve: Callable[[list[Request]], list[Answer]]) -> None:
        self._serve = serve
        self.waiting: SimpleQueue[tuple[Request, Future[Answer]]] = SimpleQueue()
        self.busy = threading.Lock()

    def __call__(self, request: Request) -> Answer:
        answer: Future[Answer] = Future()
        self.waiting.put((request, answer))
        with self.busy:
            # Whoever gets the lock serves everyone who is waiting.
            if not answer.done():
                self._serve_waiting()
        return answer.result()

    def _serve_waiting(self) -> None:
        requests, futures = zip(*(self.waiting.get() for _ in range(self.waiting.qsize())), strict=True)
        try:
            for future, answer in zip(futures, self._serve(list(requests)), strict=True):
                future.set_result(answer)
        except Exception as error:
            # Each caller raises it in turn, where it would otherwise wait for ever.
            for future in futures:
                future.set_exception(error)
