"""The earlier phrases that the analyser thinks a whole sentence lacks, and how far they bear a proposal out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dialogue.analysis.arguments import Argument
from dialogue.completion.grammar.parse import Sentence
from dialogue.completion.proposers.pointed import is_noun_phrase
from dialogue.completion.result import Insertion
from dialogue.completion.scene import Scene, Thing
from dialogue.completion.subjects import in_full
from dialogue.morphology import fold

_WORTH_PROPOSING = 0.08


def lacked_things(scene: Scene, sentence: Sentence) -> Iterator[Thing]:
    """The likeliest first, each once."""
    lacked, seen = scene.lacked_by(sentence), set()
    for argument in lacked:
        span = argument.span and replace(argument.span, turn=argument.span.turn - scene.skipped)
        if span and span.turn >= 0 and fold(argument.text) not in seen and _share(lacked, argument) >= _WORTH_PROPOSING:
            seen.add(fold(argument.text))
            thing = scene.thing_at(span)
            if thing and is_noun_phrase(thing := in_full(thing) if thing.mention.sort == "empty" else thing):
                yield thing


def support_for(scene: Scene, sentence: Sentence, made: Insertion) -> float:
    """The probability that the sentence lacks what `made` inserts."""
    return _share(scene.lacked_by(sentence), made.argument)


def _share(lacked: Sequence[Argument], phrase: Argument) -> float:
    return sum(found.confidence for found in lacked if _names(phrase, found))


def _names(phrase: Argument, found: Argument) -> bool:
    """Whether a phrase holds the word that was pointed at, or repeats it from elsewhere."""
    ours, theirs = phrase.span, found.span
    if ours and theirs and ours.turn == theirs.turn and ours.start < theirs.end <= ours.end + 1:
        return True
    one, other = fold(phrase.text), fold(found.text)
    return one.endswith(other) or other.endswith(one)
