"""Conversations replayed turn by turn, against the network in fp32 torch on the whole window.

Arguments: a bookings file, and optionally how many of its conversations to replay. The times are CPU time.
"""

import sys
import time
from collections import defaultdict
from statistics import mean, median

import numpy as np
import torch

from benchmarks.measuring import read_gold, report
from dialogue.analysis import analyser
from dialogue.completion.completer import Completer
from dialogue.json_turns import turns_from_json
from training.analyser.export import load_analyser


def main(gold: str, count: str = "20") -> None:
    torch.set_num_threads(1)
    items = read_gold(gold)
    dialogues = [turns_from_json(item["turns"]) for item in items[:: len(items) // int(count)]]
    network, _ = load_analyser(analyser.WEIGHTS)
    completer = Completer(analyser.Analyser())
    completer.complete(turns_from_json(items[-1]["turns"]))
    times = defaultdict(list)
    for turns in (
        dialogue[: end + 1] for dialogue in dialogues for end, turn in enumerate(dialogue) if turn.speaker == "user"
    ):
        started = time.process_time()
        completer.complete(turns)
        times["completer"].append(time.process_time() - started)
        started = time.process_time()
        if window := completer.analyser.window_of(turns):
            inputs = window.inputs(np.array(window.content_words(window.turn_count - 1), dtype=np.int64))
            with torch.inference_mode():
                network(*map(torch.from_numpy, inputs.values()))
        times["fp32 torch"].append(time.process_time() - started)
    figures = {
        f"{name}, {of.__name__} ms": round(1000 * of(each), 1) for name, each in times.items() for of in (mean, median)
    }
    report(figures | {"user's turns": len(times["completer"])})


if __name__ == "__main__":
    main(*sys.argv[1:])
