"""The built-in generator's own drafts, model-labelled as acceptable or not, and some for saying something."""

import lzma
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from training.corpora.written_replies import WRITTEN, history_of


class JudgedDrafts(NamedTuple):
    history: tuple[str, ...]
    acceptable: dict[str, bool]
    # For the drafts that were judged on both counts. None where a draft was too poor to tell.
    says_something: dict[str, bool | None]


def judged_drafts(
    name: Literal["generator", "ranker", "choices"], chats: Mapping[str, Sequence[str]]
) -> Iterator[JudgedDrafts]:
    """The generator's set shares no turn with the others, since the ranker must see it on turns that it never learnt.

    Each row is a message, or a RealPersonaChat `chat:turn`; a draft; 1 if it is acceptable; and, in some rows, 1 if
    it is more than an echo or a stock reaction.
    """
    with lzma.open(WRITTEN / "judgements" / f"{name}.tsv.xz", "rt", encoding="utf-8") as lines:
        rows = [line.rstrip("\n").split("\t") for line in lines if "\t" in line]
    for asked, group in groupby(rows, key=lambda row: row[0]):
        if history := history_of(asked, chats):
            labels = {draft: rest for _, draft, *rest in group}
            says = {draft: both[1] == "1" if both[1] else None for draft, both in labels.items() if len(both) > 1}
            yield JudgedDrafts(history, {draft: both[0] == "1" for draft, both in labels.items()}, says)
