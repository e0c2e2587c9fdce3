"""What a conversation is about, as far as the bot has words for it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from dialogue.completion import guards
from dialogue.completion.grammar.parse import Sentence
from dialogue.phrases import is_demonstrative
from dialogue.readings.bot_turns import brought_up, offers_a_stranger, regrets
from dialogue.readings.names import Named, Thing
from dialogue.readings.reading import Heard, Referent, Subject, Topics
from dialogue.readings.strangers import is_raised, strangers_in
from dialogue.readings.vocabulary import TYPICAL, Vocabulary
from dialogue.readings.wording import Wording
from dialogue.turns import Span, Turn

_TURNS_READ = 24
_PROMPTING = re.compile("(?:教えて|入力して|ご入力|お選び|お知らせ|お聞かせ)(?:くだ|下)さい")
# A term is a label's own when that label has this share of its uses.
_OWN = 0.7


class Focus:
    """`subjects` are the latest first. `request` is the user's last that the bot had a use for."""

    def __init__(self, vocabulary: Vocabulary, heard: Sequence[Heard]) -> None:
        self.vocabulary, self.heard = vocabulary, heard
        self.subjects: list[Subject] = []
        self.request = Subject(0)
        first = max(len(heard) - _TURNS_READ, 0)
        self.start = first + guards.topic_start([each.turn for each in heard[first:]])
        for number in range(self.start, len(heard)):
            if heard[number].turn.speaker == "user":
                self._hear_user(number)
            else:
                self._hear_bot(number)

    @property
    def latest(self) -> Subject:
        return self.subjects[0] if self.subjects else Subject(0)

    @property
    def was_asked(self) -> bool:
        return bool(self._questions)

    @property
    def was_asked_for_details(self) -> bool:
        """ご案内しましょうか only offers something, so what follows it need not be an answer."""
        return any(question.question_word or "ましょうか" not in question.text for question in self._questions)

    @property
    def was_offered(self) -> bool:
        """Whether the last message brought up the things under discussion."""
        return bool(self.latest.things) and self.latest.turn == len(self.heard) - 1

    @cached_property
    def _questions(self) -> list[Sentence]:
        if not self.heard or self.heard[-1].turn.speaker != "bot":
            return []
        sentences = self.wording(len(self.heard) - 1).said.sentences
        return [sentence for sentence in sentences if sentence.is_question or _PROMPTING.search(sentence.text)]

    @property
    def was_turned_down(self) -> bool:
        return bool(self.heard) and self.heard[-1].turn.speaker == "bot" and regrets(self.wording(len(self.heard) - 1))

    @property
    def is_request_latest(self) -> bool:
        """Whether only the bot has spoken since the last request."""
        return all(each.turn.speaker == "bot" for each in self.heard[self.request.turn + 1 :])

    def wording(self, number: int) -> Wording:
        return _wording(self.vocabulary, self.heard[number].turn, self.heard[number].named)

    def text_at(self, span: Span) -> str:
        return self.heard[span.turn].turn.shown[span.start : span.end]

    def _hear_bot(self, number: int) -> None:
        wording = self.wording(number)
        # Asked about a thing that it does not know, a bot may answer about whatever its slot still holds.
        earlier = {r.thing for subject in self.subjects for r in subject.things} if self.latest.is_unknown else set()
        if named := brought_up(wording, self.latest, stale=earlier):
            self._take_up(replace(self.latest, turn=number, things=_referents(number, named), is_unknown=False))
        elif self.latest.things and offers_a_stranger(wording):
            self.subjects.insert(0, replace(self.latest, turn=number, is_unknown=True))

    def _hear_user(self, number: int) -> None:
        heard, wording = self.heard[number], self.wording(number)
        refused = self._refused(number)
        self.subjects = [replace(s, things=tuple(r for r in s.things if r.thing not in refused)) for s in self.subjects]
        latest, is_about_things = self.latest, self.vocabulary.is_about_things(heard.label)
        named = [] if latest.things and wording.gives_roles else filter(wording.is_nameable, wording.named)
        spoken_of = (*heard.inferred, *_referents(number, named)) or self._pointed_at(number)
        things = tuple(r for r in spoken_of if r.thing not in refused)
        said = Subject(number, things, self._topics(number), heard.label)
        if said.topics or things or is_about_things:
            only_names = things and not is_about_things and not wording.telling_terms
            self.request = replace(self.request, turn=number, things=things) if only_names else said
        words = wording.said.words
        strangers = [n for n in strangers_in(wording, self.vocabulary) if not is_demonstrative(words, n.last)]
        if things:
            self._take_up(replace(said, topics={}) if is_about_things or heard.inferred else said)
        elif any(is_raised(noun, wording) for noun in strangers) and not self._names_its_topic(number):
            self.subjects.insert(0, Subject(number, is_unknown=True))
        elif wording.demonstratives and latest.things:
            self.subjects[0] = replace(latest, turn=number)
        elif said.topics and not is_about_things and heard.label == latest.label and self.subjects:
            self.subjects[0] = replace(latest, turn=number, topics={**latest.topics, **said.topics})
        elif not is_about_things and heard.label != latest.label and self._moves_on(said, wording):
            self.subjects.insert(0, said)
        elif said.topics and not self.subjects and not is_about_things:
            self.subjects.append(said)
        elif strangers:
            self.subjects.insert(0, Subject(number, is_unknown=True))

    def _pointed_at(self, number: int) -> tuple[Referent, ...]:
        """What a turn picked stays the subject, even if the bot did not understand what was asked of it."""
        return tuple(
            Referent(span, named.thing)
            for span in self.heard[number].carried
            for named in self.wording(span.turn).named
            if (named.start, named.end) == (span.start, span.end) and self.wording(span.turn).is_nameable(named)
        )

    def _refused(self, number: int) -> set[Thing]:
        """What a turn turns down, by name or not. 動きません is a complaint, and turns down nothing."""
        heard, wording = self.heard[number], self.wording(number)
        if wording.named or heard.inferred:
            shown = wording.said.shown
            return {n.thing for n in wording.named if guards.is_dismissed([heard.turn], shown[n.start : n.end])}
        refuses = wording.mood == "refusal" and guards.is_refusal(heard.turn.text)
        return {referent.thing for referent in self.latest.things} if refuses or wording.asks_for_another else set()

    def _names_its_topic(self, number: int) -> bool:
        """運転免許の手数料 may get the label of a passport's fee, but it has no word of that label's own subject."""
        keys, typed = self.vocabulary.keys(self.heard[number].label), self.wording(number).topics
        return bool(keys) and max((keys.get(term, 0) for term in typed), default=0) >= _OWN * max(keys.values())

    def _moves_on(self, said: Subject, wording: Wording) -> bool:
        """Whether a turn is clearly another request. A word that several labels share does not show that."""
        vocabulary = self.vocabulary
        if (said.topics and not self.latest.topics) or (wording.adds_a_request and vocabulary.keys(said.label)):
            return True
        return any(
            vocabulary.belonging(term, said.label) >= _OWN
            or any(vocabulary.keys(label)[term] >= TYPICAL for label in vocabulary.keyed_by(term))
            for term in said.topics
        )

    def _take_up(self, subject: Subject) -> None:
        """A thing that comes up again keeps the topics that it first came up under."""
        things = {referent.thing for referent in subject.things}
        same = next((s for s in self.subjects if s.topics and any(r.thing in things for r in s.things)), None)
        if same and not subject.topics:
            subject = replace(subject, topics=same.topics, label=same.label)
        self.subjects.insert(0, subject)

    def _topics(self, number: int) -> Topics:
        """The topics of a user's turn: as typed, as read into it, or as the bot's answer has them."""
        heard, vocabulary = self.heard[number], self.vocabulary
        keys = vocabulary.keys(heard.label)
        typed = {term: (number, index) for term, index in self.wording(number).topics.items()}
        found = {}
        if keys and number + 1 < len(self.heard) and self.heard[number + 1].turn.speaker == "bot":
            found = {t: (number + 1, index) for t, index in self.wording(number + 1).topics.items() if t in keys}
        for span in heard.carried:
            source = self.wording(span.turn)
            within = {t: i for t, i in source.topics.items() if span.start <= source.said.words[i].start < span.end}
            found |= {term: (span.turn, index) for term, index in within.items()}
        # Small talk has no key terms, and no topic that the bot could use.
        found = {t: at for t, at in (found | typed).items() if keys and vocabulary.is_topic_of(t, heard.label)}
        return found or {term: at for term, at in typed.items() if vocabulary.keyed_by(term)}


@lru_cache(maxsize=512)
def _wording(vocabulary: Vocabulary, turn: Turn, named: tuple[Named, ...]) -> Wording:
    """An extractor may take a common word for a name, as it may 通帳 where its examples have only 定期預金."""
    return Wording(turn, vocabulary.names, (n for n in named if not vocabulary.is_no_name(n.thing.value)))


def _referents(turn: int, named: Iterable[Named]) -> tuple[Referent, ...]:
    return tuple({each.thing: Referent(Span(turn, each.start, each.end), each.thing) for each in named}.values())
