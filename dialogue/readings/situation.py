"""A typed turn, set against what the conversation is about and what the bot knows."""

import re
from collections.abc import Iterator
from functools import cached_property

from dialogue.analysis.arguments import Argument
from dialogue.completion import guards
from dialogue.completion.grammar.parse import Sentence
from dialogue.completion.placement import Place
from dialogue.completion.result import Completion, Insertion, Kind, Mark
from dialogue.readings.focus import Focus
from dialogue.readings.reading import Referent, Subject, Waiting
from dialogue.readings.strangers import strangers_in
from dialogue.readings.vocabulary import TYPICAL
from dialogue.readings.wording import FILLERS, Wording
from dialogue.turns import Span

# A label fits a turn when it has this share of the evidence that the best label has. Less will do for one that shares
# the present topic, and still less for going on with the same request.
_FITS, _RELATED, _GOES_ON = 0.6, 0.4, 0.2
# A subject of the last turn has the first confidence, and loses the second with each message since.
_SURE, _FADING = 0.95, 0.02
# So few words say little about which label they are a part of.
_FEW_TERMS = 2
_ALWAYS = 0.8
_ENQUIRING = frozenset("教える 知る 伺う 聞く".split())
_EARLIER = re.compile("(?:さっき|先ほど|先程|さきほど)の")
_LEAVE = re.compile(r"(?:どうぞ)?(?:よろしく|宜しく)(?:お?(?:願|ねが)い)?[ぁ-ん致]{0,6}\W*")
_REQUESTING = re.compile("をお願い(?:し[たま]|でき|いた)")


