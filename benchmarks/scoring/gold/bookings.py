"""JMultiWOZ-TC's turns that book a place without naming it, and those that open a new topic."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from benchmarks.scoring.rows import Json, as_rows
from benchmarks.scoring.text import fold, said_in
from training.corpora.splits import Split
from training.corpora.tool_calls import Request, read_requests

_POINTS_BACK = re.compile(
    "そこ|そちら|その|それ|こちら|この|ここ|先ほど|先程|さきほど|さっき|近く|周辺|付近|同じ|から|まで|予約"
)


def dialogues_in(folder: Path, split: Split) -> Iterator[list[Request]]:
    return (list(requests) for _, requests in groupby(read_requests(folder, split), key=lambda each: each.dialogue))


def names_in(requests: list[Request]) -> set[str]:
    return {name for request in requests for call in request.calls if (name := call["arguments"].get("name"))}


def bookings(folder: Path, split: Split) -> Iterator[Json]:
    for requests in dialogues_in(folder, split):
        names, last_topic = names_in(requests), None
        for request in (each for each in requests if len(each.calls) == 1):
            (action, topic), name = request.calls[0]["name"].split("_"), request.calls[0]["arguments"].get("name")
            turns = as_rows(request.turns)
            typed, earlier = turns[-1]["text"], said_in(turns[:-1])
            others = sorted(other for other in names if other != name and fold(other) in earlier)
            if action == "Booking" and name and fold(name) in earlier and fold(name) not in fold(typed):
                yield {"id": request.id, "turns": turns, "name": name, "other_names": others}
            elif action == "Search" and last_topic not in (None, topic) and others and not _POINTS_BACK.search(typed):
                yield {"id": request.id, "turns": turns, "name": None, "other_names": others}
            last_topic = topic
