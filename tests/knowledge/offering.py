"""What the shipped generator is offered for a conversation."""

from functools import cache

from knowledge.generation.builtin.files import read_description
from knowledge.generation.builtin.inputs import Context
from knowledge.generation.builtin.offers import Offerer
from knowledge.generation.builtin.tokens import tokenise
from knowledge.vectors import WEIGHTS


@cache
def _shipped():
    _, lexicon = read_description(WEIGHTS)
    return lexicon, Offerer(lexicon.vectors)


def offered(*texts, facts=()):
    lexicon, offerer = _shipped()
    return offerer.offers(Context(list(map(tokenise, texts)), facts, lexicon))
