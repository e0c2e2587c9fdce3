"""bot_project under load on loopback, beside the same bot without gyokan: load [TURNS [PLAIN_TURNS [FOLDER [CROWD]]]].

The two bots are trained in FOLDER, unless they are there already. CROWD conversations begin together in the last part.
"""

import asyncio
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import quantiles
from typing import Any

import aiohttp

from benchmarks.measuring import memory_mb, processor_seconds, report
from benchmarks.serving import FIXED, MESSAGES, MODEL, served, trained_shop
from tests.servers.processes import RasaServer

_CONVERSATIONS = 50
_TURNS = 5
_ITEMS = ("炊飯器", "掃除機", "加湿器", "扇風機", "冷蔵庫", "洗濯機", "テレビ")


async def converse(session: aiohttp.ClientSession, number: int) -> dict[str, int]:
    """Five turns, of which one is small talk. Counts the answers that were lost, crossed, or fixed."""
    sender, item, answers = f"load-{number}", _ITEMS[number % len(_ITEMS)], []
    for text in ("こんにちは", "犬を飼い始めました", f"{item}が届きました", "返品したいです", "ありがとう"):
        async with session.post("/webhooks/rest/webhook", json={"sender": sender, "message": text}) as response:
            answers.append(await response.json())
    said = [(message["recipient_id"], message["text"]) for answer in answers for message in answer]
    others = tuple(other for other in _ITEMS if other != item)
    return {
        "small talk": 1,
        "fixed responses": sum(FIXED in text for _, text in said),
        "lost": sum(not answer for answer in answers),
        "crossed": sum(to != sender or text.startswith(others) for to, text in said),
    }


def hold(server: RasaServer, numbers: range, at_once: int) -> dict[str, float]:
    """The first `at_once` conversations begin together, and another begins whenever one ends."""
    waiting, counts = iter(numbers), Counter[str]()

    async def talk(session: aiohttp.ClientSession) -> None:
        for number in waiting:
            counts.update(await converse(session, number))

    async def all_talk() -> None:
        async with aiohttp.ClientSession(server.url, connector=aiohttp.TCPConnector(limit=0)) as session:
            await asyncio.gather(*(talk(session) for _ in range(at_once)))

    turns, processor, started = _TURNS * len(numbers), processor_seconds(server.process.pid), time.perf_counter()
    asyncio.run(all_talk())
    return {
        "turns a second": round(turns / (time.perf_counter() - started), 1),
        "processor ms a turn": round(1000 * (processor_seconds(server.process.pid) - processor) / turns, 1),
        **counts,
        "memory, MB": memory_mb(server.process.pid),
    }


def rule_p95_ms(server: RasaServer, name: str) -> float:
    times = []
    for number in range(150):
        started = time.perf_counter()
        server.send(f"{name}-{number}", "営業時間を教えてください")
        times.append(time.perf_counter() - started)
        time.sleep(0.03)
    return round(1000 * quantiles(times, n=20)[-1], 1)


def rule_p95_while_generating_ms(server: RasaServer) -> float:
    done = threading.Event()

    def chat() -> None:
        for number in range(5000):
            if not done.is_set():
                server.send(f"chat-{number}", MESSAGES[number % len(MESSAGES)])

    with ThreadPoolExecutor(1) as pool:
        pool.submit(chat)
        try:
            return rule_p95_ms(server, "busy")
        finally:
            done.set()


def measure(project: Path, turns: int, crowd: int) -> dict[str, Any]:
    started = time.perf_counter()
    with served(project) as server:
        figures: dict[str, Any] = {"start-up, s": round(time.perf_counter() - started, 1)}
        figures["memory at the start, MB"] = hold(server, range(-1, 0), 1)["memory, MB"]
        figures["rule p95 idle, ms"] = rule_p95_ms(server, "idle")
        figures["rule p95 beside small talk, ms"] = rule_p95_while_generating_ms(server)
        count = turns // _TURNS
        figures[f"{_CONVERSATIONS} conversations"] = hold(server, range(count), _CONVERSATIONS)
        figures[f"{crowd} conversations"] = hold(server, range(count, count + 2 * crowd), crowd)
        started = time.perf_counter()
        server.client.put("/model", json={"model_file": str(project / MODEL)}).raise_for_status()
        return figures | {"pause to replace the model, s": round(time.perf_counter() - started, 1)}


def main(turns: str = "10000", plain_turns: str = "10000", folder: str | None = None, crowd: str = "200") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        bots = Path(folder or scratch)
        report({"with gyokan": measure(trained_shop(bots), int(turns), int(crowd))})
        report({"without": measure(trained_shop(bots, plain=True), int(plain_turns), int(crowd))})


if __name__ == "__main__":
    main(*sys.argv[1:])
