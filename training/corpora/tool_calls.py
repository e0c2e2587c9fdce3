"""The rows of JMultiWOZ-TC, by split."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from dialogue.turns import Turn
from training.corpora.splits import Split, split_of_travel_dialogue


class Request(NamedTuple):
    """A dialogue up to a user's turn, and the tool calls that the turn asks for."""

    id: str
    dialogue: str
    turns: list[Turn]
    calls: list[dict[str, Any]]


def read_requests(folder: Path, split: Split = "train") -> Iterator[Request]:
    with (
        (folder / "jmultiwoz_tc_input.json").open(encoding="utf-8") as inputs,
        (folder / "jmultiwoz_tc_ground.json").open(encoding="utf-8") as answers,
    ):
        for asked, answer in zip(map(json.loads, inputs), map(json.loads, answers), strict=True):
            if split_of_travel_dialogue(asked["dialogue_id"]) == split:
                said = [message for message in asked["question"] if message["role"] in ("user", "assistant")]
                turns = [Turn("user" if message["role"] == "user" else "bot", message["content"]) for message in said]
                yield Request(asked["data_id"], asked["dialogue_id"], turns, answer["ground_truth"])
