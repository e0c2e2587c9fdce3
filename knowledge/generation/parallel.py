"""The shipped generator in helper processes, for a server whose own interpreter is busy.

Drafting gives up the interpreter's lock at every step of the network, and waits 5 ms to get it back from a busy
thread. So a reply that is drafted in a thread hardly advances while Rasa has other turns to answer.
"""

import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import IO, cast

from dialogue.turns import Turn
from knowledge.facts import SelectedFact
from knowledge.generation.builtin.generator import BuiltinGenerator
from knowledge.generation.interface import Draft

logger = logging.getLogger(__name__)

_GONE = (OSError, EOFError, pickle.UnpicklingError)


class Helper:
    """A process that drafts in the order asked. It ends when its input closes, and so with its parent.

    Requests wait in its pipe, so it goes on to the next while its callers are still waiting for the interpreter.
    """

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.ready = threading.Event()
        self._is_wanted = False
        self._sending = threading.Lock()
        self._answers: deque[Future[list[Draft] | None]] = deque()

    def start(self) -> None:
        """Returns at once. A helper that cannot start is not tried again."""
        if not self._is_wanted:
            self._is_wanted = True
            threading.Thread(target=self._listen, name="gyokan-helper", daemon=True).start()

    def draft(self, turns: Sequence[Turn], facts: Sequence[SelectedFact], deadline: float) -> list[Draft] | None:
        """None if it is not running, or could not draft. The caller then does, and meets any error itself."""
        answer: Future[list[Draft] | None] = Future()
        with self._sending:
            if not (self.ready.is_set() and self.process):
                return None
            request = pickle.dumps((turns, facts, deadline))
            self._answers.append(answer)
            # If it has ended, the listener sees so too.
            with suppress(OSError):
                _send(request, cast(IO[bytes], self.process.stdin))
        return answer.result()

    def _listen(self) -> None:
        self._launch()
        if not (self.ready.is_set() and self.process):
            return
        try:
            while True:
                drafts = pickle.load(cast(IO[bytes], self.process.stdout))
                self._answers.popleft().set_result(drafts)
        except _GONE:
            logger.warning("A process that drafted replies has ended. Another is started when it is needed.")
        finally:
            self._stop(self.process)

    def _stop(self, process: "subprocess.Popen[bytes]") -> None:
        # First, since a caller may be held up in a full pipe.
        process.kill()
        with self._sending:
            self.ready.clear()
            with suppress(OSError), process:
                self.process = None
            while self._answers:
                self._answers.popleft().set_result(None)
            self._is_wanted = False

    def _launch(self) -> None:
        # multiprocessing would import Rasa again, and a file in the bot's folder could hide a module.
        path = os.pathsep.join(map(os.path.abspath, sys.path))
        try:
            self.process = subprocess.Popen(
                [sys.executable, "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=sys.prefix,
                env=os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
            )
            pickle.load(cast(IO[bytes], self.process.stdout))
        except _GONE as error:
            logger.warning("Replies are drafted in this process, since no other would start (%s)", type(error).__name__)
        else:
            self.ready.set()


class ParallelGenerator(BuiltinGenerator):
    """Drafts `count` replies at once. No helper is started until replies overlap, and a helper changes no draft."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self.helpers = [Helper() for _ in range(count)]
        self._loads, self._choosing = dict.fromkeys(self.helpers, 0), threading.Lock()
        self._own_places = threading.Semaphore(count)

    def draft(self, turns: Sequence[Turn], facts: Sequence[SelectedFact], deadline: float) -> list[Draft]:
        with self._choosing:
            helper = min(self.helpers, key=self._loads.__getitem__)
            if any(self._loads.values()):
                helper.start()
            self._loads[helper] += 1
        try:
            if (drafts := helper.draft(turns, facts, deadline)) is not None:
                return drafts
            with self._own_places:
                return super().draft(turns, facts, deadline)
        finally:
            with self._choosing:
                self._loads[helper] -= 1


def _send(message: bytes, pipe: IO[bytes]) -> None:
    pipe.write(message)
    pipe.flush()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Whatever a library prints must not get among the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    generator = BuiltinGenerator()
    _send(pickle.dumps(None), answers)
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        request, drafts = pickle.load(sys.stdin.buffer), None
        with suppress(Exception):
            drafts = generator.draft(*request)
        _send(pickle.dumps(drafts), answers)


if __name__ == "__main__":
    _serve()
