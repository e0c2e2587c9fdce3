"""A builder's conversations, with the intent that some of the user's turns should get."""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dialogue.errors import InputError
from dialogue.json_turns import turns_from_json
from dialogue.storage.files import YamlValue, files_in, read_yaml_list, reading
from dialogue.turns import Turn
from training.omissions import read_marked


class Labelled(NamedTuple):
    turn: Turn
    intent: str | None = None


def read_conversations(path: Path) -> list[list[Labelled]]:
    conversations: list[list[Labelled]] = []
    for file in files_in(path, (".yml", ".yaml", ".jsonl")):
        if file.suffix.lower() == ".jsonl":
            conversations += _from_json_lines(file)
        else:
            conversations += _from_yaml(file)
    return conversations


def _from_yaml(path: Path) -> Iterator[list[Labelled]]:
    """Either turns that each have their own intent, or marked dialogues, whose `intent` is the last turn's."""
    items = read_yaml_list(path, "dialogues")
    dialogues = [item.fields(required=("turns",), optional=("names", "id", "intent")) for item in items]
    if not any("intent" in fields for fields in dialogues):
        yield from ([_turn(turn) for turn in fields["turns"].items()] for fields in dialogues)
        return
    for number, marked in enumerate(read_marked(path)):
        turns = marked.filled(random.Random(number)).typed()
        if marked.intent and (not turns or turns[-1].speaker != "user"):
            raise dialogues[number]["intent"].error("`intent` belongs to the last turn, which must be the user's.")
        if marked.intent:
            yield [*map(Labelled, turns[:-1]), Labelled(turns[-1], marked.intent)]


def _turn(item: YamlValue) -> Labelled:
    fields = item.fields(required=(), optional=("user", "intent", "bot", "buttons"))
    if set(fields) - {"intent"} == {"user"}:
        return Labelled(
            Turn("user", fields["user"].text().strip()), fields["intent"].text() if "intent" in fields else None
        )
    if set(fields) - {"buttons"} == {"bot"}:
        buttons = fields["buttons"].items() if "buttons" in fields else []
        return Labelled(Turn("bot", fields["bot"].text().strip(), tuple(button.text() for button in buttons)))
    raise item.error("a turn is `user:`, with an `intent:` or without, or `bot:`, with `buttons:` or without.")


def _from_json_lines(path: Path) -> Iterator[list[Labelled]]:
    with reading(path) as codec, path.open(encoding=codec) as file:
        lines = list(file)
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            given = json.loads(line)
            turns = turns_from_json(given.get("turns") if isinstance(given, dict) else None)
        except ValueError as error:
            raise InputError(f"{path}, line {number}: {error}") from error
        intents = (each.get("intent") for each in given["turns"])
        yield [Labelled(t, str(i) if i and t.speaker == "user" else None) for t, i in zip(turns, intents, strict=True)]
