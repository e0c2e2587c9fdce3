"""Turns of which it is known what may be inserted, from three sorts of label."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from dialogue.completion.grammar.parse import parse
from dialogue.completion.result import Insertion, Kind
from dialogue.morphology import fold
from dialogue.turns import Turn
from training.corpora.asdc import says_most_of
from training.omissions import MarkedDialogue


class Case(Protocol):
    @property
    def turns(self) -> Sequence[Turn]: ...

    def verdict(self, made: Insertion) -> bool | None:
        """Whether an insertion is right, or None if the label does not say that it is either wanted or wrong."""


class Wanted(NamedTuple):
    """A phrase that belongs between two offsets of the turn. One that is not `needed` is true, but adds little."""

    start: int
    end: int
    phrase: str
    needed: bool = True

    def is_met_by(self, made: Insertion) -> bool:
        """The phrase whole, with or without its honorific and the words that describe it."""
        wanted, given = _bare(self.phrase), _bare(made.phrase)
        is_name = given.startswith(wanted) and (len(given) <= len(wanted) + 2 or given[len(wanted)] == "(")
        return self.start <= made.place.offset <= self.end and (given.endswith(wanted) or is_name)


def wanted_at(turn: Turn, offset: int, phrase: str, *, needed: bool = True) -> Wanted:
    """A phrase that belongs somewhere in the sentence at `offset`."""
    said = parse(turn)
    sentence = said.sentence_of(said.word_at(offset))
    return Wanted(said.words[sentence.first].start, said.words[sentence.stop - 1].end, phrase, needed)


def _bare(phrase: str) -> str:
    return re.sub("^[のは]?[おご]?|[『』「」]", "", fold(phrase))


@dataclass(frozen=True)
class Labelled:
    """Whatever is not `wanted` is wrong, unless its kind was `unlabelled`."""

    turns: Sequence[Turn]
    wanted: Sequence[Wanted]
    unlabelled: Sequence[Kind] = ()

    def verdict(self, made: Insertion) -> bool | None:
        if met := [wanted for wanted in self.wanted if wanted.is_met_by(made)]:
            return any(wanted.needed for wanted in met) or None
        return None if made.kind in self.unlabelled else False


@dataclass(frozen=True)
class Paraphrased:
    """An insertion is right if a person's rewrite of its sentence holds most of its words."""

    turns: Sequence[Turn]
    sentences: Sequence[tuple[str, str]]

    def verdict(self, made: Insertion) -> bool | None:
        typed, offset = self.turns[-1].text, made.place.offset
        own = "".join(
            full
            for text, full in self.sentences
            if 0 <= (at := typed.find(text)) <= offset <= at + len(text) - (not made.place.before)
        )
        if says_most_of(own, made.phrase, besides=typed):
            return True
        # A rewrite says a thing once, and need not say it in the sentence that accepts it.
        if not says_most_of("".join(full for _, full in self.sentences), made.phrase, besides=typed):
            return False
        return made.kind in ("offer", "choice", "answer") or (False if own else None)


def marked_cases(dialogue: MarkedDialogue, *, unlabelled: Sequence[Kind] = ()) -> Iterator[Labelled]:
    """Every user's turn of a filled dialogue that has something before it."""
    turns, marks = dialogue.typed(), list(dialogue.marks())
    for number in (number for number, turn in enumerate(turns) if number and turn.speaker == "user"):
        own = (mark for mark in marks if mark.turn == number and parse(turns[number]).words)
        wanted = [wanted_at(turns[number], m.offset - (m.role in ("COREF", "WORDS")), m.phrase) for m in own]
        yield Labelled(turns[: number + 1], wanted, unlabelled)
