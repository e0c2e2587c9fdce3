"""Choices among the bot's own things, whose names it knows better than grammar does."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from dialogue.completion import guards
from dialogue.completion.grammar.pointers import ONE, POINTER, places_of
from dialogue.completion.placement import Place
from dialogue.readings.focus import Focus
from dialogue.readings.names import Thing
from dialogue.readings.reading import Inferred, Reading, Referent, Subject
from dialogue.readings.situation import Situation
from dialogue.readings.wording import Wording
from dialogue.turns import Span

_MESSAGES_BACK = 8
# In 最初の注文 and 2番出口, the words count something else.
_TAIL = re.compile(
    rf"の?{ONE}|の(?![一-龥ァ-ヶー]+[はをがもにの])|(?=[はをがもでにだ]|とも|くだ|下さ|お願|\W*$)|(?<=両方|[前後]者)"
)
_ASKS_WHICH = ("どちら", "どっち", "どれ", "どの")


def pick_reading(turn: Situation) -> Reading | None:
    """2つ目, 後者 or 両方, of things that the bot named in a row or that came up one by one."""
    typed, focus = turn.typed, turn.focus
    found = POINTER.search(typed.said.text)
    tail = found and _TAIL.match(typed.said.text, found.end())
    if not (found and tail) or turn.starts_afresh or typed.named or not _is_plain(found):
        return None
    is_of_two = found.lastgroup in ("former", "latter", "all")
    rows = (_discussed(focus), *_listed(focus)) if is_of_two else (*_listed(focus), _discussed(focus))
    row = next((row for row in rows if len(row) == 2 or (len(row) > 2 and not is_of_two)), ())
    picked, things = [row[place] for place in places_of(found, len(row))], []
    for referent in picked:
        place = Place(tail.end(), "（" if referent is picked[0] else "と", "）" * (referent is picked[-1]))
        insertion = turn.insertion(referent.span, Subject(focus.latest.turn), place, "choice")
        things.append(Inferred(insertion, referent.thing, referent.span))
    terms = frozenset(each.thing.term for each in things)
    completion = turn.completed(*(each.insertion for each in things))
    return Reading(completion, terms, tuple(things), from_vocabulary=True) if things else None


def _is_plain(found: re.Match[str]) -> bool:
    """前の, 上の, 全部 and a bare number have too many other uses."""
    if found.lastgroup in ("first", "last"):
        return len(found[0]) > 1 and found[0] != "あと"
    return found.lastgroup != "alone" and found[0] not in ("全部", "ぜんぶ", "すべて", "全て", "どれ", "いずれ", "一番")


def _listed(focus: Focus) -> Iterator[Sequence[Referent]]:
    """Each run of several things of one kind in a sentence of the bot's, or on its buttons. The latest is first."""
    for number in reversed(range(max(focus.start, len(focus.heard) - _MESSAGES_BACK), len(focus.heard))):
        if focus.heard[number].turn.speaker == "bot":
            yield from _rows_in(focus.wording(number), number)


def _rows_in(wording: Wording, number: int) -> list[list[Referent]]:
    turn = wording.said.turn
    named = [each for each in wording.named if not guards.is_example(turn, each.start, each.end)]
    runs = groupby(
        named, lambda each: (each.thing.kind, each.start > len(turn.text) or wording.sentence_at(each.start))
    )
    rows = [{n.thing: Referent(Span(number, n.start, n.end), n.thing) for n in run} for _, run in runs]
    return sorted((list(row.values()) for row in rows if len(row) > 1), key=len, reverse=True)


def _discussed(focus: Focus) -> Sequence[Referent]:
    """Things that came up together are still a row after talk of only some of them."""
    since: dict[Thing, Referent] = {}
    for subject in takewhile(lambda each: each.things and not each.is_unknown, focus.subjects):
        things = {referent.thing: referent for referent in subject.things}
        if len(things) > 1:
            since = things if since.keys() <= things.keys() else {}
            break
        since = things | since
    return list(since.values()) if len({thing.kind for thing in since}) == 1 else ()


def outranks(turn: Situation, known: Reading, general: Reading) -> bool:
    """Whether a pick among known things beats the completer's, as it does unless the bot has since set out others."""
    source = general.completion.insertions[0].span
    if source is None or general.label:
        return False
    said = turn.focus.wording(source.turn).said
    if general.things:
        return source.turn == known.things[0].span.turn and not said.turn.options
    is_asked = said.sentence_of(said.word_at(source.start)).is_question
    return not (said.turn.options or is_asked or any(each.question_word in _ASKS_WHICH for each in said.sentences))
