"""Importing a dump of ConceptNet's size. Arguments: the Japanese edges (gzip), and a sample in other languages."""

import gzip
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.measuring import report

_ROWS = 34_074_917
_IMPORT = """import sys
from pathlib import Path
from knowledge.building.edges import make_edges, rank_edges
from knowledge.graph.sqlite import write_graph
from knowledge.sources.fact_files import read_facts
from knowledge.sources.listing import SourceFile
edges = rank_edges(make_edges(read_facts(SourceFile(Path(sys.argv[1])))), lambda *_: 0)
write_graph(Path(sys.argv[1]).with_suffix(".sqlite"), edges)"""


def write_dump(path: Path, japanese: Path, sample: Path) -> None:
    """The Japanese edges once, and the sample as often as it takes. Joined gzip members are one gzip file."""
    others = sample.read_bytes() * 20
    member, edges = gzip.compress(others), japanese.read_bytes()
    copies = -(-(_ROWS - gzip.decompress(edges).count(b"\n")) // others.count(b"\n"))
    with path.open("wb") as dump:
        dump.writelines([*[member] * (copies // 2), edges, *[member] * (copies - copies // 2)])


def main(japanese: str, sample: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        dump = Path(folder, "dump.csv.gz")
        write_dump(dump, Path(japanese), Path(sample))
        started = time.perf_counter()
        rows = int(subprocess.check_output(["sh", "-c", 'zcat < "$0" | wc -l', dump]))
        counted = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen([sys.executable, "-c", _IMPORT, dump]).pid, 0)
        assert status == 0
        seconds = {"zcat | wc -l, s": round(counted - started, 1), "import, s": round(time.perf_counter() - counted, 1)}
        report({"rows": rows, **seconds, "peak memory, MB": usage.ru_maxrss // 1000})


if __name__ == "__main__":
    main(*sys.argv[1:])
