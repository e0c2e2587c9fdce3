"""Whole conversations of the corpora whose turns are labelled by id and offset."""

import json
import re
from collections.abc import Collection
from itertools import groupby
from pathlib import Path

from dialogue.turns import Turn
from training.corpora.tool_calls import read_requests

TURN_LABELS = Path(__file__).parent.parent / "written" / "turn_labels"

# Each turn's speaker and text.
Talk = list[tuple[str, str]]


def reported_on(corpus: str) -> set[str]:
    """The conversations whose labelled turns give the published figures, and from which no model learns."""
    lines = (TURN_LABELS / f"{corpus}.tsv").read_text(encoding="utf-8").splitlines()
    return {line.split("\t")[0] for line in lines if not line.startswith("#")}


def read_talks(corpus: str, folder: Path, names: Collection[str]) -> dict[str, Talk]:
    if corpus == "jmultiwoz-tc":
        # A dialogue's last request holds all of it.
        requests = (request for request in read_requests(folder) if request.dialogue in names)
        return {request.dialogue: [(turn.speaker, turn.text) for turn in request.turns] for request in requests}
    talks = {}
    for path in sorted(path for path in folder.glob("**/dialogues/**/*.json") if path.stem in names):
        said = json.loads(path.read_text(encoding="utf-8"))["utterances"]
        turns = groupby(said, key=lambda utterance: utterance["interlocutor_id"])
        talks[path.stem] = [
            (speaker, "\n".join(_unaddressed(utterance["text"]) for utterance in turn)) for speaker, turn in turns
        ]
    return talks


def _unaddressed(text: str) -> str:
    """An @name is markup and no part of what was said. Spaces take its place, so that offsets stay."""
    return re.sub(r"@\S{1,6}(?=\s|$)", lambda found: " " * len(found[0]), text)


def as_met(talk: Talk, last: int) -> list[Turn]:
    """The turns up to `last`, whose speaker is the user. Everyone else is the bot."""
    return [Turn("user" if speaker == talk[last][0] else "bot", text) for speaker, text in talk[: last + 1]]
