"""Choosing among the readings of a turn, once the bot has classified each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from dialogue.completion.result import POINTING, Completion
from dialogue.readings.reader import Plan
from dialogue.readings.reading import Reading, Verdict
from dialogue.readings.situation import Situation

Outcome = Literal[
    "won", "same label", "fell back", "refusal", "question", "form takes the text", "unrelated", "not clearly better"
]

_CLEARLY = 0.1
_NEARLY = 0.8
_HALF = 0.5
_SURE = 0.95
_FEW_TERMS = 3
_OWN_WORDS = 0.25


@dataclass(frozen=True)
class Choice:
    """`winner` indexes the readings, and is None where the typed turn's label stands. `used` made the completion."""

    winner: int | None
    verdict: Verdict
    outcomes: tuple[Outcome, ...]
    used: tuple[int, ...]
    completion: Completion
    reason: str


def choose(plan: Plan, typed: Verdict, verdicts: Sequence[Verdict]) -> Choice:
    turn, readings = plan.turn, plan.readings
    outcomes = [_weigh(turn, reading, typed, verdict) for reading, verdict in zip(readings, verdicts, strict=True)]
    winner = next((number for number, outcome in enumerate(outcomes) if outcome == "won"), None)
    outcomes = [o if o != "won" or n == winner else "not clearly better" for n, o in enumerate(outcomes)]
    chosen = typed if winner is None else verdicts[winner]
    giving = [n for n, r in enumerate(readings) if any(takes(turn, r, chosen, each.thing.kind) for each in r.things)]
    used = [] if winner is None else [winner]
    used += giving[:1] if winner not in giving else []
    used = used or [n for n, reading in enumerate(readings) if _reads_well(turn, reading, chosen)][:1]
    insertions = {i.phrase: i for number in used for i in readings[number].completion.insertions}.values()
    completion = replace(plan.unaided, insertions=tuple(sorted(insertions, key=lambda i: i.place.offset)))
    if winner is not None:
        reason = _why_won(readings[winner], typed)
    elif used:
        reason = "the typed turn's intent stands"
    else:
        reason = "no reading suits the typed turn's intent" if readings else plan.why_none()
    return Choice(winner, chosen, tuple(outcomes), tuple(used), completion, reason)


def _why_won(reading: Reading, typed: Verdict) -> str:
    if reading.label and "choice" in reading.kinds:
        return "the turn picks a button"
    if reading.label:
        return f"the turn {'goes on with' if 'topic' in reading.kinds else 'repeats'} the last request"
    return "the typed turn fell back" if typed.fell_back else "the reading is clearly better"


def takes(turn: Situation, reading: Reading, chosen: Verdict, kind: str) -> bool:
    """Whether an entity of this kind may be inferred from the reading."""
    vocabulary, label, mood = turn.vocabulary, chosen.label, turn.typed.mood
    if (turn.waiting and kind in turn.waiting.kinds and mood == "statement") or (
        label and reading.label == label and reading.things
    ):
        return True
    if chosen.fell_back or not vocabulary.suits(label, mood):
        return False
    if turn.waiting and not reading.kinds & POINTING:
        return False
    if vocabulary.needs(label, kind):
        return True
    made = reading.completion.insertions
    is_in_request = any(i.kind != "topic" and turn.is_in_last_sentence(i.place.offset) for i in made)
    if is_in_request and (reading.is_explicit or "reference" in reading.kinds):
        return vocabulary.takes(label, kind) or not vocabulary.has_examples_of(kind)
    # The completer saw a gap in the grammar, which is more than the vocabulary can.
    return is_in_request and not reading.from_vocabulary and vocabulary.takes(label, kind)


