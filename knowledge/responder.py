"""From a completed history to a reply: pass the gate, look for an answer, or else draft and take the best."""

import math
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from dialogue.morphology import fold, split_words
from dialogue.safety.gate import Gate
from dialogue.safety.responses import response_to
from dialogue.safety.secrets import MASK, masked
from dialogue.safety.verdict import Verdict
from dialogue.turns import Turn
from knowledge.answers.answer import Answer, Cell
from knowledge.answers.catalogue import ThingStore
from knowledge.answers.common_sense import CommonSense
from knowledge.answers.tables import TableAnswerer
from knowledge.concepts import concepts_in, key_of
from knowledge.facts import Fact, SelectedFact
from knowledge.generation.interface import Draft, Generator
from knowledge.persona import Persona
from knowledge.reply_filter import REMEMBERED_TURNS, ReplyFilter
from knowledge.retrieval.prototypes import Prototypes
from knowledge.selection.selector import DEFAULT_TOP, FactSelector

_TURN_CHARACTERS = 200
_PROMPTED_CELLS = 30


@dataclass(frozen=True)
class Reply:
    """`text` is None if nothing was fit to send. `facts` and `cells` are those it uses.

    The rest shows how it came about.
    """

    text: str | None
    facts: list[SelectedFact] = field(default_factory=list)
    safety: Verdict | None = None
    selected: list[SelectedFact] = field(default_factory=list)
    prototypes: Prototypes | None = None
    drafts: list[Draft] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)
    failure: str | None = None
    cells: list[Cell] = field(default_factory=list)

    @classmethod
    def of(cls, answer: Answer, verdict: Verdict) -> "Reply":
        facts = [SelectedFact(fact, fact.tail, 1.0, "entity") for fact in answer.facts]
        return cls(answer.text, facts, verdict, selected=facts, cells=answer.cells)

    def grounds(self) -> dict[str, object]:
        """As JSON, what the text rests on."""
        cells = {"cells": [cell._asdict() for cell in self.cells]} if self.cells else {}
        return {"facts": [selected.to_json() for selected in self.facts], **cells}


class Responder:
    """`responses` reword the gate's fixed responses, by their names. `rows` is a copy of `tables` in another store.

    `common_sense` is for a generator that knows nothing of its own. Any other is shown the rows under discussion.
    """

    def __init__(
        self,
        *,
        selector: FactSelector,
        generator: Generator,
        gate: Gate | None = None,
        responses: Mapping[str, str] | None = None,
        top: int = DEFAULT_TOP,
        tables: TableAnswerer | None = None,
        rows: ThingStore | None = None,
        common_sense: CommonSense | None = None,
        persona: Persona | None = None,
    ) -> None:
        self.selector = selector
        self.gate = gate or Gate()
        self._generator = generator
        self._responses = responses or {}
        self._top = top
        self._persona = persona or Persona()
        self._tables, self._rows, self._common_sense = tables, rows, common_sense

    def reply(
        self,
        turns: Sequence[Turn],
        deadline: float = math.inf,
        verdict: Verdict | None = None,
        typed: Sequence[Turn] | None = None,
    ) -> Reply:
        """`verdict` is the gate's on the user's last turn, if the caller has it. `typed` are `turns` before completion.

        Raises GraphUnavailableError or GenerationError when a server fails.
        """
        verdict = verdict or self.gate.follow(turns)
        if self.gate.answers(verdict):
            name, text = response_to(verdict, self._responses)
            return Reply(self._responses.get(name, text), safety=verdict)
        asked = next((turn for turn in reversed(turns) if turn.speaker == "user"), None)
        if asked is None or asked.is_command or not split_words(asked.text[-_TURN_CHARACTERS:]):
            return Reply(None, safety=verdict)
        typed = turns if typed is None else typed
        answer = self._tables.answer(typed, self._rows) if self._tables else None
        is_first = sum(turn.speaker == "user" for turn in turns) == 1
        if not (answer and answer.is_found) and (about := self._persona.answer(asked.text, is_first=is_first)):
            return Reply(about, safety=verdict)
        if answer := answer or self._by_common_sense(turns, verdict):
            return Reply.of(answer, verdict)
        cells = self._tables.cells_in_focus(typed, self._rows) if self._tables and not self._common_sense else []
        turns, secrets = masked(merge_turns(turns)[-REMEMBERED_TURNS:])
        if MASK in turns[-1].text and secrets:
            verdict = replace(verdict, may_approve=False)
        return self._generate(turns, verdict, secrets, deadline, cells[:_PROMPTED_CELLS])

    def _by_common_sense(self, turns: Sequence[Turn], verdict: Verdict) -> Answer | None:
        answer = (
            self._common_sense.answer(turns[-1].text) if self._common_sense and turns[-1].speaker == "user" else None
        )
        # Unlike the builder's cells, ConceptNet's terms are other people's words.
        return None if answer is None or (answer.facts and self.gate.fault_of(answer.text, verdict, ())) else answer

    def _generate(
        self, turns: list[Turn], verdict: Verdict, secrets: Sequence[str], deadline: float, cells: Sequence[Cell]
    ) -> Reply:
        # A rule may have spoken first. It must not be answered, and must not be repeated either.
        history = turns[:-1] if turns[-1].speaker == "bot" else turns
        started = time.perf_counter()
        selection = self.selector.select([turn.text for turn in history], self._top)
        selected = time.perf_counter()
        shown = {_as_fact(cell): cell for cell in cells}
        facts = [*shown, *selection.facts]
        fitting, drafts, text = ReplyFilter(turns, facts), list[Draft](), None
        for _ in range(self._generator.attempts):
            drafts += self._checked(self._generator.draft(history, facts, deadline), fitting, verdict, secrets)
            if text := next((draft.text for draft in drafts if draft.fault is None), None):
                break
        return Reply(
            text=text,
            facts=facts_used_by(text, selection.facts) if text else [],
            safety=verdict,
            selected=selection.facts,
            prototypes=selection.prototypes,
            drafts=drafts,
            seconds={"select": selected - started, "generate": time.perf_counter() - selected},
            cells=[shown[fact] for fact in facts_used_by(text, list(shown))] if text and shown else [],
        )

    def _checked(
        self, drafts: Sequence[Draft], fitting: ReplyFilter, verdict: Verdict, secrets: Sequence[str]
    ) -> Iterator[Draft]:
        """Each draft with its fault. At most one has none, since those after it are not read."""
        is_chosen = False
        for draft in drafts:
            fault = draft.fault or ("another came first" if is_chosen else None)
            fault = fault or self.gate.fault_of(draft.text, verdict, secrets) or fitting.fault_of(draft.text)
            is_chosen = is_chosen or fault is None
            yield replace(draft, fault=fault)


def _as_fact(cell: Cell) -> SelectedFact:
    value = cell.value if len(cell.value) <= _TURN_CHARACTERS else f"{cell.value[:_TURN_CHARACTERS]}…"
    return SelectedFact(Fact(cell.row, cell.column, value), value, 1.0, "table")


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
