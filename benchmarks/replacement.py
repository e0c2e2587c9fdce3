"""Memory and threads as a served model is replaced again and again: replacement PROJECT [TIMES].

PROJECT is a trained Rasa project whose credentials.yml has the REST channel.
"""

import sys
from pathlib import Path

import psutil

from benchmarks.measuring import memory_mb, report
from tests.servers.processes import RasaServer

_SETTLING = 2


def main(project: str, times: str = "8") -> None:
    model, sizes = max(Path(project, "models").glob("*.tar.gz")).resolve(), []
    with RasaServer(Path(project)) as server:
        for _ in range(_SETTLING + int(times)):
            server.client.put("/model", json={"model_file": str(model)}).raise_for_status()
            for text in ("炊飯器が届きました。", "交換してほしいです。", "キャンプに行ってきた"):
                server.say("a", text)
            sizes.append((memory_mb(server.process.pid), psutil.Process(server.process.pid).num_threads()))
    (first_mb, first_threads), (last_mb, last_threads) = sizes[_SETTLING - 1], sizes[-1]
    report({"MB a replacement": (last_mb - first_mb) / int(times), "threads added": last_threads - first_threads})


if __name__ == "__main__":
    main(*sys.argv[1:])
