"""The built-in generator's own drafts, model-labelled as acceptable or not."""

import lzma
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from training.corpora.written_replies import WRITTEN, history_of


class JudgedDrafts(NamedTuple):
    history: tuple[str, ...]
    acceptable: dict[str, bool]


def judged_drafts(name: Literal["generator", "ranker"], chats: Mapping[str, Sequence[str]]) -> Iterator[JudgedDrafts]:
    """The two sets share no turn, since the ranker must see the generator as it is on turns that it has not learnt.

    Each row is a message, or a RealPersonaChat `chat:turn`; a draft; and 1 if it is acceptable.
    """
    with lzma.open(WRITTEN / "judgements" / f"{name}.tsv.xz", "rt", encoding="utf-8") as lines:
        rows = [line.rstrip("\n").split("\t") for line in lines if "\t" in line]
    for asked, group in groupby(rows, key=lambda row: row[0]):
        if history := history_of(asked, chats):
            yield JudgedDrafts(history, {draft: label == "1" for _, draft, label in group})
