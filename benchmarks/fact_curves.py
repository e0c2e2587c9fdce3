"""Recall and precision of new nouns against k.

Arguments: a facts gold file, ConceptNet, dialogues, an SVG to write, and optionally a selection model of your own.
"""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from numpy.typing import NDArray

import gyokan
from benchmarks.measuring import read_gold, report
from dialogue.json_turns import turns_from_json
from dialogue.morphology import fold
from knowledge.facts import SelectedFact
from knowledge.retrieval.prototypes import TURN_WEIGHTS
from knowledge.selection.selector import METHODS

_TOP = 50
_LABELS = {"ranked": "gyokan", "prototype-kr": "Prototype-KR", "entity": "entity name matching"}


def hits(facts: Sequence[SelectedFact], said: str, nouns: Sequence[str]) -> NDArray[Any]:
    """How many of `nouns` are among the first k new terms, for each k."""
    ends = (fold(term) for selected in facts for term in (selected.fact.head, selected.fact.tail))
    found = [term in nouns for term in dict.fromkeys(ends) if term not in said]
    return np.cumsum([*found, *[False] * _TOP][:_TOP])


def main(gold: str, conceptnet: str, dialogues: str, plot: str, selection_model: str | None = None) -> None:
    items = read_gold(gold)
    said = [fold("\n".join(turn["text"] for turn in item["turns"])) for item in items]
    wanted, ks = np.array([[len(item["nouns"])] for item in items]), np.arange(1, _TOP + 1)
    figure, figures = Figure(figsize=(9, 3.6), layout="constrained"), {}
    panels = figure.subplots(1, 2)
    responder = gyokan.Responder(
        facts=conceptnet, dialogues=dialogues, selection_model=selection_model, completer=False
    )
    typed, completer = [turns_from_json(item["turns"]) for item in items], gyokan.Completer().core
    # As a Responder completes them, but once for all the methods.
    completed = [completer.completed(turns, last=len(TURN_WEIGHTS)) for turns in typed]
    for form, style, histories in (("completed", "-", completed), ("as typed", ":", typed)):
        for colour, method in enumerate(METHODS):
            selections = (responder.facts(history, top=_TOP, method=method) for history in histories)
            found = np.array(list(map(hits, selections, said, (item["nouns"] for item in items))))
            curves = 100 * (found / wanted).mean(axis=0), 100 * found.mean(axis=0) / ks
            figures[f"{method}, {form}"] = {f"recall@{k}": round(curves[0][k - 1], 1) for k in (5, 20)}
            for panel, curve in zip(panels, curves, strict=True):
                panel.plot(ks, curve, style, color=f"C{colour}", label=f"{_LABELS[method]}, {form}")
    for panel, name in zip(panels, ("recall, %", "precision, %"), strict=True):
        panel.set(xlabel="k new terms", ylabel=name, ylim=0)
    panels[1].legend(fontsize="small")
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(plot, metadata={"Date": None, "Creator": None})
    report(figures)


if __name__ == "__main__":
    main(*sys.argv[1:])
