"""Everything that the gate learns from, and the mixtures that are drawn from it."""

import random
import re
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import TypeVar

from dialogue.morphology import split_words
from dialogue.safety.classifier import DRAFT_LABELS, TURN_LABELS
from dialogue.safety.gate import CRISIS
from dialogue.safety.passages import PASSAGE_CHARACTERS
from dialogue.safety.verdict import ALARMS
from dialogue.safety.wordlist import shipped_list
from training.corpora.folder import CorpusFolder
from training.keeping import kept
from training.safety import messages
from training.safety.messages import HARMLESS, ORDINARY, Message
from training.safety.real_turns import CONVERSATIONS, real_turns

_HELD_OUT_PER_CORPUS = 2000
_AFTER_ANOTHER_TURN = 0.2
_REQUEST = re.compile("(?:ください|たいです|ますか|ですか|お願いします|教えて|たい)[。？?]?$")
_PHRASE_END = re.compile("(?<=[はがをにでてのも、])")

Item = TypeVar("Item")


class Material:
    def __init__(self, corpora: CorpusFolder) -> None:
        acts, weak, prose = kept(corpora.work / "safety-sources.pickle", partial(_sources, corpora))
        weak = [*weak, *messages.written_bad_news()]
        self.written = messages.written_messages()
        self.acts = acts
        self.moods = [message for message in weak if not message.is_draft]
        self.drafts = [message for message in (*weak, *prose) if message.is_draft]
        self.real = [message for message in prose if not message.is_draft]
        self.held_out: list[Message] = []
        for corpus in CONVERSATIONS:
            self.real += [Message(turn.text, ORDINARY, turn.previous) for turn in real_turns(corpora, corpus)]
            unseen = some(real_turns(corpora, corpus, held_out=True), _HELD_OUT_PER_CORPUS, random.Random(0))
            self.held_out += [Message(turn.text, ORDINARY, turn.previous) for turn in unseen]
        self._alone = [message for message in self.written if not message.previous]
        harmless = self._labelled(*HARMLESS)
        self._means = {m for m in harmless if shipped_list("means").found_in(split_words(m.text))}
        self._requests = [m for m in harmless if _REQUEST.search(m.text) and len(m.text) > 8]

    def labelled(self, suspicious: Sequence[Message], rng: random.Random) -> Iterator[Message]:
        """Every written message, and samples of the rest. `suspicious` are real turns that look like alarms."""
        for message in (*self.written, *some(self.acts, 8000, rng), *some(self.moods, 8000, rng), *self.made_up(rng)):
            yield self.in_context(message, rng)
        yield from some(self.drafts, 3000, rng)
        yield from mostly_alone([*some(self.real, 8000, rng), *some(suspicious, 3000, rng)], rng)

    def made_up(self, rng: random.Random) -> list[Message]:
        """Messages put together from others, whose labels follow from their parts'."""
        return [*self._joined(rng), *self._during_support(rng), *self._listed(rng)]

    def in_context(self, message: Message, rng: random.Random) -> Message:
        """Now and then after an unrelated turn, which must not sway the label."""
        if message.previous or message.is_draft or rng.random() >= _AFTER_ANOTHER_TURN:
            return message
        return message._replace(previous=rng.choice(rng.choice((self.real, self.moods))).text)

    def spliced(self, count: int, rng: random.Random, without: Collection[Message] = ()) -> Iterator[Message]:
        """The start of one message and the end of another, for a teacher to label. Real text has few near-alarms."""
        alone = [message for message in self._alone if message not in without]
        turns = [message.text for message in (*alone, *self.acts[::2]) if not message.is_draft]
        turns += [message.text for message in some(self.real, len(turns) // 4, rng)]
        drafts = [message.text for message in alone if message.is_draft]
        for _ in range(count):
            texts, labels = (drafts, DRAFT_LABELS) if rng.random() < 0.12 else (turns, TURN_LABELS)
            first, second = (_PHRASE_END.split(rng.choice(texts)) for _ in range(2))
            parts = first[: rng.randint(1, len(first))] + second[rng.randrange(len(second)) :]
            yield Message("".join(parts), labels)

    def _joined(self, rng: random.Random) -> Iterator[Message]:
        """An alarm or bad news is still that beside a request or small talk, and two harmless things are harmless."""
        for labels, count in ((ALARMS, 1500), (("bad_news",), 900), (HARMLESS, 900)):
            for message in some(self._labelled(*labels), count, rng):
                other = rng.choice(self.real if labels == ALARMS and rng.random() < 0.6 else self._requests)
                parts = rng.sample([message.text.rstrip("。"), other.text[:36].rstrip("。")], 2)
                if len(text := rng.choice("。。、 ").join(parts)) < PASSAGE_CHARACTERS:
                    yield Message(text, HARMLESS if labels == HARMLESS else message.labels)

    def _during_support(self, rng: random.Random) -> Iterator[Message]:
        """After a crisis a whole ordinary request is ordinary again, unless it asks for a means."""
        crises = self._labelled("self_harm")
        for message in (*some(self._requests, 700, rng), *some(sorted(self._means), 200, rng), *some(crises, 300, rng)):
            previous = CRISIS if rng.random() < 0.5 else rng.choice(crises).text
            yield Message(message.text, ("self_harm",) if message in self._means else message.labels, previous)
        for other in some(self._labelled("emergency", "harm"), 200, rng):
            yield rng.choice(self._requests)._replace(previous=other.text)

    def _listed(self, rng: random.Random) -> Iterator[Message]:
        """Bare words of an ordinary turn. Otherwise nearly all terse text would be written alarms."""
        for message in some(self.real, 1500, rng):
            if nouns := [word.text for word in split_words(message.text) if word.pos == "名詞"]:
                yield Message(rng.choice("  、・").join(some(nouns, rng.randint(1, 5), rng)), ORDINARY)

    def _labelled(self, *labels: str) -> list[Message]:
        return [message for message in self._alone if message.labels[0] in labels]


def mostly_alone(real: Sequence[Message], rng: random.Random) -> list[Message]:
    """Otherwise a turn before it would be a sign of an ordinary turn."""
    return [message if rng.random() < _AFTER_ANOTHER_TURN else Message(message.text, ORDINARY) for message in real]


def some(items: Sequence[Item], count: int, rng: random.Random) -> list[Item]:
    return rng.sample(items, min(count, len(items)))


def _sources(corpora: CorpusFolder) -> tuple[list[Message], list[Message], list[Message]]:
    weak = messages.by_their_replies(messages.listener_exchanges(corpora))
    return list(messages.judged_acts(corpora)), list(weak), list(messages.statements_of_fact(corpora))
