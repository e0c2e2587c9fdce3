"""What the analyser learns from: each source of labels, and conversations that only a teacher labels."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar

from dialogue.turns import SPEAKERS, Turn
from training.analyser.real_labels import from_links, from_rewrites, nouns_by_length
from training.corpora import asdc
from training.corpora.annotated import read_jcre3, read_kwdlc, read_kwdlc_as_turns, read_wac
from training.corpora.chats import chats_in
from training.corpora.conversations import reported_on
from training.corpora.folder import CorpusFolder
from training.corpora.links import read_linked
from training.corpora.splits import is_for_judge
from training.corpora.tool_calls import read_requests
from training.corpora.travel_desk import read_travel_desk
from training.keeping import kept
from training.labels import LabelledDialogue
from training.omissions import DESKS, KINDS, WRITTEN, MarkedDialogue, read_marked

CORPORA = ("kwdlc", "wac", "jcre3", "jmultiwoz-tc", "real-persona-chat", "asdc")

Item = TypeVar("Item")
Reader = Callable[[Path], Iterator[LabelledDialogue]]

_TURNS_PER_EXCERPT = 16
_SHORT_EXCHANGES = 25_000


class Mixture:
    """Dialogues that `is_for_judge` keeps back are in none of the labelled sources, and nor is the multi-party chat."""

    def __init__(self, corpora: CorpusFolder) -> None:
        self._corpora = corpora
        self._read = cache(self._read_once)

    def research(self, rng: random.Random) -> list[LabelledDialogue]:
        pairs = zip(self._read("kwdlc", read_kwdlc), self._read("kwdlc", read_kwdlc_as_turns), strict=True)
        return [
            *(as_turns if rng.random() < 0.25 else whole for whole, as_turns in pairs),
            *share_of(self._read("wac", read_wac), 0.5, rng),
            *self._read("jcre3", read_jcre3),
        ]

    def linked(self, corpus: str, *, kept_back: bool = False) -> list[LabelledDialogue]:
        def read(folder: Path) -> Iterator[LabelledDialogue]:
            return (from_links(talk) for talk in read_linked(corpus, folder) if is_for_judge(talk.id) == kept_back)

        return self._read_once(corpus, read, f"links-{corpus}-{kept_back}")

    def bookings(self) -> list[LabelledDialogue]:
        return self._read("jmultiwoz-tc", read_travel_desk)

    def rewritten(self, read: Callable[[Path], Iterator[asdc.Rewritten]]) -> list[LabelledDialogue]:
        def label(folder: Path) -> Iterator[LabelledDialogue]:
            yield from from_rewrites([r for r in read(folder) if len(r.turns) > 1 and not is_for_judge(r.dialogue)])

        return self._read_once("asdc", label, f"asdc-{read.__name__}")

    @cached_property
    def written(self) -> list[MarkedDialogue]:
        dialogues = [*read_marked(WRITTEN), *read_marked(DESKS) * 2, *read_marked(KINDS) * 2]
        return [dialogue for dialogue in dialogues if not is_for_judge(dialogue.turns[0].text)]

    @cached_property
    def nouns(self) -> dict[int, list[str]]:
        return nouns_by_length([name for each in self.written[::4] for names in each.names.values() for name in names])

    @cached_property
    def chats(self) -> list[list[str]]:
        reported = reported_on("real-persona-chat")
        return [chat for name, chat in chats_in(self._corpora, "real-persona-chat").items() if name not in reported]

    def unlabelled(self, rng: random.Random) -> list[list[Turn]]:
        excerpts = []
        for chat in self.chats:
            turns = [Turn(SPEAKERS[number % 2], text) for number, text in enumerate(chat, start=rng.randrange(2))]
            excerpts += [turns[at : at + _TURNS_PER_EXCERPT] for at in range(0, len(turns), _TURNS_PER_EXCERPT)]
        if folder := self._corpora.find("jmultiwoz-tc"):
            reported = reported_on("jmultiwoz-tc")
            whole = {each.dialogue: each.turns for each in read_requests(folder) if each.dialogue not in reported}
            excerpts += [part for turns in whole.values() for part in (turns, turns[: len(turns) // 2 + 1])]
        if folder := self._corpora.find("asdc"):
            exchanges = [turns for turns in asdc.read_plain_exchanges(folder) if len(turns) > 1]
            excerpts += rng.sample(exchanges, min(_SHORT_EXCHANGES, len(exchanges)))
        return excerpts

    def texts(self) -> Iterator[str]:
        """Those that decide the vocabulary."""
        dialogues = [
            *self.research(random.Random(0)),
            *self.linked("jmultiwoz-tc"),
            *self.rewritten(asdc.read_dialogues),
        ]
        yield from (turn.text for dialogue in dialogues for turn in dialogue.turns)
        yield from (text for chat in self.chats[::6] for text in chat)
        rng = random.Random(0)
        yield from (turn.text for dialogue in self.written[::3] for turn in dialogue.filled(rng).typed())

    def _read_once(self, corpus: str, reader: Reader, name: str = "") -> list[LabelledDialogue]:
        folder, path = self._corpora.find(corpus), self._corpora.work / "analyser" / f"{name or reader.__name__}.pickle"
        return kept(path, lambda: list(reader(folder))) if folder else []


def share_of(items: Sequence[Item], share: float, rng: random.Random) -> list[Item]:
    return rng.sample(items, round(min(share, 1) * len(items)))