class Situation:
    def __init__(self, focus: Focus, typed: Wording, waiting: Waiting | None = None) -> None:
        self.focus, self.typed, self.waiting, self.vocabulary = focus, typed, waiting, focus.vocabulary
        self.evidence = self.vocabulary.evidence(typed.terms)
        self.own_keys = {term for term in typed.topics if self.vocabulary.keyed_by(term)}
        self.strangers = list(strangers_in(typed, self.vocabulary))
        self.goes_back = bool(_EARLIER.search(typed.said.text))
        self.starts_afresh = guards.breaks_topic(typed.said.text)

    @cached_property
    def fitting(self) -> dict[str, float]:
        """The labels that the turn's own words could be a part of, each with its share of the best evidence."""
        vocabulary, latest = self.vocabulary, self.focus.latest
        related = (b for t in latest.topics for b in vocabulary.keyed_by(t) if vocabulary.keys(b)[t] >= TYPICAL)
        least = dict.fromkeys(related, _RELATED if len(self.typed.telling_terms) > _FEW_TERMS else _GOES_ON)
        least |= {label: _RELATED for label in self.evidence if self.points and self.has_a_thing_for(label)}
        least |= {label: _GOES_ON for label in (self.focus.request.label, latest.label) if label}
        best = max(self.evidence.values(), default=0)
        going_on = {self.focus.request.label or "": _GOES_ON} if self.goes_on else {}
        return going_on | {
            label: score / best
            for label, score in self.evidence.items()
            if score >= least.get(label, _FITS) * best
            and (self.typed.mood != "refusal" or vocabulary.suits(label, "refusal"))
        }

    @cached_property
    def goes_on(self) -> bool:
        """Whether it answers the bot's question about the last request, or tries again after being turned down."""
        focus, typed, vocabulary = self.focus, self.typed, self.vocabulary
        label = focus.request.label
        if not label or not focus.is_request_latest or focus.was_offered or self.waiting:
            return False
        if self.starts_afresh or typed.adds_a_request or typed.closes or typed.mood == "refusal":
            return False
        others = self.own_keys - vocabulary.keys(label).keys()
        if any(vocabulary.keys(other)[term] >= TYPICAL for term in others for other in vocabulary.keyed_by(term)):
            return False
        answers = focus.was_asked_for_details and typed.mood == "statement"
        return (answers or focus.was_turned_down) and not typed.terms & _ENQUIRING

    @cached_property
    def only_takes_leave(self) -> bool:
        """Unless the bot has just asked or offered something, よろしくお願いします asks for nothing."""
        is_open = self.focus.was_asked or self.focus.was_offered
        return not is_open and all(_LEAVE.fullmatch(sentence.text) for sentence in self.sentences)

    @property
    def says_business(self) -> bool:
        return any(map(self.vocabulary.is_familiar, self.typed.telling_terms))

    def suits(self, label: str | None) -> bool:
        """A question is no mere question if it goes with a request, or puts a refused request another way."""
        mood = self.typed.mood
        retries = self.goes_on and self.focus.was_turned_down and label == self.focus.request.label
        is_request = mood == "question" and (retries or _REQUESTING.search(self.typed.said.text))
        return bool(is_request) or self.vocabulary.suits(label, mood)

    def speaks_for(self, label: str | None, *, against: str | None = None) -> float:
        """How typical of `label` the turn's best key term is, among those that are no keys of the other label."""
        keys, shared = self.vocabulary.keys(label), self.vocabulary.keys(against)
        return max((keys.get(term, 0) for term in self.typed.terms - FILLERS if term not in shared), default=0)

    def favours(self, label: str | None, *, over: str | None) -> float:
        return self.speaks_for(label, against=over) - self.speaks_for(over, against=label)

    @cached_property
    def sentences(self) -> list[Sentence]:
        """Those that say more than yes or thanks."""
        return [s for s in self.typed.said.sentences if not guards.is_bare(s.text)] or self.typed.said.sentences

    def is_in_last_sentence(self, offset: int) -> bool:
        """In そちらにします。あと、タクシーも探して, the request is no longer about そちら."""
        return offset >= self.typed.said.words[self.sentences[-1].first].start

    @cached_property
    def points(self) -> bool:
        return any(self.is_in_last_sentence(self.typed.said.words[index].start) for index in self.typed.demonstratives)

    @cached_property
    def referents(self) -> dict[Referent, Subject]:
        """The latest thing of each kind, unless the turn goes back to the topic of an earlier one."""
        return dict(self._referents())

    def _referents(self) -> Iterator[tuple[Referent, Subject]]:
        latest = self.focus.latest
        keys = self.own_keys | (set() if latest.things else latest.topics.keys())

        def shared(subject: Subject) -> float:
            typical = (
                self.vocabulary.keys(subject.label) if subject.things and (subject.topics or self.goes_back) else {}
            )
            return max((typical.get(key, 0) for key in keys), default=0)

        recalled = max(self.focus.subjects, key=shared, default=latest)
        seen: set[str] = set()
        for subject in [recalled] * (shared(recalled) >= TYPICAL) + self.focus.subjects:
            if not subject.things or subject.is_unknown:
                return
            kinds = [referent.thing.kind for referent in subject.things]
            for referent, kind in zip(subject.things, kinds, strict=True):
                if kinds.count(kind) == 1 and kind not in seen:
                    yield referent, subject
            seen.update(kinds)

    def wants(self, label: str | None, kind: str) -> bool:
        """Where only the bot's answer shows the need, as a form's does, the same request again is for a new thing."""
        is_again = label == self.focus.request.label and not self.goes_on and "/" not in (label or "")
        return self.vocabulary.is_said_of(label, kind) or (self.vocabulary.needs(label, kind) and not is_again)

    def is_of_the_subject(self, label: str | None) -> bool:
        return any(self.vocabulary.keys(label).get(term, 0) >= TYPICAL for term in self.focus.latest.topics)

    def lacks_the_subject_of(self, label: str | None) -> bool:
        """Whether nobody has spoken of what nearly all of a label's examples name, as an FAQ's on SIM cards do."""
        subject = {term for term, typical in self.vocabulary.keys(label).items() if typical >= _ALWAYS}
        return bool(subject) and subject.isdisjoint({*self.typed.terms, *self.focus.latest.topics})

    def has_a_thing_for(self, label: str | None) -> bool:
        return any(self.vocabulary.needs(label, referent.thing.kind) for referent in self.referents)

    def opening(self, after: str = "は、") -> Place:
        """Where a topic goes: after any はい、では."""
        words = self.typed.said.words
        return Place(words[min(self.sentences[0].lead, len(words) - 1)].start, "", after)

    def insertion(self, span: Span, subject: Subject, place: Place, kind: Kind) -> Insertion:
        phrase = self.focus.text_at(span)
        confidence = _SURE - _FADING * (len(self.focus.heard) - 1 - subject.turn)
        mark = Mark(
            place.offset, f"={phrase}" if place.before else "+" * (not place.after) + phrase + place.after.rstrip("、")
        )
        return Insertion(place, phrase, Argument(phrase, span, confidence), mark, kind)

    def completed(self, *insertions: Insertion) -> Completion:
        return Completion(self.typed.said.turn.text, (), insertions)
