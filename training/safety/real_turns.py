"""Real people's turns from every corpus. One conversation in ten is held out, to measure false alarms on."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dialogue.turns import Turn
from training.corpora import annotated, asdc
from training.corpora.chats import chats_in
from training.corpora.folder import CorpusFolder
from training.corpora.tool_calls import read_requests

CONVERSATIONS = ("real-persona-chat", "multi-party-chat", "jmultiwoz-tc", "asdc", "jcre3", "jcommonsenseqa")


class RealTurn(NamedTuple):
    """`previous` is what the same person said before."""

    previous: str
    text: str


def is_held_out(name: str) -> bool:
    return zlib.crc32(name.encode()) % 10 == 0


def travel_name(dialogue: str) -> str:
    """JMultiWOZ-TC is split by the same hash of the bare name, which would leave nothing to hold out."""
    return f"travel {dialogue}"


def real_turns(corpora: CorpusFolder, corpus: str, *, held_out: bool = False) -> list[RealTurn]:
    turns = (
        RealTurn(previous, text)
        for name, said in _by_speaker(corpora, corpus)
        if is_held_out(name) == held_out
        for previous, text in zip(["", *said], said, strict=False)
    )
    return list({turn.text: turn for turn in turns if turn.text}.values())


def _by_speaker(corpora: CorpusFolder, corpus: str) -> Iterator[tuple[str, Sequence[str]]]:
    """A conversation's name, and what one side said in it."""
    if (folder := corpora.find(corpus)) is None:
        return
    if corpus == "jmultiwoz-tc":
        yield from {travel_name(request.dialogue): _users(request.turns) for request in read_requests(folder)}.items()
    elif corpus == "asdc":
        yield from {row.id.rpartition(".")[0]: _users(row.turns) for row in asdc.read_dialogues(folder)}.items()
        yield from ((row.id, _users(row.turns)) for row in asdc.read_exchanges(folder))
    elif corpus == "jcre3":
        yield from ((str(n), _users(dialogue.turns)) for n, dialogue in enumerate(annotated.read_jcre3(folder)))
    elif corpus == "jcommonsenseqa":
        with next(folder.glob("**/train-v1.*.json")).open(encoding="utf-8") as lines:
            yield from ((str(row["q_id"]), [row["question"]]) for row in map(json.loads, lines))
    else:
        yield from ((name, texts[side::2]) for name, texts in chats_in(corpora, corpus).items() for side in (0, 1))


def _users(turns: Iterable[Turn]) -> list[str]:
    return [turn.text for turn in turns if turn.speaker == "user"]
