"""200 conversations at once on two replicas with Redis and Neo4j: soak MODEL FOLDER [TURNS].

MODEL is an archive of bot_project. FOLDER must be new, and gets the servers' data and logs. A line of JSON is
printed for each hundredth of the run and each fault, with the counts so far.
"""

import asyncio
import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import aiohttp

from benchmarks.soak.cluster import Cluster, cluster
from benchmarks.soak.conversations import TURNS, Customers

_AT_ONCE = 200
# As shares of the run. They come early, so that the rest shows whether memory stays flat after them.
_FAULTS_AT = (0.02, 0.06, 0.10, 0.14)


class Soak:
    def __init__(self, servers: Cluster, customers: Customers, turns: int) -> None:
        self._servers, self._customers, self._turns = servers, customers, turns
        self._started = time.monotonic()

    async def run(self) -> None:
        print(json.dumps({"products": len(self._customers.items)}))
        numbers = iter(range(self._turns // TURNS))
        await asyncio.gather(self._break_things(), self._watch(), *(self._talk(numbers) for _ in range(_AT_ONCE)))
        self._tell("end")

    async def _talk(self, numbers: Iterator[int]) -> None:
        for number in numbers:
            await self._customers.converse(number)

    async def _break_things(self) -> None:
        for share, (name, fault) in zip(_FAULTS_AT, self._servers.faults().items(), strict=True):
            await self._until(share)
            self._tell(name)
            await asyncio.to_thread(fault)
            self._tell("back")

    async def _watch(self) -> None:
        for hundredth in range(100):
            await self._until(hundredth / 100)
            self._tell("progress")

    async def _until(self, share: float) -> None:
        while self._customers.counts["turns"] < share * self._turns:
            await asyncio.sleep(0.2)

    def _tell(self, event: str) -> None:
        line = {"event": event, "seconds": round(time.monotonic() - self._started)}
        print(json.dumps(line | self._customers.counts | self._servers.usage()), flush=True)


async def soak(servers: Cluster, turns: int) -> None:
    connector, timeout = aiohttp.TCPConnector(limit=0), aiohttp.ClientTimeout(total=3600)
    async with aiohttp.ClientSession(connector=connector, timeout=timeout) as session:
        await Soak(servers, Customers(servers, session), turns).run()


def main(model: str, folder: str, turns: str = "100000") -> None:
    Path(folder).mkdir(parents=True)
    with cluster(Path(model).resolve(), Path(folder).resolve()) as servers:
        asyncio.run(soak(servers, int(turns) // TURNS * TURNS))


if __name__ == "__main__":
    main(*sys.argv[1:])
