"""Train a bot as it stands and after `gyokan init --only completer`, and replay conversations through both.

The words of the real agent stand for the bot's.
"""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rasa.core.agent import Agent
from rasa.core.channels import CollectingOutputChannel, UserMessage
from rasa.shared.core.events import ActionExecuted, BotUttered

from benchmarks.scoring.rows import Json
from benchmarks.scoring.scorers.bot import score
from dialogue.errors import InputError
from rasa_components.intent_report import quieten_rasa


def with_and_without(bot: Path, golds: list[Json]) -> Json:
    """`slowdown` is the time that the whole replay takes, against the plain bot's."""
    os.environ["RASA_TELEMETRY_ENABLED"] = "false"
    quieten_rasa()
    with tempfile.TemporaryDirectory() as work:
        models = [_trained(bot, Path(work, name), completing=name == "gyokan") for name in ("plain", "gyokan")]
        (plain, quick), (completed, slow) = (asyncio.run(replay(model, golds)) for model in models)
    return score(golds, plain, completed) | {"slowdown": round(slow / quick, 1)}


async def replay(model: Path, golds: list[Json]) -> tuple[list[Json], float]:
    """The parse result of each labelled turn, and the seconds that all turns took."""
    processor, parses = Agent.load(model).processor, []
    await processor.parse_message(UserMessage("こんにちは"))
    started = time.perf_counter()
    for gold in golds:
        for turn in gold["turns"]:
            if turn["speaker"] == "user":
                tracker = await processor.log_message(UserMessage(turn["text"], sender_id=gold["id"]), False)
                tracker = await processor.run_action_extract_slots(CollectingOutputChannel(), tracker)
                if "intent" in turn:
                    parses.append(tracker.latest_message.parse_data)
            else:
                tracker = await processor.fetch_tracker_with_initial_session(gold["id"])
                tracker.update(BotUttered(turn["text"]))
                tracker.update(ActionExecuted("action_listen"))
            await processor.save_tracker(tracker)
    return parses, time.perf_counter() - started


def _trained(bot: Path, folder: Path, *, completing: bool) -> Path:
    shutil.copytree(bot, folder)
    if completing:
        _run(folder, "gyokan", "init", ".", "--only", "completer")
    _run(folder, "rasa", "train", "--fixed-model-name", "m")
    return folder / "models/m.tar.gz"


def _run(folder: Path, program: str, *arguments: str) -> None:
    command = [str(Path(sys.executable).with_name(program)), *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise InputError(f"`{program} {arguments[0]}` failed.\n{done.stdout}{done.stderr}")
