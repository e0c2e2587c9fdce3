"""How much surer or less sure than the typed turn a reading may be, and still win."""

from dialogue.readings.reading import Reading, Verdict
from dialogue.readings.situation import Situation
from dialogue.readings.vocabulary import TYPICAL

_CLEARLY = 0.1
_NEARLY = 0.8
_HALF = 0.5
_SURE = 0.95
_OWN_WORDS = 0.25


def is_nearly_as_good(turn: Situation, reading: Reading, typed: Verdict, verdict: Verdict) -> bool:
    """A label that has no use for the very thing that the user pointed at is a poor rival."""
    is_poor = reading.things and not any(turn.vocabulary.takes(typed.label, each.thing.kind) for each in reading.things)
    return typed.fell_back or verdict.confidence >= (_HALF if is_poor else _NEARLY) * typed.confidence


def is_clearly_better(turn: Situation, reading: Reading, typed: Verdict, verdict: Verdict) -> bool:
    vocabulary, request = turn.vocabulary, turn.focus.request.label
    if typed.fell_back:
        # The bot's closing question does not make every turn an answer to it.
        return bool(reading.things or turn.evidence[verdict.label or ""]) or not turn.says_business
    if turn.goes_on and typed.label == request:
        return False
    own = turn.favours(typed.label, over=verdict.label)
    is_sure = typed.confidence > _SURE and turn.speaks_for(typed.label, against=verdict.label) > 0
    if _is_a_stray_answer(turn, typed.label, verdict.label, own) or (
        not is_sure and _is_out_of_place(turn, typed.label, verdict.label, own)
    ):
        return verdict.confidence >= _HALF * typed.confidence
    if own * typed.confidence >= _OWN_WORDS or (own >= 0 and turn.points and turn.has_a_thing_for(typed.label)):
        return False
    if is_sure or own >= _OWN_WORDS or explains(turn, reading, typed.label) or not vocabulary.keys(typed.label):
        return verdict.confidence > typed.confidence + _CLEARLY
    # The typed turn has none of its label's key terms, so that label was a guess, however sure it looks.
    repeats = verdict.label == request and turn.fitting.get(request or "", 0) >= _HALF
    return verdict.confidence >= (_HALF if repeats else _NEARLY) * typed.confidence


def _is_out_of_place(turn: Situation, label: str | None, other: str | None, own: float) -> bool:
    """Whether the typed turn's `label` is of something that nobody has spoken of, and the `other` fits."""
    vocabulary = turn.vocabulary
    if turn.goes_on and other == turn.focus.request.label:
        stands_alone = turn.has_a_thing_for(label) or not (vocabulary.keys(label) or vocabulary.usage(label).kinds)
        return own < TYPICAL and not (stands_alone and turn.evidence[label or ""] > turn.evidence[other or ""])
    if not vocabulary.is_about_things(label):
        return False
    if not turn.typed.named and not turn.has_a_thing_for(label):
        return own <= 0 or turn.evidence[other or ""] >= _NEARLY * turn.evidence[label or ""]
    return own <= 0 and turn.is_of_the_subject(other) and not turn.is_of_the_subject(label)


def _is_a_stray_answer(turn: Situation, label: str | None, other: str | None, own: float) -> bool:
    """A retrieval intent is sure of itself whichever answer it picks, so only the words can show that one is astray."""
    if "/" not in (label or "") or turn.is_of_the_subject(label):
        return False
    is_wordless = own <= 0 and turn.evidence[other or ""] >= turn.evidence[label or ""]
    is_in_place = turn.is_of_the_subject(other) or turn.has_a_thing_for(other)
    return is_in_place and (is_wordless or turn.lacks_the_subject_of(label))


def is_a_guess(turn: Situation, typed: Verdict, request: str | None) -> bool:
    """Whether so little speaks for the typed turn's label that the `request` it answers may simply go on."""
    own = turn.speaks_for(typed.label, against=request)
    if typed.fell_back or not turn.vocabulary.keys(typed.label) or own >= TYPICAL:
        return False
    is_unsure = typed.confidence < _HALF
    fits_as_well = turn.evidence[request or ""] >= _NEARLY * turn.evidence[typed.label or ""]
    return (is_unsure and fits_as_well) if own else (is_unsure or (fits_as_well and typed.confidence < _SURE))


def explains(turn: Situation, reading: Reading, label: str | None) -> bool:
    """Whether what was inserted belongs to the label. Otherwise it has only disturbed the classifier."""
    vocabulary = turn.vocabulary
    if any(vocabulary.may_be_about(label, each.thing) for each in reading.things):
        return True
    if reading.is_explicit or "answer" in reading.kinds:
        return any(label in vocabulary.users(term) for term in reading.terms)
    return any(vocabulary.is_topic_of(term, label) for term in reading.terms)