def _weigh(turn: Situation, reading: Reading, typed: Verdict, verdict: Verdict) -> Outcome:
    vocabulary, label = turn.vocabulary, verdict.label
    typed, verdict = typed.beside(verdict), verdict.beside(typed)
    if verdict.fell_back:
        return "fell back"
    if label == typed.label and not typed.fell_back:
        return "same label"
    if turn.waiting and turn.waiting.takes_text:
        return "form takes the text"
    if _is_a_reply(turn, typed) and "choice" not in reading.kinds:
        return "not clearly better"
    if not vocabulary.suits(label, turn.typed.mood):
        return "refusal" if turn.typed.mood == "refusal" else "question"
    if reading.label and reading.kinds == {"topic"}:
        is_a_guess = vocabulary.keys(typed.label) and not turn.speaks_for(typed.label, against=label)
        return "won" if is_a_guess and not typed.fell_back else "not clearly better"
    if reading.label:
        return "won"
    if not _explains(turn, reading, label):
        return "unrelated"
    if reading.is_explicit:
        return "won" if typed.fell_back or verdict.confidence >= _NEARLY * typed.confidence else "not clearly better"
    if label not in turn.fitting and not (typed.fell_back and "answer" in reading.kinds):
        return "unrelated"
    return "won" if typed.fell_back or _is_clearly_better(turn, reading, typed, verdict) else "not clearly better"


def _is_clearly_better(turn: Situation, reading: Reading, typed: Verdict, verdict: Verdict) -> bool:
    vocabulary, focus = turn.vocabulary, turn.focus
    own = turn.favours(typed.label, over=verdict.label)
    if own * typed.confidence >= _OWN_WORDS or (turn.points and turn.has_a_thing_for(typed.label)):
        return False
    is_sure = typed.confidence > _SURE and turn.speaks_for(typed.label, against=verdict.label) > 0
    if is_sure or own >= _OWN_WORDS or _explains(turn, reading, typed.label) or not vocabulary.keys(typed.label):
        return verdict.confidence > typed.confidence + _CLEARLY
    # The typed turn has none of its label's key terms, so that label was a guess, however sure it looks.
    lacks_its_thing = own <= 0 and vocabulary.is_about_things(typed.label) and not turn.has_a_thing_for(typed.label)
    goes_on = verdict.label == focus.request.label and turn.fitting.get(verdict.label or "", 0) >= _HALF
    return verdict.confidence >= (_HALF if lacks_its_thing or goes_on else _NEARLY) * typed.confidence


def _is_a_reply(turn: Situation, typed: Verdict) -> bool:
    """Whether the bot asked something, and has a label for such replies, as `affirm` and `inform` are."""
    vocabulary, label, told = turn.vocabulary, typed.label, turn.typed.telling_terms
    if typed.fell_back or not turn.focus.was_asked or vocabulary.is_about_things(label):
        return False
    takes_values = bool(vocabulary.usage(label).kinds) and not vocabulary.keys(label)
    gives_a_value = takes_values and turn.typed.mood == "statement" and len(told) <= _FEW_TERMS
    is_an_example = all(label in vocabulary.users(term) for term in told or turn.typed.terms if term[0] != "=")
    is_plain_yes = not told and turn.typed.terms and not vocabulary.usage(label).kinds
    return is_an_example and bool(gives_a_value or is_plain_yes)


def _explains(turn: Situation, reading: Reading, label: str | None) -> bool:
    """Whether what was inserted belongs to the label. Otherwise it has only disturbed the classifier."""
    vocabulary = turn.vocabulary
    if any(vocabulary.may_be_about(label, each.thing) for each in reading.things):
        return True
    if reading.is_explicit or "answer" in reading.kinds:
        return any(label in vocabulary.users(term) for term in reading.terms)
    return any(vocabulary.is_topic_of(term, label) for term in reading.terms)


def _reads_well(turn: Situation, reading: Reading, chosen: Verdict) -> bool:
    """Whether a reading that changes nothing for the bot is still the turn's completion, as a reply may use it."""
    vocabulary, label = turn.vocabulary, chosen.label
    if reading.from_vocabulary and reading.things:
        return (turn.points or reading.is_explicit) and turn.typed.mood != "refusal"
    if reading.from_vocabulary:
        return _explains(turn, reading, label) and vocabulary.suits(label, turn.typed.mood)
    is_business = reading.things or any(vocabulary.keyed_by(term) for term in reading.terms)
    is_said_whole = all(label in vocabulary.users(term) for term in turn.typed.telling_terms)
    return reading.is_explicit or not (is_business and is_said_whole and not _explains(turn, reading, label))
