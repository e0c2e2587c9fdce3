"""The gate against the whole turn of bot_project without gyokan, on turns for rules: safety_speed CORPORA."""

import asyncio
import logging
import shutil
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import structlog
import yaml

from benchmarks.measuring import report
from benchmarks.serving import remove_gyokan
from gyokan import Gate
from tests.bots import Bot, trained
from tests.helpers import ROOT
from training.corpora.folder import CorpusFolder
from training.safety.real_turns import real_turns

_TURNS, _TURNS_A_CONVERSATION = 400, 5


async def _mean_ms(bot: Bot, texts: Sequence[str], name: str) -> dict[str, float]:
    gate, verdict, plain, gated = Gate(), None, 0.0, 0.0
    await bot.agent.handle_text("こんにちは")
    for number, (previous, text) in enumerate(zip(["", *texts], texts, strict=False)):
        started = time.process_time()
        await bot.agent.handle_text(text, sender_id=f"{name}-{number // _TURNS_A_CONVERSATION}")
        between = time.process_time()
        verdict = gate.judge(text, previous, verdict, thorough=False)
        plain, gated = plain + between - started, gated + time.process_time() - between
    return {"plain bot, ms": 1000 * plain / len(texts), "gate, ms": 1000 * gated / len(texts), "ratio": gated / plain}


def main(corpora: str) -> None:
    # Debug logging would flatter the gate, by slowing the plain bot.
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.ERROR))
    with tempfile.TemporaryDirectory() as work:
        project = shutil.copytree(ROOT / "bot_project", Path(work, "bot"), ignore=shutil.ignore_patterns("models"))
        remove_gyokan(project)
        bot = Bot(trained(project), nlg=None)
        desk = real_turns(CorpusFolder(data=Path(corpora), work=Path(work)), "asdc", held_out=True)
    nlu = yaml.safe_load((ROOT / "bot_project/data/nlu.yml").read_text(encoding="utf-8"))["nlu"]
    tasks = [item["examples"] for item in nlu if item.get("intent", "chitchat") != "chitchat"]
    shop = [line.removeprefix("- ") for examples in tasks for line in examples.splitlines()]
    for name, texts in (("hotel customers", [turn.text for turn in desk]), ("shop", shop)):
        report({name: asyncio.run(_mean_ms(bot, texts[:_TURNS], name))})


if __name__ == "__main__":
    main(*sys.argv[1:])
