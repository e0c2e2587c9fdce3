"""A turn over REST: in a new conversation, and in one that is 50 to 120 user's turns long."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from benchmarks.interfaces.inputs import ITEMS, SIZES
from benchmarks.interfaces.timing import Stopwatch
from benchmarks.measuring import processor_seconds
from benchmarks.serving import FIXED, PRICES, trained_shop
from tests.servers.processes import RasaServer

_ROUNDS, _EARLIER = 12, 50
_PLACES = "京都 奈良 札幌 金沢 仙台 広島 長崎 神戸 横浜 沖縄 箱根 鎌倉".split()


def exchanges(number: int) -> Iterator[tuple[str, str, str, str]]:
    """Each kind, the turn that goes before it, its own turn, and a part of the right answer."""
    item, place = ITEMS[number % _ROUNDS], _PLACES[number % len(_PLACES)]
    arrived = f"{number}日前に頼んだ{item}が届きました"
    yield "rule", "", f"{number}番の店舗の営業時間を教えてください", "営業時間は"
    yield "completed", arrived, "返品したいです", f"{item}の返品"
    yield "answered", arrived, "値段はいくらですか", PRICES[item]
    yield "generated", "", f"{number}日前に友達と{place}へ旅行に行ってきました", ""


def time_turns(server: RasaServer, size: str, numbers: Iterator[int], *, plain: bool) -> None:
    watches: dict[str, Stopwatch] = {}
    for number in range(_EARLIER if size == "large" else 0):
        server.say(size, f"{number}号店の営業時間を教えてください")
    for _, number in zip(range(_ROUNDS), numbers, strict=False):
        for kind, before, text, expected in exchanges(number):
            sender = size if size == "large" else f"{kind}-{number}"
            if before:
                server.say(sender, before)
            with watches.setdefault(kind, Stopwatch(lambda: processor_seconds(server.process.pid))).running():
                answer = "".join(server.say(sender, text))
            if not plain and (expected not in answer or FIXED in answer):
                print(f"Not a turn of the kind {kind}: {text} got {answer}")
    for kind, watch in watches.items():
        watch.tell(f"REST, {kind}{', without gyokan' * plain}", size, _ROUNDS)


def run(folder: Path) -> None:
    for plain in (False, True):
        with RasaServer(trained_shop(folder, plain=plain)) as server:
            for _, _, text, _ in exchanges(0):
                server.say("first", text)
            numbers = count(1)
            for size in SIZES:
                time_turns(server, size, numbers, plain=plain)
