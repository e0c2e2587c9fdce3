"""Two replicas of a trained bot with their Redis and Neo4j, and the faults that they must live through."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import psutil
import yaml
from redis import Redis

from benchmarks.measuring import memory_mb, processor_seconds
from benchmarks.serving import served
from gyokan.project import NLG_TYPE
from tests.servers.processes import (
    BIN,
    NEO4J_PASSWORD,
    RasaServer,
    Server,
    free_port,
    neo4j_server,
    program,
    set_neo4j_password,
)

_OUTAGE_SECONDS = 10
# Long enough to outlast the pause in which a model is replaced.
_PATIENCE_SECONDS = 60


@dataclass(frozen=True)
class Cluster:
    replicas: list[RasaServer]
    redis: Server
    neo4j: Server
    model: Path
    trackers: Redis

    def faults(self) -> dict[str, Callable[[], None]]:
        """The first replica is never killed, so its memory tells of the whole run."""
        return {
            "kill Redis": partial(_restart, self.redis),
            "kill a replica": partial(_restart, self.replicas[1]),
            "kill Neo4j": partial(_restart, self.neo4j),
            "replace the model": self._replace_model,
        }

    def stored_messages(self, sender: str) -> list[dict[str, Any]]:
        tracker = json.loads(self.trackers.get(f"tracker:{sender}") or '{"events": []}')
        return [event for event in tracker["events"] if event["event"] == "user"]

    def forget(self, sender: str) -> None:
        self.trackers.delete(f"tracker:{sender}")

    def usage(self) -> dict[str, list[int]]:
        running = [psutil.Process(each.process.pid) for each in self.replicas if each.process.poll() is None]
        return {
            "memory, MB": [memory_mb(process.pid) for process in running],
            "threads": [process.num_threads() for process in running],
            "open files": [process.num_fds() for process in running],
            "processor, s": [round(processor_seconds(process.pid)) for process in running],
        }

    def _replace_model(self) -> None:
        for replica in self.replicas:
            replica.client.put("/model", json={"model_file": str(self.model)}, timeout=None).raise_for_status()


def _restart(server: Server) -> None:
    server.kill()
    time.sleep(_OUTAGE_SECONDS)
    server.launch().wait(seconds=3600)


@contextmanager
def cluster(model: Path, folder: Path) -> Iterator[Cluster]:
    """`folder` gets the servers' data and logs."""
    port = free_port()
    # Redis keeps a log of its writes, as it must wherever conversations are to outlive it.
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", "", "--appendonly", "yes"]
    with ExitStack() as stack:
        redis = stack.enter_context(Server([*command, "--appendfsync", "no"], folder, port))
        neo4j = stack.enter_context(neo4j_server(folder))
        set_neo4j_password(neo4j)
        store = {"type": "redis", "url": "127.0.0.1", "port": port}
        graph = {"url": f"bolt://127.0.0.1:{neo4j.port}", "password": NEO4J_PASSWORD}
        nlg = {"type": NLG_TYPE, "neo4j": graph, "timeout": _PATIENCE_SECONDS}
        endpoints = folder / "endpoints.yml"
        endpoints.write_text(yaml.safe_dump({"tracker_store": store, "lock_store": store | {"db": 1}, "nlg": nlg}))
        (folder / "credentials.yml").write_text("rest:\n")
        subprocess.run([BIN / "gyokan", "graph", "push", model, "--endpoints", endpoints], check=True)
        replicas = [stack.enter_context(served(folder, "--model", model)) for _ in range(2)]
        yield Cluster(replicas, redis, neo4j, model, Redis(port=port, host="127.0.0.1"))
