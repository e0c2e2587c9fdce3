"""Teaching the judge a builder's own dialogues.

Only features that are particular to the examples' wording get new weights, so other turns are judged as before.
"""

import logging
import random
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy import optimize, sparse, special

from dialogue.analysis.analyser import Analyser
from dialogue.analysis.arguments import Analysis
from dialogue.completion.features import TAUGHT
from dialogue.completion.grammar.nouns import clause_start
from dialogue.completion.judge import Judge, judge_for
from dialogue.completion.proposers.choices import latest_options
from dialogue.completion.proposers.habits import Habit
from dialogue.completion.proposers.pointed import pointed_at
from dialogue.completion.proposing import proposals_for
from dialogue.completion.scene import Scene
from training.completion.cases import Labelled, marked_cases
from training.completion.rows import Row, rows_of
from training.omissions import Mark, MarkedDialogue

logger = logging.getLogger(__name__)

_DRAWS = 4
_PENALTY = 0.01


def taught_judge(analyser: Analyser, dialogues: Sequence[MarkedDialogue]) -> dict[str, Any]:
    rng, start = random.Random(0), judge_for(analyser)
    filled = [dialogue.filled(rng) for dialogue in dialogues for _ in range(_DRAWS if dialogue.names else 1)]
    habits, rows = list(start.habits), list[Row]()
    cases = [(case, list(dialogue.marks())) for dialogue in filled for case in marked_cases(dialogue)]
    for case, marks in cases:
        habits += [habit for habit in _habits(case, marks, analyser, habits) if habit not in habits]
    for case, _ in cases:
        # A bot may skip the analyser.
        own = [row for seen in (analyser.analyse(case.turns), Analysis()) for row in rows_of(case, seen, habits=habits)]
        if case.wanted and not any(row.is_right for row in own):
            logger.warning("An example teaches nothing, since %r cannot be inserted there.", case.wanted[0].phrase)
        rows += own
    taught = dict(start.stored.get("taught", {}))
    for name, weight in _corrections(start, rows).items():
        taught[name] = taught.get(name, 0) + weight
    return {**start.stored, "taught": taught, "habits": habits}


def _habits(case: Labelled, marks: Sequence[Mark], analyser: Analyser, known: Sequence[Habit]) -> Iterator[Habit]:
    """A habit for each mark that nothing proposes."""
    scene = Scene(case.turns, analysis=analyser.analyse(case.turns))
    proposed = [
        made for found in proposals_for(scene, list(pointed_at(scene)), habits=known) for made in found.insertions
    ]
    typed = scene.typed
    for mark, wanted in zip((m for m in marks if m.turn == len(case.turns) - 1), case.wanted, strict=False):
        if not mark.offset or any(
            wanted.is_met_by(made) and (made.place.before or mark.role != "COREF") for made in proposed
        ):
            continue
        word = typed.word_at(mark.offset - 1)
        if mark.role == "WORDS" and (tail := typed.after(word).rstrip("。.!?")):
            yield Habit("predicate", tail)
        elif mark.role == "COREF":
            wording = typed.between(clause_start(typed, word), word + 1)
            turn, options = latest_options(scene, pair=False) or (0, ())
            named = [n for n, option in enumerate(options) if mark.phrase in scene.parses[turn].shown[slice(*option)]]
            if wording:
                yield Habit("choice", wording, named[0]) if named else Habit("return", wording)


def _corrections(start: Judge, rows: Sequence[Row]) -> dict[str, float]:
    """Logistic regression on top of what the judge already thinks."""
    names = {
        name: column
        for column, name in enumerate(sorted({n for row in rows for n in row.features if n.startswith(TAUGHT)}))
    }
    if not names:
        return {}
    inputs = sparse.lil_matrix((len(rows), len(names)))
    for number, row in enumerate(rows):
        inputs[number, [names[name] for name in row.features if name in names]] = 1
    inputs, signs = inputs.tocsr(), np.array([1 if row.is_right else -1 for row in rows])
    odds = np.array([start.log_odds(row.features) for row in rows])

    def loss(weights: Any) -> tuple[float, Any]:
        margins = signs * (odds + inputs @ weights)
        slope = inputs.T @ (-signs * special.expit(-margins)) + 2 * _PENALTY * weights
        return np.logaddexp(0, -margins).sum() + _PENALTY * weights @ weights, slope

    weights = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True) if abs(weight) > 0.05}
