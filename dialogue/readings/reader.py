"""The few readings of a turn that are worth a bot's time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from dialogue.completion import guards
from dialogue.completion.completer import Completer
from dialogue.completion.result import KINDS, POINTING, Completion, Kind
from dialogue.readings.focus import Focus
from dialogue.readings.picks import outranks, pick_reading
from dialogue.readings.reading import Heard, Reading, Waiting
from dialogue.readings.repeats import addition_reading, predicate_reading, repeated_for_a_choice, repeated_label
from dialogue.readings.situation import Situation
from dialogue.readings.thing_readings import is_under_discussion, thing_reading
from dialogue.readings.topic_readings import answered_label, topic_reading
from dialogue.readings.unaided_readings import reading_of, with_paraphrase, with_subject
from dialogue.readings.vocabulary import Vocabulary
from dialogue.readings.wording import Wording
from dialogue.turns import Turn

MOST_READINGS = 2
_LONGEST_TURN = 800
# A turn with more to say than this seldom needs the analyser to be understood.
_FEW_TERMS = 4
_MAY_RETURN = 0.3
_IMPLICIT: frozenset[Kind] = frozenset({"argument", "reference", "topic"})


@dataclass(frozen=True)
class Plan:
    """`readings` are in the order of preference. `unaided` is the completion that needs no bot."""

    turn: Situation
    readings: tuple[Reading, ...]
    unaided: Completion

    def why_none(self) -> str:
        """Why there is no reading but the typed one."""
        turn, focus = self.turn, self.turn.focus
        reasons = {
            "nothing came before": not focus.heard,
            "the turn is a payload, empty or too long": not turn.typed.said.words,
            "the turn is only a yes, a no, thanks or a greeting": guards.is_bare(self.unaided.typed)
            or turn.only_takes_leave,
            "a form takes the turn as its answer": turn.waiting is not None,
            "the turn leaves the subject": turn.starts_afresh,
            "the bot does not know the subject": bool(turn.strangers) or focus.latest.is_unknown,
        }
        return next((reason for reason, holds in reasons.items() if holds), "nothing earlier fits the turn")


class Reader:
    """With `trusts_analyser`, as when the builder has taught it, the analyser's network reads every turn."""

    def __init__(
        self, completer: Completer, vocabulary: Vocabulary, *, threshold: float, trusts_analyser: bool = False
    ) -> None:
        self._completer, self.vocabulary = completer, vocabulary
        self._threshold, self._trusts_analyser = threshold, trusts_analyser

    def plan(self, heard: Sequence[Heard], text: str, waiting: Waiting | None = None) -> Plan:
        turns = [*(each.turn for each in heard), Turn("user", text)]
        is_read = not turns[-1].is_command and len(text) <= _LONGEST_TURN
        typed = Wording(turns[-1] if is_read else Turn("user", ""), self.vocabulary.names)
        turn = Situation(Focus(self.vocabulary, heard), typed, waiting)
        if not typed.said.words or turn.only_takes_leave:
            return Plan(turn, (), Completion(text))
        # An answer to a form is complete as it is, unless it points at something. A question interrupts the form.
        is_answer = waiting is not None and (waiting.takes_text or turn.typed.mood != "question")
        kinds = POINTING if is_answer else KINDS
        proposed = () if guards.is_bare(text) else (topic_reading(turn), thing_reading(turn))
        own = [r for r in proposed if r and r.kinds <= kinds and r.completion.confidence >= self._threshold]
        network = self._trusts_analyser or (bool(heard) and not own and not is_answer and self._may_gain(turn))
        if own and not self._trusts_analyser:
            # The vocabulary has done their work, and weighing them is most of the completer's time.
            kinds -= _IMPLICIT if len(typed.telling_terms) <= _FEW_TERMS else _IMPLICIT | {"offer"}
        unaided = self._completer.complete(turns, kinds=kinds, known=self.vocabulary.names.by_text, network=network)
        if not unaided.insertions and _may_go_back(unaided):
            # The vocabulary would give 壊れたのは the latest subject, which is the one thing that it does not mean.
            own, unaided = [], self._completer.complete(turns, kinds=kinds, known=self.vocabulary.names.by_text)
        readings = _distinct(self._ranked(turn, own, unaided))[:MOST_READINGS]
        if (topic := proposed[0] if proposed else None) in readings and (label := answered_label(turn)):
            readings.append(replace(topic, label=label))
        return Plan(turn, tuple(readings), unaided)

    def _may_gain(self, turn: Situation) -> bool:
        """The network costs several times a whole plain turn, so it reads only what the vocabulary cannot."""
        typed = turn.typed
        is_its_own = typed.named or turn.own_keys or guards.is_bare(typed.said.turn.text)
        return not is_its_own and 0 < len(typed.telling_terms) <= _FEW_TERMS and len(typed.said.sentences) == 1

    def _ranked(self, turn: Situation, own: list[Reading], unaided: Completion) -> Iterator[Reading]:
        general = reading_of(turn, unaided) if unaided.insertions else None
        says_so = general and general.kinds & {"predicate", "correction"}
        picked = general if general and general.kinds == {"choice"} else None
        if (known := pick_reading(turn)) and (not picked or outranks(turn, known, picked)):
            picked = known
        if added := addition_reading(turn):
            yield replace(added, label=repeated_label(turn))
        elif label := repeated_label(turn):
            yield Reading(unaided if says_so else turn.completed(), label=label, from_vocabulary=True)
        elif picked:
            repeated = repeated_for_a_choice(turn, picked)
            yield from [repeated] if repeated else with_paraphrase(picked, turn)
        elif not turn.waiting and (asked := predicate_reading(turn)):
            yield from (asked, *own)
        elif not general or not (general.is_explicit or self._trusts_analyser or is_under_discussion(turn, general)):
            yield from own
        elif general.kinds & {"choice", "return"}:
            yield from with_paraphrase(general, turn)
        elif general.kinds == {"offer"} and not turn.typed.telling_terms:
            yield from (with_subject(general, turn), *own)
        elif general.is_explicit or self._trusts_analyser:
            yield from (general, *own)
        else:
            yield from own if own and "answer" not in general.kinds else (*own, general)


def _distinct(readings: Iterable[Reading]) -> list[Reading]:
    by_text: dict[str, Reading] = {}
    for reading in readings:
        by_text.setdefault(reading.text, reading)
    return list(by_text.values())


def _may_go_back(completion: Completion) -> bool:
    likely = (candidate for candidate in completion.candidates if candidate.confidence >= _MAY_RETURN)
    return any(insertion.kind == "return" for candidate in likely for insertion in candidate.insertions)
