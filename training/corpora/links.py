"""Whole conversations of public corpora, model-labelled by id and offset with what each turn leaves out.

Each row of written/links/CORPUS.tsv is a conversation's id, how many of its turns were read, and its labels.
`7:2-4が5:0-3` says that the word at characters 2 to 4 of turn 7 lacks, as its が, characters 0 to 3 of turn 5. The
relation may also be を, に, で, と, の, = for a demonstrative's referent, or は for a sentence's topic. After `7:?`,
the phrase is true but not needed. `7:!` says that turn 7 was not fully labelled. Any other turn is one to leave alone.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dialogue.turns import Span
from training.corpora.conversations import Talk, read_talks

LINKS = Path(__file__).parent.parent / "written" / "links"
_LABEL = re.compile(r"(\d+):(\??)(\d+)-(\d+)(\D)(\d+):(\d+)-(\d+)")


class Omission(NamedTuple):
    anchor: Span
    relation: str
    phrase: Span
    needed: bool


class LinkedTalk(NamedTuple):
    """`labelled` are the turns of which every omission is listed."""

    id: str
    talk: Talk
    omissions: list[Omission]
    labelled: list[int]


def read_linked(corpus: str, folder: Path) -> Iterator[LinkedTalk]:
    lines = (LINKS / f"{corpus}.tsv").read_text(encoding="utf-8").splitlines()
    rows = [[*line.split("\t"), ""] for line in lines if not line.startswith("#")]
    talks = read_talks(corpus, folder, {row[0] for row in rows})
    for name, count, labels, *_ in (row for row in rows if row[0] in talks):
        talk, doubtful = talks[name][: int(count)], set(map(int, re.findall(r"(\d+):!", labels)))
        omissions = [
            Omission(Span(int(turn), int(start), int(end)), relation, Span(*map(int, phrase)), not optional)
            for turn, optional, start, end, relation, *phrase in _LABEL.findall(labels)
        ]
        # A travel desk's own turns were not labelled.
        labelled = [n for n, (speaker, _) in enumerate(talk) if speaker != "bot" and n not in doubtful]
        yield LinkedTalk(name, talk, omissions, labelled)
