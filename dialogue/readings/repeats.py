"""Turns that give only another subject, as 掃除機は？ and 1つ目は？ do, and so make the last request again."""

import re
from dataclasses import replace

from dialogue.completion import guards
from dialogue.completion.placement import Place
from dialogue.readings.names import Named
from dialogue.readings.reading import Inferred, Reading, Subject
from dialogue.readings.situation import Situation
from dialogue.readings.unaided_readings import only_points
from dialogue.readings.vocabulary import TYPICAL, Vocabulary
from dialogue.readings.wording import Wording, term_of
from dialogue.turns import Span

_PARALLEL = "(?:の(?:方|ほう|場合|とき|時)|について|で)?(?:は|も|って|だと|ですと|なら|だったら)"
_ENDS_IN_PARALLEL = re.compile(rf"{_PARALLEL}(?=\W*$)")
_AND_NO_MORE = re.compile(rf"{_PARALLEL}(?:どう(?:ですか)?|お願い(?:します)?)?\W*$")
_CORRECTING = re.compile("(?:じゃ|では?)な[くか]|違|ちが|訂正")
_CORRECTING_TERMS = frozenset("無い 違う 間違える 訂正 御免 つく 矢張り 追加 一緒 序で 同様 同じ 同じく 出来る".split())
_REPLACED = re.compile("[^。]{1,15}(?:じゃ|では?)なくて?")
_ADDING = re.compile("も(?!らえ|う)|を?追加")
_LONGEST_REQUEST = 30


def repeated_label(turn: Situation) -> str | None:
    """The last request's, if the turn names a thing and no more, as 掃除機は？ and それじゃなくて掃除機 do."""
    typed, wanted = turn.typed, _wanted(turn.typed)
    if not wanted:
        return None
    # Whatever is being corrected does not matter, however it was spelt.
    since = found.end() if (found := _REPLACED.match(typed.said.text)) else 0
    said = {term_of(w) for w in typed.said.words if w.start >= since and w.pos != "感動詞"} & typed.telling_terms
    if not said <= _CORRECTING_TERMS:
        return None
    is_parallel = re.match(f"{_PARALLEL}|を?追加", typed.after(wanted[-1])) or _CORRECTING.search(
        typed.said.text, 0, wanted[0].start
    )
    kind = wanted[-1].thing.kind
    return _repeatable(turn, kind) if is_parallel or _was_asked_which(turn, kind) else None


def _was_asked_which(turn: Situation, kind: str) -> bool:
    """After オプションを外したい and どのオプションですか, a name alone is the thing to take off."""
    was_given = any(referent.thing.kind == kind for referent in turn.focus.request.things)
    return turn.focus.was_asked and not was_given and turn.typed.mood == "statement"


def _wanted(typed: Wording) -> list[Named]:
    return [n for n in typed.named if not guards.is_dismissed([typed.said.turn], typed.said.shown[n.start : n.end])]


def repeated_for_a_choice(turn: Situation, picked: Reading) -> Reading | None:
    """After 3つ目の手数料は？, 1つ目は？ asks for a fee too."""
    if not picked.things:
        return None
    made, kind = picked.completion.insertions[-1], picked.things[-1].thing.kind
    is_an_answer = not picked.label and only_points(turn, made) and _was_asked_which(turn, kind)
    if not (is_an_answer or _AND_NO_MORE.match(turn.typed.said.text, made.place.offset)):
        return None
    label = _repeatable(turn, kind)
    return replace(picked, label=label, is_repeat=True) if label else None


def _repeatable(turn: Situation, kind: str) -> str | None:
    label, vocabulary = turn.focus.request.label, turn.vocabulary
    # Where each thing has a label of its own, as in an FAQ, only the classifier can find the other thing's.
    is_of_one_thing = "/" in (label or "") or vocabulary.own_things(label)
    is_open = turn.focus.is_request_latest and not (turn.waiting or turn.starts_afresh or is_of_one_thing)
    return label if is_open and vocabulary.needs(label, kind) else None


