"""The features by which the built-in generator's drafts are ranked."""

import re
from collections.abc import Sequence

import numpy as np

from knowledge.generation.builtin.faithfulness import echo_features
from knowledge.generation.builtin.inputs import Context
from knowledge.generation.builtin.likelihoods import Reading
from knowledge.generation.builtin.tokens import CONTENT, NAME, NOUN, Token, detokenise
from knowledge.vectors import Vectors, WordVectors, unit_length

_STOP = re.compile("[。?!]")
_PAST = re.compile(r"(?:[^しっ]た|した|った|んだ)(?:んです|の|よ|ね|か|\W)*$")
_PLANNED = re.compile("予定|つもり|明日|あした|来[週月年]|今度|これから|たい|ようと")
_OPEN_QUESTION = re.compile("ど[んのこうれち]|何|いつ|誰")


def reply_features(
    context: Context,
    replies: Sequence[Sequence[Token]],
    given: Sequence[Reading],
    vectors: WordVectors,
    stock: Sequence[str],
) -> Vectors:
    """One row a reply: how likely the network finds it, and how it relates to what was said."""
    history = context.history
    last, last_text = [token for token in history[-1] if token.kind in CONTENT], detokenise(history[-1])
    said = {token.keys[0] for turn in history for token in turn}
    said_vectors = vectors.of(token.keys[0] for token in last)
    centre = unit_length(said_vectors.sum(axis=0))
    was_asked = last_text.endswith("？")
    about_turn = [
        was_asked,
        len(history[-1]),
        len(last),
        len(history) > 1,
        bool(_PAST.search(last_text)),
        bool(_PLANNED.search(last_text)),
    ]

    def about_sentence(tokens: Sequence[Token], likely: Vectors) -> list[float]:
        new = [token for token in tokens if token.kind in CONTENT and token.keys[0] not in said]
        new_nouns = [token.keys[0] for token in new if token.kind in (NOUN, NAME)]
        closeness = (vectors.of(new_nouns) @ said_vectors.T).max(axis=1, initial=0)
        return [
            len(tokens),
            likely.sum(),
            likely.min(initial=0),
            len(new),
            len(new_nouns),
            sum(token.kind in CONTENT for token in tokens) - len(new),
            sum(token.text in context.terms for token in new),
            closeness.min() if len(closeness) else 0.5,
            float(unit_length(vectors.of(token.keys[0] for token in new).sum(axis=0)) @ centre),
            bool(_PAST.search(detokenise(tokens))),
        ]

    features = []
    for reply, reading in zip(replies, given, strict=True):
        text, content = detokenise(reply), [token.keys[0] for token in reply if token.kind in CONTENT]
        likely = reading.likelihoods
        cut, row_cut = _reaction_length(reply), _reaction_length([context.token(row[-1]) for row in reading.rows])
        features.append(
            [
                *about_turn,
                *about_sentence(reply[:cut], likely[:row_cut]),
                *about_sentence(reply[cut:], likely[row_cut:]),
                *echo_features(reply[:cut], history[-1]),
                likely.mean(),
                len(content) - len(set(content)),
                text.endswith("？"),
                bool(_OPEN_QUESTION.search(text)),
                cut < len(reply),
                "AI" in text,
                ("AI" in text) == was_asked,
                *map(text.startswith, stock),
            ]
        )
    return np.array(features, dtype=np.float32)


def _reaction_length(tokens: Sequence[Token]) -> int:
    return next((number for number, token in enumerate(tokens, start=1) if _STOP.search(token.text)), len(tokens))
