"""The Topic reading: after hotels, 駐車場はなくても大丈夫です means ホテルは、駐車場はなくても大丈夫です."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dialogue.completion.placement import Place
from dialogue.readings.reading import Reading, Topics
from dialogue.readings.situation import Situation
from dialogue.readings.strangers import is_raised
from dialogue.readings.vocabulary import TYPICAL
from dialogue.readings.wording import FILLERS, term_of
from dialogue.turns import Span

# How typical of a label a term must be to be its topic at all, and to be added as a second one.
_FAINT, _MOST = 0.2, 0.8
# Shares of a term's uses, or of the best label's evidence.
_HALF, _OWN = 0.5, 0.6
_SOUGHT = re.compile("を、?お?(?:探|さが)")


class _Option(NamedTuple):
    score: float
    term: str
    label: str


def topic_reading(turn: Situation) -> Reading | None:
    """The earlier noun that, with the turn's own words, best makes up some label."""
    typed, latest = turn.typed, turn.focus.latest
    if turn.starts_afresh or typed.adds_a_request or typed.closes:
        return None
    if any(is_raised(noun, typed) for noun in turn.strangers) and not (turn.goes_on and turn.focus.was_turned_down):
        return None
    topics = {} if _seeks_its_own(turn) else _open_topics(turn)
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
    last = _before_the_deed(turn, label) or turn.opening()
    insertions = (
        turn.insertion(span, latest, last if span is spans[-1] else turn.opening("の"), "topic") for span in spans
    )
    return Reading(turn.completed(*insertions), frozenset({term}), from_vocabulary=True)


def topic_of(turn: Situation) -> Span | None:
    """The words of the latest subject's most typical topic."""
    latest = turn.focus.latest
    keys = turn.vocabulary.keys(latest.label)
    term = max(latest.topics.keys() & keys, key=lambda term: (keys[term], term), default=None)
    return _phrase(turn, *latest.topics[term], latest.label or "") if term else None


def _before_the_deed(turn: Situation, label: str) -> Place | None:
    """予約をお願いします reads best as タクシーの予約をお願いします."""
    for noun in turn.typed.nouns:
        word = turn.typed.said.words[noun.last]
        is_a_deed = (
            word.usage.startswith("サ変") and noun.particle in ("を", "も") and noun.text.lstrip("ごお") == word.text
        )
        if is_a_deed and turn.vocabulary.keys(label).get(term_of(word), 0) >= TYPICAL:
            return Place(noun.start, "", "の")
    return None


def answered_label(turn: Situation) -> str | None:
    """The last request's, if the turn goes on with it."""
    label = turn.focus.request.label
    fits = turn.fitting.get(label or "", 0) >= (_FAINT if turn.focus.was_turned_down else _HALF)
    # Only a response selector can give the answer of a retrieval intent.
    topics = turn.focus.latest.topics
    is_of_the_subject = not topics or any(turn.vocabulary.is_topic_of(term, label) for term in topics)
    return label if label and "/" not in label and turn.goes_on and fits and is_of_the_subject else None


def _seeks_its_own(turn: Situation) -> bool:
    """Whether the turn looks for something that another label is about, as 泊まれる場所を探して does after shops."""
    vocabulary, words = turn.vocabulary, turn.typed.said.words
    sought = (noun for noun in turn.typed.nouns if _SOUGHT.match(turn.typed.said.text, noun.end))
    terms = {
        term_of(w) for noun in sought for w in words[max(noun.core - 1, 0) : noun.last + 1]
    } & turn.typed.topics.keys()
    others = ((term, label) for term in terms for label in vocabulary.users(term) if not turn.is_of_the_subject(label))
    return any(vocabulary.belonging(term, label) >= _HALF for term, label in others)


def _names_another(turn: Situation) -> bool:
    return bool(turn.own_keys or turn.typed.named) and turn.typed.telling_terms <= turn.typed.topics.keys()


def _open_topics(turn: Situation) -> Topics:
    """What was last asked of one subject, such as its fee, carries over only to an answer or to another subject."""
    typed, latest, request = turn.typed, turn.focus.latest, turn.focus.request
    goes_on = request.label in turn.fitting and typed.mood != "question"
    carries = request.turn >= latest.turn - 1 and (_names_another(turn) or goes_on)
    topics = {**latest.topics, **(request.topics if carries else {})}
    return {term: at for term, at in topics.items() if term not in typed.terms}


def _options(turn: Situation, topics: Topics) -> Iterator[_Option]:
    vocabulary, last = turn.vocabulary, turn.focus.latest.label
    # A faint term that other labels use too is a detail, such as a fee. It says what is asked, but is no subject.
    names_another = _names_another(turn)
    for term, (source, index) in topics.items():
        for label in vocabulary.keyed_by(term) & turn.fitting.keys():
            if (typical := vocabulary.keys(label)[term]) < _FAINT or _says_as_much(turn, term, label):
                continue
            if typical >= TYPICAL or names_another or vocabulary.belonging(term, label) >= _OWN:
                yield _Option(turn.fitting[label] + typical, term, label)
        # The user's own word for the topic may be rare in the examples, as 旅館 is beside ホテル.
        word = turn.focus.wording(source).said.words[index]
        is_common_noun = word.subpos != "固有名詞" and word.usage not in ("形状詞可能", "副詞可能")
        is_rare = is_common_noun and term in turn.focus.latest.topics and term not in vocabulary.keys(last)
        is_rare = is_rare and vocabulary.belonging(term, last) >= _HALF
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
    vocabulary = turn.vocabulary
    foreign = (term for term in turn.own_keys if label not in vocabulary.users(term))
    if any(vocabulary.keys(other)[term] >= _MOST for term in foreign for other in vocabulary.keyed_by(term)):
        return True
    best = max(turn.evidence, key=turn.evidence.__getitem__, default=None)
    return turn.favours(best, over=label) >= TYPICAL


def _phrase(turn: Situation, source: int, index: int, label: str) -> Span:
    """As much of a compound as belongs to the label: all of 住民票, but only 振込 of 振込手数料."""
    words = turn.focus.wording(source).said.words
    if words[index].pos == "動詞":
        # 乗り換え is a noun as it stands, where 泊まる needs its ところ.
        return Span(source, words[index].start, words[index + (words[index].inflection != "連用形")].end)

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
