"""What the completer found with no bot, read for the things, terms and buttons that the bot knows."""

from collections.abc import Iterator
from dataclasses import replace

from dialogue.completion.result import Completion, Insertion
from dialogue.readings.reading import Button, Heard, Inferred, Reading
from dialogue.readings.situation import Situation
from dialogue.readings.topic_readings import topic_of
from dialogue.readings.wording import term_of
from dialogue.turns import Span

_LONGEST_POINTER = len("一番最初に言っていたやつ")
_ASKING = frozenset("下さる 呉れる 頂戴 欲しい 頼む".split())
_ONLY_CHOOSING = _ASKING | frozenset("選ぶ 有る 目 番 一番".split())


def reading_of(turn: Situation, completion: Completion) -> Reading:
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
            and only_points(turn, insertion)
        ):
            label = button.label
    # An option may hold two names of one thing.
    return Reading(completion, frozenset(terms), tuple({each.thing: each for each in things}.values()), label)


def _button_of(heard: Heard, insertion: Insertion) -> Button:
    if insertion.span and insertion.span.start > len(heard.turn.text):
        line = heard.turn.shown.count("\n", len(heard.turn.text) + 1, insertion.span.start)
        return heard.buttons[line] if line < len(heard.buttons) else Button()
    return Button()


def with_subject(offer: Reading, turn: Situation) -> Reading:
    """After 申請の手順をご案内しましょうか, only the subject tells the classifier which procedure is wanted."""
    made, latest = offer.completion.insertions[0], turn.focus.latest
    span = latest.things[0].span if len(latest.things) == 1 else topic_of(turn)
    if offer.things or not span or latest.is_unknown or (subject := turn.focus.text_at(span)) in offer.text:
        return offer
    things = tuple(Inferred(made, each.thing, each.span) for each in latest.things[:1] if each.span == span)
    terms = offer.terms | latest.topics.keys()
    return replace(offer, paraphrase=f"{subject}の{made.phrase}をお願いします", things=things, terms=terms)


def with_paraphrase(reading: Reading, turn: Situation) -> Iterator[Reading]:
    made = reading.completion.insertions
    readings, names = [reading], "と".join(turn.focus.text_at(each.span) for each in reading.things)
    if not reading.label and reading.things and only_points(turn, made[-1]):
        # さっきのやつください asks for the thing, which its name alone would not show.
        asks = bool(turn.typed.terms & _ASKING)
        readings.insert(asks, replace(reading, paraphrase=names))
    elif not reading.label and reading.things and made[-1].place.offset - turn.opening().offset <= _LONGEST_POINTER:
        # Few bots have examples like 真ん中の（体育館）は何時まで.
        rest = turn.typed.said.turn.text[made[-1].place.offset :]
        readings = [replace(reading, paraphrase=names + rest)]
    yield from readings


def only_points(turn: Situation, insertion: Insertion) -> bool:
    """2つ目でお願いします is as good as a click, where 2つ目の値段は asks something of its own."""
    typed, offset = turn.typed, insertion.place.offset
    rest = (typed.said.words[index] for index in typed.content)
    told = {term_of(word) for word in rest if word.start >= offset} & typed.telling_terms
    return told <= _ONLY_CHOOSING and typed.mood == "statement" and offset - turn.opening().offset <= _LONGEST_POINTER
