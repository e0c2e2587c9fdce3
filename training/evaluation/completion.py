"""How well completion matches dialogues whose omissions are marked."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from dialogue.completion.completer import Completer
from dialogue.completion.result import Completion
from dialogue.morphology import fold
from dialogue.turns import Turn
from training.omissions import MarkedDialogue

Outcome = Literal["completed", "missed", "wrong", "left alone", "changed"]

_CONFIDENCE_BANDS = (0.5, 0.6, 0.7, 0.8, 0.9)


@dataclass(frozen=True)
class Case:
    turns: list[Turn]
    wanted: frozenset[str]
    completion: Completion

    @property
    def outcome(self) -> Outcome:
        """A turn is completed only if every omitted phrase, and nothing else, was inserted whole."""
        inserted = [insertion.phrase for insertion in self.completion.insertions]
        if not self.wanted:
            return "changed" if inserted else "left alone"
        if not all(map(self.is_right, inserted)):
            return "wrong"
        return (
            "completed" if all(any(_bare(w) in _bare(phrase) for phrase in inserted) for w in self.wanted) else "missed"
        )

    def is_right(self, phrase: str) -> bool:
        """The marked phrase, alone or with the modifiers that stood before it."""
        return any(_bare(phrase).endswith(_bare(wanted)) for wanted in self.wanted)


def _bare(phrase: str) -> str:
    """A name is the same with or without its quotation marks."""
    return fold(phrase).strip("『』「」")


def cases_of(dialogues: Sequence[MarkedDialogue], completer: Completer, *, last_only: bool) -> Iterator[Case]:
    """Every user turn that has something before it."""
    for number, dialogue in enumerate(dialogues):
        filled = dialogue.filled(random.Random(number))
        turns, marks = filled.typed(), list(filled.marks())
        for index in range(len(turns) - 1 if last_only else 1, len(turns)):
            if turns[index].speaker == "user":
                wanted = frozenset(mark.phrase for mark in marks if mark.turn == index)
                yield Case(turns[: index + 1], wanted, completer.complete(turns[: index + 1]))


def summarise(cases: Sequence[Case]) -> dict[str, Any]:
    counts = Counter(case.outcome for case in cases)
    omitting = sum(bool(case.wanted) for case in cases)
    insertions = [
        (i.argument.confidence, case.is_right(i.phrase)) for case in cases for i in case.completion.insertions
    ]
    bands = {
        f"{low:.1f}": [right for confidence, right in insertions if low <= min(confidence, 0.99) < low + 0.1]
        for low in _CONFIDENCE_BANDS
    }
    return {
        "turns with an omission": omitting,
        "completed %": percent(counts["completed"], omitting),
        "wrong %": percent(counts["wrong"], omitting),
        "complete turns": len(cases) - omitting,
        "left alone %": percent(counts["left alone"], len(cases) - omitting),
        "insertions right, by confidence": {low: f"{sum(band)} of {len(band)}" for low, band in bands.items() if band},
        "mistakes": [
            {"outcome": case.outcome, "wanted": sorted(case.wanted), "completed": case.completion.text}
            for case in cases
            if case.outcome not in ("completed", "left alone")
        ],
    }


def percent(part: float, whole: int) -> float | None:
    return round(100 * part / whole, 1) if whole else None
