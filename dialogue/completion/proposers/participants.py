"""私 and あなた, which are only written in on request, and on the analyser's word alone."""

from collections.abc import Iterator

from dialogue.analysis.decoding import CASES
from dialogue.completion.placement import PARTICLES, Placer
from dialogue.completion.proposers.proposal import Proposal
from dialogue.completion.result import Insertion, Mark
from dialogue.completion.scene import Scene

_PRONOUNS = {"speaker": "私", "listener": "あなた"}


def participants(scene: Scene, placer: Placer, threshold: float) -> Iterator[Proposal]:
    typed, written = scene.typed, set()
    for predicate in scene.analysis.predicates:
        word = typed.word_at(predicate.start)
        sentence = typed.sentence_of(word)
        for role, argument in predicate.arguments.items():
            pronoun = _PRONOUNS.get(argument.text) if argument.span is None and role in CASES else None
            is_sure = argument.confidence >= threshold and not argument.rivals and sentence in scene.sentences
            if pronoun and is_sure and pronoun not in typed.text and (sentence, pronoun) not in written:
                written.add((sentence, pronoun))
                place = placer(typed.words, word, role, pronoun)
                made = Insertion(place, pronoun, argument, Mark(place.offset, pronoun + PARTICLES[role]))
                yield Proposal((made,), word, role=role)
