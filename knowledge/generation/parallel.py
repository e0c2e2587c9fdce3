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
from collections.abc import Sequence
from contextlib import suppress
from queue import LifoQueue
from typing import IO, cast

from dialogue.turns import Turn
from knowledge.facts import SelectedFact
from knowledge.generation.builtin.generator import BuiltinGenerator
from knowledge.generation.interface import Draft

logger = logging.getLogger(__name__)

_GONE = (OSError, EOFError, pickle.UnpicklingError)


class Helper:
    """A process that drafts for one caller at a time. It ends when its input closes, and so with its parent."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.ready = threading.Event()
        self._is_wanted = False

    def start(self) -> None:
        """Returns at once. A helper that cannot start is not tried again."""
        if not self._is_wanted:
            self._is_wanted = True
            threading.Thread(target=self._launch, name="gyokan-helper", daemon=True).start()

    def draft(self, turns: Sequence[Turn], facts: Sequence[SelectedFact], deadline: float) -> list[Draft] | None:
        """None if it is not running, or could not draft. The caller then does, and meets any error itself."""
        if not (self.ready.is_set() and self.process):
            return None
        try:
            _send((turns, facts, deadline), cast(IO[bytes], self.process.stdin))
            drafts: list[Draft] | None = pickle.load(cast(IO[bytes], self.process.stdout))
        except _GONE:
            logger.warning("A process that drafted replies has ended. Another is started when it is needed.")
            self.stop()
            return None
        return drafts

    def stop(self) -> None:
        self.ready.clear()
        if self.process:
            with suppress(OSError), self.process:
                self.process.kill()
        self.process, self._is_wanted = None, False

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
        self._free: LifoQueue[Helper] = LifoQueue()
        for helper in self.helpers:
            self._free.put(helper)

    def draft(self, turns: Sequence[Turn], facts: Sequence[SelectedFact], deadline: float) -> list[Draft]:
        overlaps = self._free.qsize() < len(self.helpers)
        helper = self._free.get()
        try:
            if overlaps:
                helper.start()
            drafts = helper.draft(turns, facts, deadline)
            return super().draft(turns, facts, deadline) if drafts is None else drafts
        finally:
            self._free.put(helper)


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Whatever a library prints must not get among the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    generator = BuiltinGenerator()
    _send(None, answers)
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        request, drafts = pickle.load(sys.stdin.buffer), None
        with suppress(Exception):
            drafts = generator.draft(*request)
        _send(drafts, answers)


if __name__ == "__main__":
    _serve()
