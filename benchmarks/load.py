"""bot_project under load on loopback, beside the same bot without gyokan. Arguments: the two turn counts."""

import shutil
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import quantiles
from typing import Any

import yaml

from benchmarks.measuring import memory_mb, report
from tests.servers.processes import ROOT, RasaServer, rasa

_CONVERSATIONS = 50
_ITEMS = ("炊飯器", "掃除機", "加湿器", "扇風機", "冷蔵庫", "洗濯機", "テレビ")
_SMALL_TALK = (ROOT / "benchmarks/messages-dev.txt").read_text(encoding="utf-8").splitlines()[1:]


def remove_gyokan(project: Path) -> None:
    """The tokenizer stays, since Rasa has none for Japanese. A rule gives small talk the fixed response."""
    config = yaml.safe_load((project / "config.yml").read_text(encoding="utf-8"))
    config |= {"pipeline": config["pipeline"][1:-1], "policies": config["policies"][:-1]}
    (project / "config.yml").write_text(yaml.safe_dump(config), encoding="utf-8")
    (project / "endpoints.yml").write_text("{}", encoding="utf-8")
    with (project / "data/rules.yml").open("a", encoding="utf-8") as rules:
        rules.write(
            "  - {rule: talk, steps: [or: [intent: chitchat, intent: nlu_fallback], action: utter_gyokan_reply]}\n"
        )


def converse(server: RasaServer, number: int) -> tuple[int, int, int]:
    """Five turns, of which one is small talk. Counts the answers that were lost, crossed, or fixed."""
    sender, item = f"load-{number}", _ITEMS[number % len(_ITEMS)]
    texts = ["こんにちは", "犬を飼い始めました", f"{item}が届きました", "返品したいです", "ありがとう"]
    answers = [server.send(sender, text) for text in texts]
    said = [(message["recipient_id"], message["text"]) for answer in answers for message in answer]
    others = [other for other in _ITEMS if other != item]
    crossed = sum(to != sender or any(text.startswith(other) for other in others) for to, text in said)
    return sum(not answer for answer in answers), crossed, sum("もう少し聞かせて" in text for _, text in said)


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
                server.send(f"chat-{number}", _SMALL_TALK[number % len(_SMALL_TALK)])

    with ThreadPoolExecutor(1) as pool:
        pool.submit(chat)
        try:
            return rule_p95_ms(server, "busy")
        finally:
            done.set()


def measure(project: Path, turns: int) -> dict[str, Any]:
    rasa(project, "train", "--fixed-model-name", "model")
    started = time.perf_counter()
    with RasaServer(project) as server, ThreadPoolExecutor(_CONVERSATIONS) as pool:
        figures: dict[str, Any] = {"start-up, s": round(time.perf_counter() - started, 1)}
        converse(server, -1)
        figures["rule p95 idle, ms"] = rule_p95_ms(server, "idle")
        figures["rule p95 beside small talk, ms"] = rule_p95_while_generating_ms(server)
        counts: list[tuple[int, int, int]] = []
        memory, started = [memory_mb(server.process.pid)], time.perf_counter()
        for first in range(0, turns // 5, turns // 20):
            counts += pool.map(converse, [server] * (turns // 20), range(first, first + turns // 20))
            memory.append(memory_mb(server.process.pid))
        figures |= {"turns": turns, "turns a second": round(turns / (time.perf_counter() - started), 1)}
        figures |= dict(zip(("lost", "crossed", "fixed responses"), map(sum, zip(*counts, strict=True)), strict=True))
        figures["memory by quarter, MB"] = memory
        started = time.perf_counter()
        server.client.put("/model", json={"model_file": str(project / "models/model.tar.gz")}).raise_for_status()
        return figures | {"pause to replace the model, s": round(time.perf_counter() - started, 1)}


def main(turns: str = "10000", plain_turns: str = "10000") -> None:
    with tempfile.TemporaryDirectory() as folder:
        project = shutil.copytree(ROOT / "bot_project", Path(folder, "bot"), ignore=shutil.ignore_patterns("models"))
        report({"with gyokan": measure(project, int(turns))})
        remove_gyokan(project)
        report({"without": measure(project, int(plain_turns))})


if __name__ == "__main__":
    main(*sys.argv[1:])
