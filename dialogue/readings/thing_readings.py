"""Readings about the things that the bot knows: the one under discussion, or another in its place."""

import re
from dataclasses import replace

from dialogue.completion.grammar.mentions import is_verbal
from dialogue.completion.placement import PARTICLES, Place, beside, place_by_grammar
from dialogue.completion.result import Kind
from dialogue.readings.reading import Inferred, Reading, Referent, Subject
from dialogue.readings.situation import Situation
from dialogue.readings.wording import term_of
from dialogue.turns import Span

# These mean one of several, which need not be the latest.
_SINGLES_OUT = re.compile(
    r"(?:安|高|大き|小さ|新し|古|近|早|軽)い(?:方|ほう)(?!がいい|が良)|[\d一二三四五][つ番]目|[ただ](?:やつ|ほう(?!が)|の[はを])"
)
_ROLES = {particle: role for role, particle in PARTICLES.items()}


def thing_reading(turn: Situation) -> Reading | None:
    """The thing under discussion, where the turn points at one or could be of a label that needs one."""
    typed, vocabulary = turn.typed, turn.vocabulary
    if turn.starts_afresh or typed.asks_for_another or _SINGLES_OUT.search(typed.said.text):
        return None
    for referent, subject in (_named_by_its_sort(turn) or ({} if turn.strangers else turn.referents)).items():
        thing = referent.thing
        own = [named.thing for named in typed.named if named.thing.kind == thing.kind]
        if own and (thing in own or not typed.gives_roles):
            continue
        labels = [label for label in turn.fitting if not own or vocabulary.takes_several(label, thing.kind)]
        if (turn.points and not own) or any(turn.wants(label, thing.kind) for label in labels):
            insertion = turn.insertion(referent.span, subject, *_place(turn, turn.focus.text_at(referent.span)))
            inferred = Inferred(insertion, thing, referent.span)
            return Reading(turn.completed(insertion), frozenset({thing.term}), (inferred,), from_vocabulary=True)
    return None


def _named_by_its_sort(turn: Situation) -> dict[Referent, Subject]:
    """その店 is the 港町店 that the bot's answer named, though only in passing."""
    typed, number = turn.typed, len(turn.focus.heard) - 1
    sorts = tuple(typed.said.words[index].text for index in typed.demonstratives)
    if not sorts or number < 0 or any(turn.focus.text_at(each.span).endswith(sorts) for each in turn.referents):
        return {}
    source = turn.focus.wording(number)
    alike = {n.thing: Span(number, n.start, n.end) for n in source.named if source.said.shown.endswith(sorts, 0, n.end)}
    return {Referent(span, thing): Subject(number) for thing, span in alike.items() if len(alike) == 1}


def _place(turn: Situation, phrase: str) -> tuple[Place, Kind]:
    """Beside a demonstrative, or with the particle that the bot's examples give a thing before one of these words."""
    words = turn.typed.said.words
    if turn.typed.demonstratives:
        return beside(words[turn.typed.demonstratives[-1]]), "reference"
    for index in turn.typed.content:
        if particle := turn.vocabulary.particles.get(term_of(words[index])):
            particle = "を" if particle == "の" and is_verbal(turn.typed.said, index) else particle
            if index and words[index - 1].text in ("て", "で") and words[index - 1].subpos == "接続助詞":
                break
            place = place_by_grammar(words, index, _ROLES.get(particle, "NOM"), phrase)
            return replace(place, after="は") if particle == "は" and place.after == "が" else place, "argument"
    return turn.opening(), "topic"


def is_under_discussion(turn: Situation, reading: Reading) -> bool:
    """Whether the things that the completer put in unasked are those that the conversation is about.

    A word that the bot does not know may be a part of one, as in 炊飯器のふた, or else is another subject.
    """
    current = {referent.thing for referent in turn.referents}
    owned = {each.insertion.place.offset for each in reading.things if each.insertion.place.after == "の"}
    is_free = all(noun.start in owned for noun in turn.strangers) and not turn.typed.asks_for_another
    return all(is_free and each.thing in current for each in reading.things)
