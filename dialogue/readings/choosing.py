"""Choosing among the readings of a turn, once the bot has classified each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from dialogue.completion.result import POINTING, Completion
from dialogue.readings.comparing import explains, is_a_guess, is_clearly_better, is_nearly_as_good
from dialogue.readings.reader import Plan
from dialogue.readings.reading import Reading, Verdict
from dialogue.readings.situation import Situation

Outcome = Literal[
    "won", "same label", "fell back", "refusal", "question", "form takes the text", "unrelated", "not clearly better"
]

_FEW_TERMS = 3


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
    winner = _winner(turn, readings, outcomes, typed)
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


def _winner(turn: Situation, readings: Sequence[Reading], outcomes: Sequence[Outcome], typed: Verdict) -> int | None:
    """Once 後者（ケトル）ください has agreed with the typed turn, the bare name has nothing to add."""
    for number, (reading, outcome) in enumerate(zip(readings, outcomes, strict=True)):
        if outcome == "won":
            return number
        is_taken = any(turn.vocabulary.needs(typed.label, each.thing.kind) for each in reading.things)
        if outcome == "same label" and reading.kinds & POINTING and is_taken:
            break
    return None


def _why_won(reading: Reading, typed: Verdict) -> str:
    if reading.label and "choice" in reading.kinds and not reading.is_repeat:
        return "the turn picks a button"
    if reading.label:
        return f"the turn {'goes on with' if 'topic' in reading.kinds else 'repeats'} the last request"
    return "the typed turn fell back" if typed.fell_back else "the reading is clearly better"


def takes(turn: Situation, reading: Reading, chosen: Verdict, kind: str) -> bool:
    """Whether an entity of this kind may be inferred from the reading."""
    vocabulary, label, mood = turn.vocabulary, chosen.label, turn.typed.mood
    if reading.adds:
        return not chosen.fell_back and label in (
            turn.focus.request.label,
            turn.focus.heard[turn.focus.request.turn].label,
        )
    if (turn.waiting and kind in turn.waiting.kinds and mood == "statement") or (
        label and reading.label == label and reading.things
    ):
        return True
    if chosen.fell_back or not turn.suits(label):
        return False
    if turn.waiting and not reading.kinds & POINTING:
        return False
    if turn.wants(label, kind):
        return True
    made = reading.completion.insertions
    is_in_request = any(i.kind != "topic" and turn.is_in_last_sentence(i.place.offset) for i in made)
    if is_in_request and (reading.is_explicit or "reference" in reading.kinds):
        return vocabulary.takes(label, kind) or not vocabulary.has_examples_of(kind)
    # The completer saw a gap in the grammar, which is more than the vocabulary can.
    return is_in_request and not reading.from_vocabulary and vocabulary.takes(label, kind)


def _weigh(turn: Situation, reading: Reading, typed: Verdict, verdict: Verdict) -> Outcome:
    label = verdict.label
    typed, verdict = typed.beside(verdict), verdict.beside(typed)
    if verdict.fell_back:
        return "fell back"
    if label == typed.label and not typed.fell_back:
        return "same label"
    if turn.waiting and turn.waiting.takes_text:
        return "form takes the text"
    if _is_a_reply(turn, typed):
        if turn.vocabulary.usage(typed.label).is_stock and not turn.waiting:
            typed = replace(typed, fell_back=True)
        elif "choice" not in reading.kinds and not reading.adds:
            return "not clearly better"
    if turn.typed.closes and not typed.fell_back:
        return "not clearly better"
    if not turn.suits(label):
        return "refusal" if turn.typed.mood == "refusal" else "question"
    if reading.label:
        return "won" if reading.kinds != {"topic"} or is_a_guess(turn, typed, label) else "not clearly better"
    if not explains(turn, reading, label) or _drops_a_name(turn, typed, label):
        return "unrelated"
    if reading.is_explicit:
        if _lacks_a_name(turn, reading, verdict):
            return "unrelated"
        return "won" if is_nearly_as_good(turn, reading, typed, verdict) else "not clearly better"
    if label not in turn.fitting and not (typed.fell_back and "answer" in reading.kinds):
        return "unrelated"
    return "won" if is_clearly_better(turn, reading, typed, verdict) else "not clearly better"


def _drops_a_name(turn: Situation, typed: Verdict, label: str | None) -> bool:
    """Whether the turn names just what its own label is about, and the other label has no use for that."""
    vocabulary, kinds = turn.vocabulary, {named.thing.kind for named in turn.typed.named}
    dropped = (kind for kind in kinds if not vocabulary.takes(label, kind))
    return not typed.fell_back and any(vocabulary.is_said_of(typed.label, kind) for kind in dropped)


def _lacks_a_name(turn: Situation, reading: Reading, verdict: Verdict) -> bool:
    """ピアノは？ asks the same of a thing that nothing can extract, so the bot would answer about the last one."""
    typed = turn.typed
    is_of_a_stranger = any(noun.is_thing for noun in typed.nouns) and not typed.named and not turn.own_keys
    repeats = bool(reading.kinds & {"predicate", "correction"}) and turn.vocabulary.is_about_things(verdict.label)
    return is_of_a_stranger and repeats and not verdict.has_entities


def _is_a_reply(turn: Situation, typed: Verdict) -> bool:
    """Whether the bot asked something, and has a label for such replies, as `affirm` and `inform` are."""
    vocabulary, label, told = turn.vocabulary, typed.label, turn.typed.telling_terms
    if typed.fell_back or not turn.focus.was_asked or vocabulary.is_about_things(label):
        return False
    has_values = any(vocabulary.usage(label).kinds.values())
    takes_values = has_values and not vocabulary.keys(label)
    gives_a_value = (
        takes_values and turn.focus.was_asked_for_details and turn.typed.mood == "statement" and len(told) <= _FEW_TERMS
    )
    is_an_example = all(label in vocabulary.users(term) for term in told or turn.typed.terms if term[0] != "=")
    is_plain_yes = not told and turn.typed.terms and not has_values
    return is_an_example and bool(gives_a_value or is_plain_yes)


def _reads_well(turn: Situation, reading: Reading, chosen: Verdict) -> bool:
    """Whether a reading that changes nothing for the bot is still the turn's completion, as a reply may use it."""
    vocabulary, label = turn.vocabulary, chosen.label
    if reading.adds:
        return False
    if reading.from_vocabulary and reading.things:
        return (turn.points or reading.is_explicit) and turn.typed.mood != "refusal"
    if reading.from_vocabulary:
        return explains(turn, reading, label) and vocabulary.suits(label, turn.typed.mood)
    is_business = reading.things or any(vocabulary.keyed_by(term) for term in reading.terms)
    is_said_whole = all(label in vocabulary.users(term) for term in turn.typed.telling_terms)
    return reading.is_explicit or not (is_business and is_said_whole and not explains(turn, reading, label))
