"""What the last few turns are about."""

from collections.abc import Sequence
from dataclasses import dataclass

from dialogue.morphology import fold, split_words
from knowledge.concepts import concept_runs, phrase_keys
from knowledge.retrieval.prototypes import TURN_WEIGHTS

# The end of a long turn is what a reply answers. This also keeps a query far below Lucene's 1,024 terms.
_TURN_CHARACTERS = 200


@dataclass(frozen=True)
class Topic:
    """Concept keys, each weighted by how lately it was said. `phrases` adds longer runs that a graph may name."""

    words: dict[str, int]
    phrases: dict[str, int]
    folded_text: str

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Topic":
        recent = [text[-_TURN_CHARACTERS:] for text in texts[-len(TURN_WEIGHTS) :]]
        words: dict[str, int] = {}
        phrases: dict[str, int] = {}
        for text, weight in zip(reversed(recent), TURN_WEIGHTS, strict=False):
            split = split_words(text)
            for key, run in concept_runs(split).items():
                phrases.setdefault(key, weight)
                if len(run) == 1:
                    words.setdefault(key, weight)
            for key in phrase_keys(split) if weight == TURN_WEIGHTS[0] else ():
                phrases.setdefault(key, weight)
        return cls(words, phrases, fold("|".join(recent)))
