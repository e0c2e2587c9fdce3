"""The judge's recipe: which turns it learns from, and which it is checked on."""

import json
import logging
import random
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from dialogue.analysis.analyser import Analyser
from dialogue.completion import judge
from dialogue.completion.guards import is_bare
from training.completion.cases import Case, Paraphrased, marked_cases
from training.completion.fitting import fit_judge, rows_of
from training.completion.real_turns import booking_cases, real_cases
from training.corpora import asdc
from training.corpora.folder import CorpusFolder
from training.omissions import WRITTEN, read_marked

logger = logging.getLogger(__name__)

KINDS = WRITTEN.parent / "kinds"
LABELLED = ("jmultiwoz-tc", "real-persona-chat", "multi-party-chat")
_THRESHOLDS = (0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.8)
# How many of ASDC's short exchanges are drawn from each part. The others hold a bare yes or no, or nothing to insert.
_EXCHANGES = {
    "yn_multi": 1500,
    "2turn_choices": 900,
    "4turn": 1200,
    "re_002": 400,
    "ellipsis": 282,
    "2turn": 150,
    "mul_req_02": 150,
    "topic_talk": 96,
    "auto_number": 40,
}
_BOOKINGS = 500
_WRITTEN_DIALOGUES = 1800
_DRAWS_OF_KINDS = 3
# A source's weight in the loss. Whole real conversations count for most.
WEIGHTS = {
    "asdc": 1.5,
    "asdc exchanges": 0.4,
    "jmultiwoz-tc": 1.0, "jmultiwoz-tc bookings": 0.6,
    "real-persona-chat": 1.5,
    "multi-party-chat": 1.0,
    "omissions": 0.4,
    "kinds": 1.2,
}


def training_cases(corpora: CorpusFolder, *, share: float = 1.0) -> dict[str, list[Case]]:
    rng = random.Random(0)
    sources: dict[str, list[Case]] = {}
    if folder := corpora.find("asdc"):
        sources["asdc"] = [Paraphrased(turn.turns, turn.sentences) for turn in asdc.read_dialogues(folder)]
        sources["asdc exchanges"] = list(_exchanges(folder, rng))
    for name in LABELLED:
        if folder := corpora.find(name):
            sources[name] = list(real_cases(name, folder))
    if folder := corpora.find("jmultiwoz-tc"):
        bookings = list(booking_cases(folder))
        sources["jmultiwoz-tc bookings"] = list(random.Random(0).sample(bookings, min(_BOOKINGS, len(bookings))))
    # These were marked when only arguments and references were inserted.
    dialogues = rng.sample(read_marked(WRITTEN), round(_WRITTEN_DIALOGUES * min(share, 1)))
    sources["omissions"] = [
        case
        for dialogue in dialogues
        for case in marked_cases(
            dialogue.filled(rng), unlabelled=("answer", "choice", "predicate", "correction", "return")
        )
    ]
    sources["kinds"] = [
        case for each in read_marked(KINDS) * _DRAWS_OF_KINDS for case in marked_cases(each.filled(rng))
    ]
    return {
        name: cases if name == "omissions" else cases[: round(len(cases) * share)] for name, cases in sources.items()
    }


def _exchanges(folder: Path, rng: random.Random) -> Iterator[Paraphrased]:
    exchanges = [exchange for exchange in asdc.read_exchanges(folder) if not is_bare(exchange.turns[-1].text)]
    for part, count in _EXCHANGES.items():
        own = [exchange for exchange in exchanges if exchange.part == part]
        yield from (Paraphrased(each.turns, each.sentences) for each in rng.sample(own, min(count, len(own))))


def train_judge(corpora: CorpusFolder, output: Path, *, analyser: Analyser, share: float = 1.0) -> None:
    rows = [
        row
        for name, cases in training_cases(corpora, share=share).items()
        for case in tqdm(cases, desc=name, disable=None)
        for row in rows_of(case, analyser.analyse(case.turns), source=name, weight=WEIGHTS[name])
    ]
    logger.info("Fitting the judge to %d proposals", len(rows))
    output.mkdir(parents=True, exist_ok=True)
    text = json.dumps(fit_judge(rows), ensure_ascii=False, separators=(",", ":"))
    (output / judge.FILE_NAME).write_text(text, encoding="utf-8")
