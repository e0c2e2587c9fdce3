"""Turns of which it is known what may be inserted, from three sorts of label."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from dialogue.completion.grammar.parse import parse
from dialogue.completion.result import Insertion, Kind
from dialogue.morphology import fold, split_words
from dialogue.turns import Turn
from training.omissions import MarkedDialogue

_KNOWN_SHARE = 0.7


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
        words = [word.text for word in split_words(made.phrase) if word.pos in ("名詞", "形状詞")] or [made.phrase]

        def holds(rewrite: str) -> bool:
            new = [word for word in words if word not in typed] or words
            return sum(len(word) for word in new if word in rewrite) >= _KNOWN_SHARE * sum(map(len, new))

        if holds(own):
            return True
        # A rewrite says a thing once, and need not say it in the sentence that accepts it.
        if not holds("".join(full for _, full in self.sentences)):
            return False
        return made.kind in ("offer", "choice", "answer") or (False if own else None)


def marked_cases(dialogue: MarkedDialogue, *, unlabelled: Sequence[Kind] = ()) -> Iterator[Labelled]:
    """Every user's turn of a filled dialogue that has something before it."""
    turns, marks = dialogue.typed(), list(dialogue.marks())
    for number in (number for number, turn in enumerate(turns) if number and turn.speaker == "user"):
        said, wanted = parse(turns[number]), []
        for mark in (mark for mark in marks if mark.turn == number and said.words):
            sentence = said.sentence_of(said.word_at(mark.offset - (mark.role in ("COREF", "WORDS"))))
            wanted.append(Wanted(said.words[sentence.first].start, said.words[sentence.stop - 1].end, mark.phrase))
        yield Labelled(turns[: number + 1], wanted, unlabelled)
