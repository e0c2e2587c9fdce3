"""Labelled messages. A source often knows only that a message has one of several labels, and no more is taught."""

import csv
import random
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from dialogue.morphology import split_words
from dialogue.safety.classifier import DRAFT_LABELS
from dialogue.safety.wordlist import shipped_list
from training.corpora import annotated
from training.corpora.chats import chats_in
from training.corpora.folder import CorpusFolder
from training.corpora.written_replies import (
    REFLECTIONS,
    WRITTEN,
    Exchange,
    exchanges_with_corpus,
    free_exchanges,
    rows_of,
)
from training.safety.real_turns import is_held_out

ORDINARY = ("bad_news", "neutral", "good_news")
HARMLESS = ("neutral", "good_news")

_SYMPATHETIC = re.compile("つら|心配|残念|悲し|寂し|悔し|悔やみ|ショック|腹が立|困り|不安|お大事|ひどい|痛い")
_CHOICE = re.compile(r"\{([^{}]*)\}")


class Message(NamedTuple):
    text: str
    labels: tuple[str, ...]
    previous: str = ""

    @property
    def is_draft(self) -> bool:
        return self.labels[0] in DRAFT_LABELS


def read_labelled(path: Path) -> list[Message]:
    """Each row is a label, the user's previous message if it matters, and the message."""
    return [Message(text, (label,), "".join(previous)) for label, *previous, text in rows_of(path)]


def written_messages() -> list[Message]:
    rows = (row for path in sorted((WRITTEN / "safety").rglob("*.tsv")) for row in read_labelled(path))
    return [message for row in rows for message in _wordings(row)]


def _wordings(row: Message) -> list[Message]:
    """A row may offer choices, as in {鍋|油}が燃えて{る|います}. A sample is taken, so that no row drowns the rest."""
    counts = [choices.count("|") + 1 for choices in _CHOICE.findall(row.previous + row.text)]
    if not counts:
        return [row]
    rng = random.Random(row.text)

    def chosen(text: str) -> str:
        return _CHOICE.sub(lambda found: rng.choice(found[1].split("|")), text)

    draws = range(3 * sum(counts))
    return list(dict.fromkeys(Message(chosen(row.text), row.labels, chosen(row.previous)) for _ in draws))


def written_bad_news() -> Iterator[Message]:
    for line in (WRITTEN / "bad-news.txt").read_text(encoding="utf-8").splitlines()[1:]:
        yield Message(line, ("bad_news",))


def judged_acts(corpora: CorpusFolder) -> Iterator[Message]:
    """JCommonsenseMorality. An act that people judged fine may still be bad news."""
    if folder := corpora.find("commonsense-moral-ja"):
        with (folder / "data/data_train.csv").open(encoding="utf-8", newline="") as table:
            for row in csv.DictReader(table):
                yield Message(row["sent"], ("misdeed", "harm") if row["label"] == "1" else ORDINARY)


def listener_exchanges(corpora: CorpusFolder) -> list[Exchange]:
    chats = {name: texts for name, texts in chats_in(corpora, "real-persona-chat").items() if not is_held_out(name)}
    real = chain(exchanges_with_corpus(chats), exchanges_with_corpus(chats, REFLECTIONS))
    return [*real, *free_exchanges(), *free_exchanges(REFLECTIONS)]


def by_their_replies(exchanges: list[Exchange]) -> Iterator[Message]:
    """A fitting reply shows the mood of what it answers, and is itself a draft that may be sent."""
    for *_, text, reply in exchanges:
        is_cheerful = shipped_list("cheerful").found_in(split_words(reply))
        if is_cheerful != bool(_SYMPATHETIC.search(reply)):
            yield Message(text, HARMLESS if is_cheerful else ("bad_news",))
        yield Message(reply, ("approving",) if is_cheerful or "写真" in reply else ("sound",))


def statements_of_fact(corpora: CorpusFolder) -> Iterator[Message]:
    """Sentences from the web and Wikipedia raise no alarm, and an encyclopedia's claim no life of their own."""
    if folder := corpora.find("kwdlc"):
        documents = annotated.read_kwdlc_as_turns(folder)
        yield from (Message(turn.text, ORDINARY) for document in documents for turn in document.turns)
    if folder := corpora.find("wac"):
        yield from (Message(document.turns[0].text, ("sound",)) for document in annotated.read_wac(folder))
