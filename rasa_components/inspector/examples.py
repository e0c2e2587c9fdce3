"""Checking a training example as it is typed, with the reader that `rasa train` will use on it."""

import re
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from dialogue.errors import InputError
from training.omissions import read_marked

MAX_EXAMPLE_CHARACTERS = 30_000
MAX_MARKS = 200
_PLACED = re.compile(r", line (\d+): (.*)", re.DOTALL)


def checked(example: str) -> dict[str, Any]:
    """Either `marks`, or a `problem` with its `line` where it has one."""
    if len(example) > MAX_EXAMPLE_CHARACTERS or example.count("【") > MAX_MARKS:
        limits = f"{MAX_EXAMPLE_CHARACTERS:,} characters and {MAX_MARKS} marks"
        return {"problem": f"This page checks up to {limits}. Delete the first turns."}
    try:
        # A few aliases can stand for more turns than a server could read.
        for token in yaml.scan(example, Loader=yaml.SafeLoader):
            if isinstance(token, yaml.AliasToken):
                return {"problem": "Put quotes round text that starts with *.", "line": token.start_mark.line + 1}
        return _read(example)
    except yaml.YAMLError as error:
        return _not_yaml(error)


def _read(example: str) -> dict[str, Any]:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "example.yml"
        path.write_bytes(example.encode())
        try:
            dialogues = read_marked(path)
        except InputError as error:
            if isinstance(error.__cause__, yaml.YAMLError):
                return _not_yaml(error.__cause__)
            said = str(error).removeprefix(str(path))
            placed = _PLACED.match(said)
            return {"problem": placed[2], "line": int(placed[1])} if placed else {"problem": f"The example{said}"}
    if not any(dialogue.turns for dialogue in dialogues):
        return {"problem": "The example has no turns."}
    return {"marks": [asdict(mark) for dialogue in dialogues for mark in dialogue.marks()]}


def _not_yaml(error: yaml.YAMLError) -> dict[str, Any]:
    if not isinstance(error, yaml.MarkedYAMLError):
        return {"problem": "The example holds a character that YAML does not allow."}
    # An open quote is only noticed far below the line that lacks its end.
    mark = error.context_mark if "scanning" in (error.context or "") else error.problem_mark
    problem = f"This is not valid YAML ({error.problem}). Check the quotes and the indentation."
    return {"problem": problem, "line": mark.line + 1 if mark else None}
