"""Each proposal for a labelled turn as a row for the judge to learn from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dialogue.analysis.arguments import Analysis
from dialogue.completion.features import features_of
from dialogue.completion.proposers.habits import Habit
from dialogue.completion.proposers.pointed import pointed_at
from dialogue.completion.proposing import proposals_for
from dialogue.completion.scene import Scene
from training.completion.cases import Case


class Row(NamedTuple):
    features: list[str]
    is_right: bool
    weight: float
    source: str


def rows_of(
    case: Case, analysis: Analysis, *, source: str = "", weight: float = 1.0, habits: Sequence[Habit] = ()
) -> Iterator[Row]:
    scene = Scene(case.turns, analysis=analysis)
    pointed = list(pointed_at(scene))
    for proposal in proposals_for(scene, pointed, habits=habits):
        verdicts = {case.verdict(made) for made in proposal.insertions}
        if verdicts != {None}:
            yield Row(features_of(scene, proposal, pointed), True in verdicts, weight, source)
