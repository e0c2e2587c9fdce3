"""The Python calls, alone and in a batch. No conversation has been seen before."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from pathlib import Path

import gyokan
from benchmarks.interfaces.inputs import SIZES, asking_prices, conversations, write_table
from benchmarks.interfaces.timing import timed

_CALLS = {"small": 20, "large": 4}
_NUMBERS = count()


def time_each(what: str, size: str, call: Callable[[list[str]], object], said: list[list[str]]) -> None:
    with timed(what, size, len(said)):
        for turns in said:
            call(turns)


def run(folder: Path) -> None:
    with timed("Completer()", "small"):
        completer = gyokan.Completer()
    for size in SIZES:
        table = write_table(folder / "products.csv", size)
        for what in ("Responder(), no cache", "Responder(), cached"):
            with timed(what, size):
                responder = gyokan.Responder(tables=table, completer=completer)
        responder.reply(conversations("small", 1, _NUMBERS)[0])
        time_calls(size, completer, responder)


def time_calls(size: str, completer: gyokan.Completer, responder: gyokan.Responder) -> None:
    def fresh() -> list[list[str]]:
        return conversations(size, _CALLS[size], _NUMBERS)

    time_each("complete", size, completer.complete, fresh())
    with timed("complete_batch, each", size, _CALLS[size]):
        completer.complete_batch(fresh())
    time_each("facts", size, responder.facts, fresh())
    time_each("reply, answered", size, responder.reply, asking_prices(fresh()))
    time_each("reply, generated", size, responder.reply, fresh())
    with timed("reply_batch, each", size, _CALLS[size]):
        responder.reply_batch(fresh())
