"""The judge's recipe: which turns it learns from, and which it is checked on."""

import json
import logging
import random
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from dialogue.analysis.analyser import FILES, Analyser
from dialogue.completion import judge
from dialogue.completion.guards import is_bare
from training.completion.cases import Case, Paraphrased, marked_cases
from training.completion.fitting import fit_judge
from training.completion.real_turns import booking_cases, real_cases, real_turn_report
from training.completion.rows import rows_of
from training.corpora import asdc
from training.corpora.folder import CorpusFolder
from training.omissions import WRITTEN, read_marked

Report = dict[str, dict[str, dict[str, float | None]]]

logger = logging.getLogger(__name__)

KINDS = WRITTEN.parent / "kinds"
LABELLED = ("jmultiwoz-tc", "real-persona-chat", "multi-party-chat")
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
    "asdc exchanges": 0.6,
    "jmultiwoz-tc": 1.0,
    "jmultiwoz-tc bookings": 0.6,
    "real-persona-chat": 1.5,
    "multi-party-chat": 1.0,
    "omissions": 0.5,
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


def train_completion(corpora: CorpusFolder, output: Path, analyser_folder: Path, *, share: float = 1.0) -> Report:
    """Write the analyser with its new judge, and the judge alone as it is shipped."""
    stored, report = fitted_judge(training_cases(corpora, share=share), Analyser(analyser_folder))
    output.mkdir(parents=True, exist_ok=True)
    text = json.dumps(stored, ensure_ascii=False, separators=(",", ":"))
    (output / judge.FILE_NAME).write_text(text, encoding="utf-8")
    for name in FILES if output.resolve() != analyser_folder.resolve() else ():
        shutil.copy(analyser_folder / name, output)
    judge.store_judge(output, stored)
    return report


def fitted_judge(sources: Mapping[str, Sequence[Case]], analyser: Analyser) -> tuple[dict[str, Any], Report]:
    """The report is of each labelled corpus at each threshold, by another judge that was fitted without that corpus."""
    analysed = {
        name: [(case, analyser.analyse(case.turns)) for case in tqdm(cases, desc=name, disable=None)]
        for name, cases in sources.items()
    }
    rows = [
        row
        for name, cases in analysed.items()
        for case, predicates in cases
        for row in rows_of(case, predicates, source=name, weight=WEIGHTS[name])
    ]
    logger.info("Fitting the judge to %d proposals", len(rows))
    report = {
        name: real_turn_report(
            analysed[name], judge.Judge(fit_judge([row for row in rows if not row.source.startswith(name)]))
        )
        for name in LABELLED
        if name in analysed
    }
    return fit_judge(rows), report
