"""The turns that the judge learns from."""

import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from dialogue.completion.guards import is_bare
from dialogue.completion.result import Kind
from training.completion.cases import Case, Paraphrased, marked_cases
from training.completion.real_turns import booking_cases, linked_cases
from training.corpora import asdc
from training.corpora.folder import CorpusFolder
from training.corpora.splits import is_for_judge
from training.omissions import DESKS, KINDS, WRITTEN, read_marked

CORPORA = ("asdc", "jmultiwoz-tc", "real-persona-chat")

Item = TypeVar("Item")

# How many of ASDC's short exchanges are drawn from each part. The others hold a bare yes or no, or nothing to insert.
_EXCHANGES = {
    "yn_multi": 1000,
    "2turn_choices": 800,
    "4turn": 1000,
    "re_002": 300,
    "ellipsis": 282,
    "2turn": 150,
    "mul_req_02": 150,
    "topic_talk": 96,
    "auto_number": 40,
}
_DRAWS_OF_KINDS = 3
# The older dialogues were marked when only arguments and references were inserted.
_NEWER_KINDS: tuple[Kind, ...] = ("answer", "choice", "predicate", "correction", "return")


class Source(NamedTuple):
    """The analyser has learnt the labels of `seen`, so those only teach how to judge without it."""

    weight: float
    unseen: list[Case]
    seen: list[Case]


def training_sources(corpora: CorpusFolder, *, share: float = 1.0) -> dict[str, Source]:
    def source(weight: float, cases: Iterable[tuple[str, Case]], *, unseen: int, seen: int) -> Source:
        """`cases` come with their dialogues' ids, and in their order, so that the analyser's cache serves them."""
        parts: dict[bool, list[Case]] = {True: [], False: []}
        for dialogue, case in cases:
            parts[is_for_judge(dialogue)].append(case)
        return Source(weight, parts[True][: round(unseen * share)], parts[False][: round(seen * share)])

    sources = {
        "omissions": source(0.4, _written(WRITTEN, unlabelled=_NEWER_KINDS), unseen=1500, seen=2000),
        "desks": source(1.0, _written(DESKS), unseen=1000, seen=3000),
        "kinds": source(1.2, _written(KINDS, draws=_DRAWS_OF_KINDS), unseen=1000, seen=3000),
    }
    if folder := corpora.find("asdc"):
        sources["asdc"] = source(1.5, _rewritten(asdc.read_dialogues(folder)), unseen=1000, seen=3000)
        sources["asdc exchanges"] = source(0.6, _rewritten(_exchanges(folder)), unseen=1500, seen=2500)
    if folder := corpora.find("jmultiwoz-tc"):
        sources["jmultiwoz-tc"] = source(1.0, linked_cases("jmultiwoz-tc", folder), unseen=800, seen=1200)
        sources["jmultiwoz-tc bookings"] = source(0.6, booking_cases(folder), unseen=250, seen=250)
    if folder := corpora.find("real-persona-chat"):
        sources["real-persona-chat"] = source(1.0, linked_cases("real-persona-chat", folder), unseen=9000, seen=1500)
    return sources


def _written(folder: Path, *, draws: int = 1, unlabelled: Sequence[Kind] = ()) -> Iterator[tuple[str, Case]]:
    rng, dialogues = random.Random(0), read_marked(folder) * draws
    for dialogue in rng.sample(dialogues, len(dialogues)):
        yield from (
            (dialogue.turns[0].text, case) for case in marked_cases(dialogue.filled(rng), unlabelled=unlabelled)
        )


def _rewritten(turns: Iterable[asdc.Rewritten]) -> Iterator[tuple[str, Case]]:
    return ((each.dialogue, Paraphrased(each.turns, each.sentences)) for each in turns)


def _exchanges(folder: Path) -> list[asdc.Rewritten]:
    """Those that the analyser has not seen are few, so they are drawn first."""
    rng, drawn = random.Random(0), []
    exchanges = [exchange for exchange in asdc.read_exchanges(folder) if not is_bare(exchange.turns[-1].text)]
    for part, count in _EXCHANGES.items():
        own = [exchange for exchange in exchanges if exchange.part == part]
        drawn += sorted(own, key=lambda each: rng.random() - 0.3 * is_for_judge(each.dialogue))[:count]
    return rng.sample(drawn, len(drawn))
