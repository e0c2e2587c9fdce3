"""A small trained network that gives each proposal its probability of being right."""

import json
import math
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from dialogue.analysis.analyser import DESCRIPTION, WEIGHTS, Analyser
from dialogue.completion.proposers.habits import Habit
from dialogue.errors import InputError

FILE_NAME = "judge.json"
FORMAT_VERSION = 1


class Judge:
    """One hidden layer over named features, plus a weight for each feature that a builder's examples taught."""

    def __init__(self, stored: Mapping[str, Any]) -> None:
        if stored["version"] != FORMAT_VERSION:
            raise InputError(f"The judge has format {stored['version']}, not {FORMAT_VERSION}. Upgrade rasa-gyokan.")
        self.stored = stored
        self._rows = {name: row for row, name in enumerate(stored["features"])}
        self._inputs = np.array(list(stored["features"].values()), np.float32) * stored["scale"]
        self._biases, self._outputs = np.array(stored["biases"]), np.array(stored["outputs"])
        self._taught: Mapping[str, float] = stored.get("taught", {})
        self.habits = [Habit(*habit) for habit in stored.get("habits", ())]

    def log_odds(self, features: Sequence[str]) -> float:
        rows = [self._rows[name] for name in features if name in self._rows]
        hidden = np.maximum(self._inputs[rows].sum(axis=0) + self._biases, 0)
        return float(hidden @ self._outputs + self.stored["bias"] + sum(self._taught.get(name, 0) for name in features))

    def __call__(self, features: Sequence[str]) -> float:
        return (1 + math.tanh(self.log_odds(features) / 2)) / 2


def judge_for(analyser: Analyser) -> Judge:
    """An analyser of a builder's own may hold its judge, which then never depends on the shipped one."""
    own = analyser.description.get("judge")
    return Judge(own) if own else _shipped_judge()


def store_judge(folder: Path, stored: Mapping[str, Any]) -> None:
    """Store a judge in the analyser in `folder`."""
    description = json.loads((folder / DESCRIPTION).read_text(encoding="utf-8")) | {"judge": stored}
    (folder / DESCRIPTION).write_text(json.dumps(description, ensure_ascii=False), encoding="utf-8")


@cache
def _shipped_judge() -> Judge:
    return Judge(json.loads((WEIGHTS / FILE_NAME).read_text(encoding="utf-8")))