def addition_reading(turn: Situation) -> Reading | None:
    """While the bot asks 炊飯器のご注文でよろしいですか, 掃除機も means both. Once that is done, it means one.

    Likewise, a correction of one of several things leaves the others as they were.
    """
    typed, focus, latest, wanted = turn.typed, turn.focus, turn.focus.latest, _wanted(turn.typed)
    if not wanted or typed.mood != "statement" or turn.waiting or turn.starts_afresh or not focus.was_asked:
        return None
    asked, kind = focus.wording(len(focus.heard) - 1), wanted[-1].thing.kind
    pending = {named.thing for named in asked.named if asked.sentence_at(named.start).is_question}
    replaces_one = any(named.thing in pending for named in typed.named if named not in wanted)
    held = [r for r in latest.things if r.thing in pending - {n.thing for n in typed.named} and r.thing.kind == kind]
    is_pending = held and focus.is_request_latest and latest.turn == focus.request.turn
    if not is_pending or not (replaces_one or _ADDING.match(typed.after(wanted[-1]))):
        return None
    if not turn.vocabulary.takes_several(focus.heard[latest.turn].label, kind):
        return None
    place = Place(wanted[0].start, "", "と")
    things = tuple(Inferred(turn.insertion(r.span, latest, place, "argument"), r.thing, r.span) for r in held)
    completion = turn.completed(*(each.insertion for each in things))
    return Reading(completion, frozenset(r.thing.term for r in held), things, from_vocabulary=True, adds=True)


def predicate_reading(turn: Situation) -> Reading | None:
    """After 何日かかる？, which left its own subject out, パスポートは？ asks all of that again."""
    typed, focus, vocabulary = turn.typed, turn.focus, turn.vocabulary
    ending = _ENDS_IN_PARALLEL.search(typed.said.text)
    if not ending or not _is_only_a_subject(typed, vocabulary) or turn.starts_afresh:
        return None
    asked = (n for n in reversed(range(focus.start, len(focus.heard))) if focus.heard[n].turn.speaker == "user")
    number = next((n for n in asked if not _is_only_a_subject(focus.wording(n), vocabulary)), None)
    label = None if number is None else focus.heard[number].label
    # Small talk has no key terms, and takes no things.
    if number is None or not (vocabulary.keys(label) or vocabulary.is_about_things(label)):
        return None
    source = focus.wording(number)
    request = source.said.sentences[-1] if source.said.sentences else None
    words = [w for w in source.said.words[request.lead : request.stop] if not w.is_symbol] if request else []
    if (
        not request
        or not words
        or _has_a_subject(source, vocabulary)
        or source.demonstratives
        or source.mood == "refusal"
    ):
        return None
    if (
        not source.telling_terms
        or _ENDS_IN_PARALLEL.search(request.text)
        or words[-1].end - words[0].start > _LONGEST_REQUEST
    ):
        return None
    span = Span(number, words[0].start, words[-1].end)
    insertion = turn.insertion(span, Subject(number), Place(ending.end(), "", ""), "predicate")
    return Reading(turn.completed(insertion), source.terms, from_vocabulary=True)


def _is_a_subject(term: str, vocabulary: Vocabulary) -> bool:
    """One that several labels share, as パスポート is shared by its fee and its renewal."""
    return sum(vocabulary.keys(label)[term] >= TYPICAL for label in vocabulary.keyed_by(term)) > 1


def _has_a_subject(wording: Wording, vocabulary: Vocabulary) -> bool:
    """手数料 is shared too, but is only what is asked of a subject."""
    things = (index for noun in wording.nouns if noun.is_thing for index in range(noun.core, noun.last + 1))
    return bool(wording.named) or any(_is_a_subject(term_of(wording.said.words[i]), vocabulary) for i in things)


def _is_only_a_subject(wording: Wording, vocabulary: Vocabulary) -> bool:
    is_short = len(wording.nouns) + len(wording.named) == 1 and _ENDS_IN_PARALLEL.search(wording.said.text)
    has_no_verb = all(wording.said.words[index].pos not in ("動詞", "形容詞") for index in wording.content)
    return bool(is_short) and has_no_verb and _has_a_subject(wording, vocabulary)
