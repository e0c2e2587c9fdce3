"""From a completed history to a reply: select facts, draft, filter, and take the best."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from dialogue.morphology import fold, split_words
from dialogue.turns import Turn
from knowledge.concepts import concepts_in, key_of
from knowledge.facts import SelectedFact
from knowledge.generation.interface import Draft, Generator
from knowledge.reply_filter import ReplyFilter
from knowledge.retrieval.prototypes import Prototypes
from knowledge.selection.selector import DEFAULT_TOP, FactSelector


@dataclass(frozen=True)
class Reply:
    """`text` is None if nothing was fit to send. `facts` are those it uses; the rest shows how it came about."""

    text: str | None
    facts: list[SelectedFact] = field(default_factory=list)
    selected: list[SelectedFact] = field(default_factory=list)
    prototypes: Prototypes | None = None
    drafts: list[Draft] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)


class Responder:
    def __init__(self, *, selector: FactSelector, generator: Generator, top: int = DEFAULT_TOP) -> None:
        self.selector = selector
        self._generator = generator
        self._top = top

    def reply(self, turns: Sequence[Turn], deadline: float = math.inf) -> Reply:
        """Raises GraphUnavailableError or GenerationError when a server fails."""
        turns = merge_turns(turns)
        if not turns or not turns[-1].text.strip():
            return Reply(None)
        started = time.perf_counter()
        selection = self.selector.select([turn.text for turn in turns], self._top)
        selected = time.perf_counter()
        gate, drafts, text = ReplyFilter(turns, selection.facts), [], None
        for _ in range(self._generator.attempts):
            for draft in self._generator.draft(turns, selection.facts, deadline):
                drafts.append(replace(draft, fault=draft.fault or gate.fault_of(draft.text)))
            if text := next((draft.text for draft in drafts if draft.fault is None), None):
                break
        return Reply(
            text=text,
            facts=facts_used_by(text, selection.facts) if text else [],
            selected=selection.facts,
            prototypes=selection.prototypes,
            drafts=drafts,
            seconds={"select": selected - started, "generate": time.perf_counter() - selected},
        )


def merge_turns(turns: Sequence[Turn]) -> list[Turn]:
    """One turn for each run of a speaker's messages."""
    spoken = (turn for turn in turns if not turn.is_command)
    return [Turn(speaker, " ".join(t.text for t in run)) for speaker, run in groupby(spoken, key=lambda t: t.speaker)]


def facts_used_by(reply: str, facts: Sequence[SelectedFact]) -> list[SelectedFact]:
    """The facts whose new term the reply brings in, as a word of its own."""
    mentioned = concepts_in(split_words(reply))
    return [
        selected
        for selected in facts
        if key_of(split_words(selected.term)) in mentioned
        or (len(selected.term) > 3 and fold(selected.term) in fold(reply))
    ]
