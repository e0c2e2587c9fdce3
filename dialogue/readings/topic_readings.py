"""The Topic reading: after hotels, 駐車場はなくても大丈夫です means ホテルは、駐車場はなくても大丈夫です."""

from collections.abc import Iterator
from typing import NamedTuple

from dialogue.readings.reading import Reading, Topics
from dialogue.readings.situation import Situation
from dialogue.readings.strangers import is_raised
from dialogue.readings.vocabulary import TYPICAL
from dialogue.readings.wording import FILLERS, term_of
from dialogue.turns import Span

# How typical of a label a term must be to be its topic at all, and to be added as a second one.
_FAINT, _MOST = 0.2, 0.8


class _Option(NamedTuple):
    score: float
    term: str
    label: str


def topic_reading(turn: Situation) -> Reading | None:
    """The earlier noun that, with the turn's own words, best makes up some label."""
    typed, latest = turn.typed, turn.focus.latest
    if turn.starts_afresh or typed.adds_a_request or any(is_raised(noun, typed) for noun in turn.strangers):
        return None
    topics = _open_topics(turn)
    options = sorted((each for each in _options(turn, topics) if not _says_otherwise(turn, each.label)), reverse=True)
    if not options:
        return None
    _, term, label = options[0]
    keys, spans = turn.vocabulary.keys(label), [_phrase(turn, *topics[term], label)]
    if label == turn.focus.request.label and not (typed.terms - FILLERS) & keys.keys():
        # A bare answer, such as a date, needs the request as well as its subject: タクシーの予約は、.
        others = (
            _phrase(turn, *topics[o.term], label) for o in options if o.label == label and keys.get(o.term, 0) >= _MOST
        )
        spans += [span for span in others if turn.focus.text_at(span) not in turn.focus.text_at(spans[0])][:1]
    insertions = (
        turn.insertion(span, latest, turn.opening() if span is spans[-1] else turn.opening("の"), "topic")
        for span in spans
    )
    return Reading(turn.completed(*insertions), frozenset({term}), from_vocabulary=True)


def answered_label(turn: Situation) -> str | None:
    """The last request's, if the bot asked something about it, and the turn answers with no key term of its own."""
    label, typed = turn.focus.request.label, turn.typed
    is_answer = turn.focus.was_asked and typed.mood == "statement" and not turn.own_keys and not turn.waiting
    is_recent = all(each.turn.speaker == "bot" for each in turn.focus.heard[turn.focus.request.turn + 1 :])
    # Only a response selector can give the answer of a retrieval intent.
    return (
        label
        if label and "/" not in label and is_answer and is_recent and turn.fitting.get(label, 0) >= _MOST
        else None
    )


def _open_topics(turn: Situation) -> Topics:
    """What was last asked of one subject, such as its fee, carries over only to an answer or to another subject."""
    typed, latest, request = turn.typed, turn.focus.latest, turn.focus.request
    names_another = (turn.own_keys or typed.named) and typed.telling_terms <= typed.topics.keys()
    goes_on = request.label in turn.fitting and typed.mood != "question"
    carries = request.turn >= latest.turn - 1 and (names_another or goes_on)
    topics = {**latest.topics, **(request.topics if carries else {})}
    return {term: at for term, at in topics.items() if term not in typed.terms}


def _options(turn: Situation, topics: Topics) -> Iterator[_Option]:
    vocabulary, last = turn.vocabulary, turn.focus.latest.label
    for term, (source, index) in topics.items():
        for label in vocabulary.keyed_by(term) & turn.fitting.keys():
            if (typical := vocabulary.keys(label)[term]) >= _FAINT and not _says_as_much(turn, term, label):
                yield _Option(turn.fitting[label] + typical, term, label)
        # The user's own word for the topic may be rare in the examples, as 旅館 is beside ホテル.
        word = turn.focus.wording(source).said.words[index]
        is_common_noun = word.subpos != "固有名詞" and word.usage not in ("形状詞可能", "副詞可能")
        is_rare = is_common_noun and term in turn.focus.latest.topics and term not in vocabulary.keys(last)
        if last and is_rare and last in turn.fitting and turn.speaks_for(last) < TYPICAL:
            yield _Option(turn.fitting[last] + _FAINT * (1 + vocabulary.belonging(term, last)), term, last)


def _says_as_much(turn: Situation, term: str, label: str) -> bool:
    """Whether the turn has a word of its own for what `term` would add, or one that narrows things further."""
    keys, keyed_by = turn.vocabulary.keys(label), turn.vocabulary.keyed_by
    return any(
        keys.get(own, 0) >= min(TYPICAL, keys[term]) and keyed_by(own) <= keyed_by(term) for own in turn.typed.terms
    )


def _says_otherwise(turn: Situation, label: str) -> bool:
    """Whether the turn so plainly has another label's words that no reading could win."""
    ((best, _),) = turn.evidence.most_common(1)
    return turn.favours(best, over=label) >= TYPICAL


def _phrase(turn: Situation, source: int, index: int, label: str) -> Span:
    """As much of a compound as belongs to the label: all of 住民票, but only 振込 of 振込手数料."""
    words = turn.focus.wording(source).said.words
    if words[index].pos == "動詞":
        return Span(source, words[index].start, words[index + 1].end)

    def belongs(inner: int, outer: int) -> bool:
        if not 0 <= outer < len(words) or words[min(inner, outer)].end != words[max(inner, outer)].start:
            return False
        word = words[outer]
        is_affix = word.pos == ("接尾辞" if outer > inner else "接頭辞") and word.lemma != "御"
        return is_affix or (word.is_nominal and turn.vocabulary.is_topic_of(term_of(word), label))

    first = last = index
    while belongs(first, first - 1):
        first -= 1
    while belongs(last, last + 1):
        last += 1
    return Span(source, words[first].start, words[last].end)
