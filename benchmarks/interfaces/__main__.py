"""Times every interface, and prints a line of JSON for each. PARTS are some of rest, python, command and train.

Small input is three turns and the shop's table. Large input is 101 turns, and a table of 10,000 rows.
"""

import os
import tempfile
from pathlib import Path

import click

from benchmarks.interfaces import calls, commands, rest

_PARTS = ("rest", "python", "command", "train")


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(_PARTS))
@click.option("--bots", type=click.Path(path_type=Path), help="Keep the bots that `rest` serves here, and reuse them.")
def main(parts: tuple[str, ...], bots: Path | None) -> None:
    for part in parts or _PARTS:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            # On Linux, this gives each part an empty cache.
            os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
            if part == "rest":
                rest.run(bots or folder)
            elif part == "python":
                calls.run(folder)
            else:
                (commands.run_command if part == "command" else commands.run_training)(folder)


if __name__ == "__main__":
    main()
