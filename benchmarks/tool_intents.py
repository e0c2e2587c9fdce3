"""DIET on JMultiWOZ-TC's tool calls, trained and tested on each form of the turn. Argument: the corpus's folder.

The analyser has read some of this corpus. The dialogues of DIET's training and test turns are kept apart.
"""

import asyncio
import os
import random
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import yaml
from rasa.core.agent import Agent
from rasa.model_training import train_nlu

from benchmarks.measuring import report
from dialogue.analysis.analyser import Analyser
from dialogue.completion.completer import Completer
from dialogue.turns import Turn
from training.corpora.tool_calls import read_requests

_TRAINING, _TEST = 500, 1000
_SHOP = Path(__file__).resolve().parent.parent / "bot_project/config.yml"


def accuracy(training: Sequence[tuple[str, str]], test: Sequence[tuple[str, str]]) -> float:
    config = yaml.safe_load(_SHOP.read_text(encoding="utf-8"))
    kept = [
        part
        for part in config["pipeline"]
        if part["name"].endswith(("Tokenizer", "VectorsFeaturizer", "DIETClassifier"))
    ]
    nlu = [{"intent": intent, "examples": [{"text": text}]} for text, intent in training]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("config.yml").write_text(yaml.safe_dump(config | {"pipeline": kept, "policies": []}), encoding="utf-8")
        Path("nlu.yml").write_text(yaml.safe_dump({"version": "3.1", "nlu": nlu}, allow_unicode=True), encoding="utf-8")
        agent = Agent.load(train_nlu("config.yml", "nlu.yml", "models"))
        right = sum(asyncio.run(agent.parse_message(text))["intent"]["name"] == intent for text, intent in test)
        os.chdir(_SHOP.parent)
    return round(100 * right / len(test), 1)


def main(folder: str) -> None:
    requests = [request for request in read_requests(Path(folder)) if len(request.calls) == 1]
    half, rng = len(requests) // 2, random.Random(0)
    later = [request for request in requests[half:] if request.dialogue != requests[half].dialogue]
    splits = rng.sample(requests[:half], _TRAINING), rng.sample(later, _TEST)
    completer = Completer(Analyser())
    forms: dict[str, Callable[[list[Turn]], str]] = {
        "raw": lambda turns: turns[-1].text,
        "completed": lambda turns: completer.complete(turns).text,
        "concatenated": lambda turns: " ".join(turn.text for turn in turns[-3:]),
    }
    figures = {
        name: accuracy(*([(" ".join(form(r.turns).split()), r.calls[0]["name"]) for r in split] for split in splits))
        for name, form in forms.items()
    }
    report(figures)


if __name__ == "__main__":
    main(*sys.argv[1:])
