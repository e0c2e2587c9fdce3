"""A model-written bot's answers with and without completion. Arguments: conversations, and a trained model.

The conversations are those beside a bot, as in benchmarks/gym. With no model, the bot beside them is trained.
Both runs use it, so they differ only in the completer.
SHOW=1 prints each turn that is wrong with it.
"""

import asyncio
import os
import re
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import yaml
from rasa.core.agent import Agent
from rasa.model_training import train

from benchmarks.measuring import report
from rasa_components.completer import as_typed
from rasa_components.intent_report import quieten_rasa
from training.evaluation.completion import percent

Conversation = Mapping[str, str]


def answered(agent: Agent, conversations: Sequence[Conversation], run: str) -> tuple[list[bool], float]:
    """Whether each turn's answer was right, and the processor's seconds for all of them."""
    right, started = [], time.process_time()
    for number, conversation in enumerate(conversations):
        for typed, wanted in conversation.items():
            sent = asyncio.run(agent.handle_text(typed, sender_id=f"{run}-{number}"))
            answer = "".join(message.get("text") or "" for message in sent)
            right.append(bool(re.search(wanted, answer)))
            if os.environ.get("SHOW") and run == "gyokan" and not right[-1]:
                print(number, typed, wanted, answer, sep="\t", file=sys.stderr)
    return right, time.process_time() - started


def figures(agent: Agent, conversations: Sequence[Conversation]) -> dict[str, float | None]:
    asyncio.run(agent.handle_text("こんにちは", sender_id="warm-up"))
    with as_typed():
        plain, quick = answered(agent, conversations, "plain")
    completed, slow = answered(agent, conversations, "gyokan")
    fixed = sum(now and not was for was, now in zip(plain, completed, strict=True))
    broken = sum(was and not now for was, now in zip(plain, completed, strict=True))
    return {
        "turns": len(plain),
        "plain %": percent(sum(plain), len(plain)),
        "gyokan %": percent(sum(completed), len(plain)),
        "misses fixed %": percent(fixed, plain.count(False)),
        "turns broken %": percent(broken, len(plain)),
        "slowdown": round(slow / quick, 1),
    }


def main(conversations: str, model: str | None = None) -> None:
    quieten_rasa()
    bot = Path(conversations).parent
    with tempfile.TemporaryDirectory() as folder:
        model = model or train(str(bot / "domain.yml"), str(bot / "config.yml"), [str(bot / "data")], folder).model
        report(figures(Agent.load(model), yaml.safe_load(Path(conversations).read_text(encoding="utf-8"))))


if __name__ == "__main__":
    main(*sys.argv[1:])
