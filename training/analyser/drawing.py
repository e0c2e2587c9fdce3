"""Encoding each sort of dialogue, varied at random. These run in worker processes."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

from dialogue.analysis.encoding import Vocabulary
from dialogue.turns import Turn
from training.analyser.deletion import with_deletions
from training.analyser.examples import Example, examples_of, unlabelled
from training.analyser.real_labels import renamed
from training.labels import LabelledDialogue
from training.omissions import MarkedDialogue, draw_labelled


def encode_real(
    dialogues: Sequence[LabelledDialogue],
    vocabulary: Vocabulary,
    rng: random.Random,
    *,
    weight: float,
    nouns: Mapping[int, Sequence[str]] | None = None,
) -> list[Example]:
    """With `nouns`, half of the dialogues are made to be about other things."""
    varied = (renamed(each, nouns, rng) if nouns and rng.random() < 0.5 else each for each in dialogues)
    return [example for each in varied for example in examples_of(_recast(each, rng), vocabulary, weight=weight)]


def encode_written(
    dialogues: Sequence[MarkedDialogue], vocabulary: Vocabulary, rng: random.Random, *, weight: float
) -> list[Example]:
    return [
        example for each in draw_labelled(dialogues, rng) for example in examples_of(each, vocabulary, weight=weight)
    ]


def encode_unlabelled(excerpts: Sequence[Sequence[Turn]], vocabulary: Vocabulary, rng: random.Random) -> list[Example]:
    return [example for turns in excerpts if len((example := unlabelled(turns, vocabulary, rng)).queries)]


def encode_deleted(excerpts: Sequence[Sequence[Turn]], vocabulary: Vocabulary, rng: random.Random) -> list[Example]:
    return [example for turns in excerpts for example in examples_of(with_deletions(turns, rng), vocabulary, weight=8)]


def _recast(dialogue: LabelledDialogue, rng: random.Random) -> LabelledDialogue:
    """Where both sides are labelled, either may be the user."""
    if len({dialogue.turns[turn].speaker for turn in dialogue.settled_turns}) < 2 or rng.random() < 0.5:
        return dialogue
    turns = [replace(turn, speaker="bot" if turn.speaker == "user" else "user") for turn in dialogue.turns]
    return replace(dialogue, turns=turns)
