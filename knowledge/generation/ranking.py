"""The features by which the built-in generator's drafts are ranked."""

from collections.abc import Sequence

import numpy as np

from knowledge.generation.following import Reading
from knowledge.generation.inputs import Context
from knowledge.generation.tokens import ADJECTIVE, FUNCTION, NAME, NOUN, VERB, Token, detokenise
from knowledge.vectors import Vectors, WordVectors, unit_length

_CONTENT = (NOUN, NAME, VERB, ADJECTIVE)


def reply_features(
    context: Context,
    replies: Sequence[Sequence[Token]],
    given: Sequence[Reading],
    anyway: Sequence[Reading],
    vectors: WordVectors,
) -> Vectors:
    """One row a reply: how likely it is with and without its input, and how it relates to what was said."""
    history = context.history
    last = [token for token in history[-1] if token.kind in _CONTENT]
    said = {token.keys[0] for turn in history for token in turn}
    said_vectors = vectors.of(token.keys[0] for token in last)
    copyable = {row[-1] for row in context.query}
    was_asked = bool(history[-1]) and "?" in history[-1][-1].text
    features = []
    for reply, reading, blind in zip(replies, given, anyway, strict=True):
        length, text, likely, usual = len(reading.rows), detokenise(reply), reading.likelihoods, blind.likelihoods
        content = [token for token in reply if token.kind in _CONTENT]
        new = [token for token in content if token.keys[0] not in said]
        new_nouns = [token for token in new if token.kind in (NOUN, NAME)]
        closeness = (vectors.of(t.keys[0] for t in new_nouns) @ said_vectors.T).max(axis=1, initial=0)
        centres = (unit_length(vectors.of(t.keys[0] for t in part).sum(axis=0)) for part in (new, last))
        fresh = np.array([row[3] == FUNCTION or row[-1] not in copyable for row in reading.rows])
        half = length // 2
        features.append(
            [
                likely.sum(),
                likely.mean(),
                likely.min(),
                likely[:half].sum(),
                likely[half:].mean(),
                usual[fresh].sum() / max(fresh.sum(), 1),
                (likely - usual)[fresh].sum(),
                (likely - usual).min(),
                length,
                len(content) - len(new),
                len(new_nouns),
                len(content) - len({token.keys[0] for token in content}),
                sum(token.text in context.terms for token in new),
                sum(token.kind not in (*_CONTENT, FUNCTION) for token in reply),
                closeness.min() if len(closeness) else 0.5,
                np.dot(*centres),
                text.endswith("？"),
                text.count("。") + text.count("？"),
                "AI" in text,
                ("AI" in text) == was_asked,
                was_asked,
                len(history[-1]),
                len(history) > 1,
            ]
        )
    return np.array(features, dtype=np.float32)
