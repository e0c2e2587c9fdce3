"""The few readings of a turn that are worth a bot's time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from dialogue.completion import guards
from dialogue.completion.completer import Completer
from dialogue.completion.result import KINDS, POINTING, Completion, Insertion, Kind
from dialogue.readings.focus import Focus
from dialogue.readings.reading import Button, Heard, Inferred, Reading, Waiting
from dialogue.readings.repeats import addition_reading, predicate_reading, repeated_for_a_choice, repeated_label
from dialogue.readings.situation import Situation
from dialogue.readings.thing_readings import is_under_discussion, pick_reading, thing_reading
from dialogue.readings.topic_readings import answered_label, topic_reading
from dialogue.readings.vocabulary import Vocabulary
from dialogue.readings.wording import Wording, term_of
from dialogue.turns import Span, Turn

MOST_READINGS = 2
_LONGEST_TURN = 800
# A turn with more to say than this seldom needs the analyser to be understood.
_FEW_TERMS = 4
_MAY_RETURN = 0.3
_IMPLICIT: frozenset[Kind] = frozenset({"argument", "reference", "topic"})
_LONGEST_POINTER = len("一番最初に言っていたやつ")
_ASKING = frozenset("下さる 呉れる 頂戴 欲しい 頼む".split())
_ONLY_CHOOSING = _ASKING | frozenset("選ぶ 有る 目 番 一番".split())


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
            "the turn is only a yes, a no, thanks or a greeting": guards.is_bare(self.unaided.typed),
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
        if not typed.said.words:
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
        general = self._reading_of(turn, unaided) if unaided.insertions else None
        says_so = general and general.kinds & {"predicate", "correction"}
        if added := addition_reading(turn):
            yield replace(added, label=repeated_label(turn))
        elif label := repeated_label(turn):
            yield Reading(unaided if says_so else turn.completed(), label=label, from_vocabulary=True)
        elif general and general.kinds == {"choice"} and (repeated := repeated_for_a_choice(turn, general)):
            yield repeated
        elif not turn.waiting and (asked := predicate_reading(turn)):
            yield from (asked, *own)
        elif not (
            general and "choice" in general.kinds and (general.things or turn.focus.was_asked or general.label)
        ) and (pick := pick_reading(turn)):
            yield from [repeated] if (repeated := repeated_for_a_choice(turn, pick)) else _with_paraphrase(pick, turn)
        elif not general or not (general.is_explicit or self._trusts_analyser or is_under_discussion(turn, general)):
            yield from own
        elif general.kinds & {"choice", "return"}:
            yield from _with_paraphrase(general, turn)
        elif general.is_explicit or self._trusts_analyser:
            yield from (general, *own)
        else:
            yield from own if own and "answer" not in general.kinds else (*own, general)

    def _reading_of(self, turn: Situation, completion: Completion) -> Reading:
        terms: set[str] = set()
        things: list[Inferred] = []
        label = None
        for insertion in completion.insertions:
            if not (span := insertion.span):
                continue
            source = turn.focus.wording(span.turn)
            named = [n for n in source.named if span.start <= n.start and n.end <= span.end]
            words = (source.said.words[index] for index in source.content)
            terms |= {*(n.thing.term for n in named), *(term_of(w) for w in words if span.start <= w.start < span.end)}
            button = _button_of(turn.focus.heard[span.turn], insertion)
            if button.things:
                things += [Inferred(insertion, thing, span) for thing in button.things]
            elif insertion.kind not in ("predicate", "correction", "answer"):
                things += [Inferred(insertion, n.thing, Span(span.turn, n.start, n.end)) for n in named]
            if (
                button.label
                and len(completion.insertions) == 1
                and insertion.kind == "choice"
                and _only_points(turn, insertion)
            ):
                label = button.label
        return Reading(completion, frozenset(terms), tuple(things), label)


def _distinct(readings: Iterable[Reading]) -> list[Reading]:
    by_text: dict[str, Reading] = {}
    for reading in readings:
        by_text.setdefault(reading.text, reading)
    return list(by_text.values())


def _may_go_back(completion: Completion) -> bool:
    likely = (candidate for candidate in completion.candidates if candidate.confidence >= _MAY_RETURN)
    return any(insertion.kind == "return" for candidate in likely for insertion in candidate.insertions)


def _button_of(heard: Heard, insertion: Insertion) -> Button:
    if insertion.span and insertion.span.start > len(heard.turn.text):
        line = heard.turn.shown.count("\n", len(heard.turn.text) + 1, insertion.span.start)
        return heard.buttons[line] if line < len(heard.buttons) else Button()
    return Button()


def _with_paraphrase(reading: Reading, turn: Situation) -> Iterator[Reading]:
    made = reading.completion.insertions
    readings, names = [reading], "と".join(turn.focus.text_at(each.span) for each in reading.things)
    if not reading.label and reading.things and _only_points(turn, made[-1]):
        # さっきのやつください asks for the thing, which its name alone would not show.
        asks = bool(turn.typed.terms & _ASKING)
        readings.insert(asks, replace(reading, paraphrase=names))
    elif not reading.label and reading.things and made[-1].place.offset - turn.opening().offset <= _LONGEST_POINTER:
        # Few bots have examples like 真ん中の（体育館）は何時まで.
        rest = turn.typed.said.turn.text[made[-1].place.offset :]
        readings = [replace(reading, paraphrase=names + rest)]
    yield from readings


def _only_points(turn: Situation, insertion: Insertion) -> bool:
    """2つ目でお願いします is as good as a click, where 2つ目の値段は asks something of its own."""
    typed, offset = turn.typed, insertion.place.offset
    rest = (typed.said.words[index] for index in typed.content)
    told = {term_of(word) for word in rest if word.start >= offset} & typed.telling_terms
    return told <= _ONLY_CHOOSING and typed.mood == "statement" and offset - turn.opening().offset <= _LONGEST_POINTER
