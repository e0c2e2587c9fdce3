"""The model-written exchanges in which the second speaker is a good listener."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from knowledge.sources.dialogue_files import read_dialogues
from knowledge.sources.listing import Sources

WRITTEN = Path(__file__).parent.parent / "written"
# Replies open with a stock reaction, and reflections with the user's own words.
REPLIES, REFLECTIONS = WRITTEN / "replies", WRITTEN / "reflections"
_TO_CORPUS = "real-persona-chat"
_IN_CORPUS = re.compile(r"(\d+):(\d+)")

# The turns so far, then the reply.
Exchange = tuple[str, ...]


def exchanges_in(texts: Sequence[str]) -> Iterator[Exchange]:
    """Every second turn as a reply, counting back from the last."""
    return (tuple(texts[:end]) for end in range(len(texts), 1, -2))


def starter_exchanges() -> list[Exchange]:
    dialogues = (dialogue for file in Sources.named().dialogues for dialogue in read_dialogues(file))
    return [exchange for dialogue in dialogues for exchange in exchanges_in(dialogue.texts)]


def free_exchanges(folder: Path = REPLIES) -> list[Exchange]:
    rows = (row for path in sorted(folder.glob("*.tsv")) if not path.match(f"{_TO_CORPUS}*") for row in rows_of(path))
    return [exchange for row in rows for exchange in exchanges_in(row)]


def exchanges_with_corpus(chats: Mapping[str, Sequence[str]], folder: Path = REPLIES) -> list[Exchange]:
    """Replies to RealPersonaChat's turns. The files hold only `chat:turn`, since the corpus is not ours to copy."""
    rows = (row for path in sorted(folder.glob(f"{_TO_CORPUS}*.tsv")) for row in rows_of(path))
    return [(*history, reply) for place, reply in rows if (history := history_of(place, chats))]


def history_of(asked: str, chats: Mapping[str, Sequence[str]]) -> tuple[str, ...]:
    """A message alone, or the turn at `chat:turn` after the two before it. Empty if that chat was left out."""
    if place := _IN_CORPUS.fullmatch(asked):
        return tuple(chats.get(place[1], [])[max(int(place[2]) - 2, 0) : int(place[2]) + 1])
    return (asked,)


def rows_of(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines() if "\t" in line]
