"""JMultiWOZ-TC, whose tool calls name what each turn is about, as distant labels."""

import re
from collections.abc import Iterator
from pathlib import Path

from dialogue.morphology import split_words
from training.corpora.conversations import reported_on
from training.corpora.splits import is_for_judge
from training.corpora.tool_calls import Request, read_requests
from training.labels import LabelledDialogue, Link, Phrase, character, mentions_of, omitted

_NAME_ARGUMENTS = ("name", "departurepoint", "arrivalpoint")
_BOOKING_WORDS = ("予約", "手配", "配車")
_DEMONSTRATIVE = re.compile(r"(?:[そこ](?:ちら|こ|れ)?の(?!予約)お?[一-龥ァ-ヶー]+|[そこ](?:ちら|こ))(?=[をのにで])")


def read_travel_desk(folder: Path) -> Iterator[LabelledDialogue]:
    """Turns that book an unnamed thing point at its name. Turns that search a new kind of thing point at nothing."""
    dialogue, kinds = "", set[str]()
    reported = reported_on("jmultiwoz-tc")
    for request in read_requests(folder):
        if request.dialogue != dialogue:
            dialogue, kinds = request.dialogue, set()
        if len(request.calls) == 1 and not is_for_judge(dialogue) and dialogue not in reported:
            action, _, kind = request.calls[0]["name"].partition("_")
            if action == "Booking" and (booking := _booking(request)):
                yield booking
            elif action == "Search" and kinds and kind not in kinds:
                yield LabelledDialogue(request.turns, checked_turns=frozenset({len(request.turns) - 1}))
        kinds |= {call["name"].partition("_")[2] for call in request.calls}


def _booking(request: Request) -> LabelledDialogue | None:
    arguments, last = request.calls[0]["arguments"], len(request.turns) - 1
    named = {key: mentions_of(str(arguments[key]), request.turns) for key in _NAME_ARGUMENTS if arguments.get(key)}
    booked = named.get("name", [])
    words = split_words(request.turns[last].text)
    # A tool call does not show whether an お願いします lacks the name, since it may be of a date or a number of rooms.
    verbs = [word for word in words if word.text in _BOOKING_WORDS]
    if not booked or not verbs:
        return None
    phrases = [Phrase(character(m.turn, m.end - 1), (m.start,)) for found in named.values() for m in found]
    if booked[-1].turn == last:
        return LabelledDialogue(request.turns, phrases=phrases, checked_turns=frozenset({last}))
    targets = tuple(character(mention.turn, mention.end - 1) for mention in booked)
    if pointed := _DEMONSTRATIVE.search(request.turns[last].text):
        link = Link(character(last, pointed.end() - 1), "COREF", targets)
    else:
        link = Link(character(last, verbs[0].start), "ACC", targets)
    return LabelledDialogue(request.turns, links=[link, *omitted(request.turns, link.source, targets)], phrases=phrases)
