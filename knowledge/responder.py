"""From a completed history to a reply: pass the gate, select facts, draft, and take the best that is fit."""

import math
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from dialogue.morphology import fold, split_words
from dialogue.safety.drafts import is_approving
from dialogue.safety.gate import Gate
from dialogue.safety.responses import response_to
from dialogue.safety.secrets import MASK, masked
from dialogue.safety.verdict import Verdict
from dialogue.turns import Turn
from knowledge.concepts import concepts_in, key_of
from knowledge.facts import SelectedFact
from knowledge.generation.interface import Draft, Generator
from knowledge.reply_filter import REMEMBERED_TURNS, ReplyFilter
from knowledge.retrieval.prototypes import Prototypes
from knowledge.selection.selector import DEFAULT_TOP, FactSelector

_TURN_CHARACTERS = 200


@dataclass(frozen=True)
class Reply:
    """`text` is None if nothing was fit to send. `facts` are those it uses; the rest shows how it came about."""

    text: str | None
    facts: list[SelectedFact] = field(default_factory=list)
    safety: Verdict | None = None
    selected: list[SelectedFact] = field(default_factory=list)
    prototypes: Prototypes | None = None
    drafts: list[Draft] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)
    failure: str | None = None


class Responder:
    """`responses` reword the gate's fixed responses, by their names."""

    def __init__(
        self,
        *,
        selector: FactSelector,
        generator: Generator,
        gate: Gate | None = None,
        responses: Mapping[str, str] | None = None,
        top: int = DEFAULT_TOP,
    ) -> None:
        self.selector = selector
        self.gate = gate or Gate()
        self._generator = generator
        self._responses = responses or {}
        self._top = top

    def reply(self, turns: Sequence[Turn], deadline: float = math.inf, verdict: Verdict | None = None) -> Reply:
        """`verdict` is the gate's on the user's last turn, if the caller has it.

        Raises GraphUnavailableError or GenerationError when a server fails.
        """
        verdict = verdict or self.gate.follow(turns)
        if self.gate.answers(verdict):
            name, text = response_to(verdict, self._responses)
            return Reply(self._responses.get(name, text), safety=verdict)
        asked = next((turn for turn in reversed(turns) if turn.speaker == "user"), None)
        if asked is None or asked.is_command or not split_words(asked.text[-_TURN_CHARACTERS:]):
            return Reply(None, safety=verdict)
        turns, secrets = masked(merge_turns(turns)[-REMEMBERED_TURNS:])
        if MASK in turns[-1].text and secrets:
            verdict = replace(verdict, may_approve=False)
        return self._generate(turns, verdict, secrets, deadline)

    def _generate(self, turns: list[Turn], verdict: Verdict, secrets: Sequence[str], deadline: float) -> Reply:
        # A rule may have spoken first. It must not be answered, and must not be repeated either.
        history = turns[:-1] if turns[-1].speaker == "bot" else turns
        started = time.perf_counter()
        selection = self.selector.select([turn.text for turn in history], self._top)
        selected = time.perf_counter()
        fitting, drafts, text = ReplyFilter(turns, selection.facts), list[Draft](), None
        for _ in range(self._generator.attempts):
            drafts += self._checked(
                self._generator.draft(history, selection.facts, deadline), fitting, verdict, secrets
            )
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
        )

    def _checked(
        self, drafts: Sequence[Draft], fitting: ReplyFilter, verdict: Verdict, secrets: Sequence[str]
    ) -> Iterator[Draft]:
        """Each draft with its fault. At most one has none, since those after it are not read."""
        if verdict.kind == "good_news" and verdict.may_approve:
            drafts = sorted(drafts, key=lambda draft: bool(draft.fault) or not is_approving(draft.text))
        is_chosen = False
        for draft in drafts:
            fault = draft.fault or ("another came first" if is_chosen else None)
            fault = fault or self.gate.fault_of(draft.text, verdict, secrets) or fitting.fault_of(draft.text)
            is_chosen = is_chosen or fault is None
            yield replace(draft, fault=fault)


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
