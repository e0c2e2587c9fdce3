"""Ways of pointing that a builder's examples taught, and that no other proposer knows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dialogue.completion.features import TAUGHT
from dialogue.completion.placement import Place
from dialogue.completion.proposers.choices import latest_options
from dialogue.completion.proposers.fragments import as_question
from dialogue.completion.proposers.proposal import Proposal, insertion
from dialogue.completion.proposers.returns import earlier_subject
from dialogue.completion.result import Kind
from dialogue.completion.scene import Scene
from dialogue.turns import Span


class Habit(NamedTuple):
    """`wording` points at option number `option`, or at an earlier subject, or follows a fragment's noun."""

    kind: Kind
    wording: str
    option: int = 0


def propose_habits(scene: Scene, habits: Sequence[Habit]) -> Iterator[Proposal]:
    typed = scene.typed
    for habit in habits:
        start = typed.text.find(habit.wording)
        end = start + len(habit.wording)
        if start < 0 or not (typed.is_edge(start) and typed.is_edge(end)):
            continue
        beside, anchor = Place(end, "（", "）"), typed.word_at(end - 1)
        notes = (f"found as:{habit.wording}", f"{TAUGHT}{habit.kind} habit:{habit.wording}")
        if habit.kind == "predicate":
            yield from as_question(scene, start, notes)
        elif habit.kind == "return" and (thing := earlier_subject(scene, first=False)):
            yield Proposal((insertion(scene, "return", thing.span, beside),), anchor, notes, thing, "COREF")
        elif habit.kind == "choice" and (shown := latest_options(scene, pair=False)) and habit.option < len(shown[1]):
            yield Proposal(
                (insertion(scene, "choice", Span(shown[0], *shown[1][habit.option]), beside),), anchor, notes
            )
