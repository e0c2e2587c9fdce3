"""The judge's recipe."""

import json
import logging
import shutil
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from dialogue.analysis.analyser import FILES, NETWORK, Analyser
from dialogue.analysis.arguments import Analysis, Argument
from dialogue.completion import judge
from dialogue.completion.grammar.parse import parse
from training.completion.cases import Case
from training.completion.fitting import fit_judge
from training.completion.real_turns import linked_cases, real_turn_report, reported_cases
from training.completion.rows import Row, rows_of
from training.completion.sources import CORPORA, Source, training_sources
from training.corpora.folder import CorpusFolder
from training.keeping import kept
from training.manifest import checksum, write_manifest

Report = dict[str, dict[str, dict[str, float | None]]]

logger = logging.getLogger(__name__)

# No model of completion learns from this corpus, and the default threshold is chosen on its linked turns.
LEFT_OUT = "multi-party-chat"
_THRESHOLD_TURNS = 2400
# Few turns are analysed, and they alone show how far to trust the analyser.
_ANALYSED_WEIGHT = 2.0


def train_completion(corpora: CorpusFolder, output: Path, analyser_folder: Path, *, share: float = 1.0) -> Report:
    """Write the judge, and unless `output` is the analyser's own folder, a copy of the analyser that holds it."""
    analysed = _Analyses(analyser_folder, corpora.work / "completion")
    rows = [
        row for name, source in training_sources(corpora, share=share).items() for row in _rows(name, source, analysed)
    ]
    logger.info("Fitting the judge to %d proposals", len(rows))
    stored = fit_judge(rows)
    output.mkdir(parents=True, exist_ok=True)
    text = json.dumps(stored, ensure_ascii=False, separators=(",", ":"))
    (output / judge.FILE_NAME).write_text(text, encoding="utf-8")
    if output.resolve() != analyser_folder.resolve():
        for name in FILES:
            shutil.copy(analyser_folder / name, output)
        judge.store_judge(output, stored)
    built_on = [analyser_folder / NETWORK]
    write_manifest(output, "completion", corpora, read=CORPORA, files=[judge.FILE_NAME], built_on=built_on, share=share)
    return {
        name: real_turn_report(list(zip(cases, analysed(name, cases), strict=True)), judge.Judge(stored))
        for name, cases in _checks(corpora, share).items()
    }


def _checks(corpora: CorpusFolder, share: float) -> dict[str, list[Case]]:
    checks: dict[str, list[Case]] = {}
    if folder := corpora.find(LEFT_OUT):
        checks["for the threshold"] = [case for _, case in islice(linked_cases(LEFT_OUT, folder), _THRESHOLD_TURNS)]
    for name in ("jmultiwoz-tc", "real-persona-chat", LEFT_OUT):
        if folder := corpora.find(name):
            checks[f"reported of {name}"] = list(reported_cases(name, folder))
    return {name: cases[: round(len(cases) * share)] for name, cases in checks.items()}


def _rows(name: str, source: Source, analysed: "_Analyses") -> list[Row]:
    """A bot may skip the analyser, so every turn is also judged without it."""
    unaided = ((case, Analysis(), source.weight) for case in (*source.unseen, *source.seen))
    analyses = zip(source.unseen, analysed(name, source.unseen), strict=True)
    aided = ((case, analysis, source.weight * _ANALYSED_WEIGHT) for case, analysis in analyses)
    return [
        row
        for case, analysis, weight in (*aided, *unaided)
        for row in rows_of(case, analysis, source=name, weight=weight)
    ]


class _Analyses:
    """Analysing takes most of the time, so the results are kept in the work folder."""

    def __init__(self, analyser_folder: Path, work: Path) -> None:
        self._analyser = Analyser(analyser_folder)
        self._folder = work / checksum(analyser_folder / NETWORK)[-16:]

    def __call__(self, name: str, cases: Sequence[Case]) -> list[Analysis]:
        def analyse() -> list[Analysis]:
            return [self._analysis(case) for case in tqdm(cases, desc=name, disable=None)]

        # New labels change which turns are drawn.
        digest = zlib.crc32(repr([case.turns for case in cases]).encode())
        return kept(self._folder / f"{name} {digest}.pickle", analyse)

    def _analysis(self, case: Case) -> Analysis:
        """With each sentence's answer worked out, so that the network's arrays need not be kept."""
        analysis, said = self._analyser.analyse(case.turns), parse(case.turns[-1])
        if not analysis.lacked:
            return analysis
        edges = [(said.words[sentence.first].start, said.words[sentence.stop - 1].end) for sentence in said.sentences]
        return replace(analysis, lacked=partial(_looked_up, {edge: analysis.lacked(*edge) for edge in edges}))


def _looked_up(lacked: Mapping[tuple[int, int], list[Argument]], start: int, end: int) -> list[Argument]:
    return lacked[start, end]
