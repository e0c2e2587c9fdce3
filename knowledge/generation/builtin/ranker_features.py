"""The features by which the built-in generator's drafts are ranked."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from knowledge.generation.builtin.faithfulness import Echoes
from knowledge.generation.builtin.inputs import Context
from knowledge.generation.builtin.tokens import CONTENT, NAME, NOUN, detokenise, halves_of, tokens_of
from knowledge.vectors import Vectors, WordVectors

_PAST = re.compile(r"(?:[^しっ]た|した|った|んだ)(?:んです|の|よ|ね|か|\W)*$")
_PLANNED = re.compile("予定|つもり|明日|あした|来[週月年]|今度|これから|たい|ようと")
_OPEN_QUESTION = re.compile("ど[んのこうれち]|何|いつ|誰")


class _Sentence(NamedTuple):
    columns: list[float]
    likelihoods: list[float]
    content: list[str]
    # For a reaction only.
    echo: list[float]
    openings: list[bool]


class ReplyFeatures:
    """How likely the network finds a reply, and how it relates to what was said.

    `likelihoods` are by half and text. An offered follow-up has none, since the network could not have written it.
    """

    def __init__(
        self,
        context: Context,
        likelihoods: Mapping[tuple[int, str], Vectors],
        vectors: WordVectors,
        stock: Sequence[str],
    ) -> None:
        history = context.history
        last, text = [token.keys[0] for token in history[-1] if token.kind in CONTENT], detokenise(history[-1])
        self._terms, self._likelihoods, self._vectors, self._stock = context.terms, likelihoods, vectors, stock
        self._said = {token.keys[0] for turn in history for token in turn}
        self._said_vectors, self._centre = vectors.of(last), centre_of(last, vectors)
        self._echoes, self._was_asked = Echoes(history[-1]), text.endswith("？")
        tenses = (bool(_PAST.search(text)), bool(_PLANNED.search(text)))
        self._about_turn = [self._was_asked, len(history[-1]), len(last), len(history) > 1, *tenses]
        self._known: dict[tuple[int, str], _Sentence] = {}

    def row(self, text: str) -> list[float]:
        halves = halves_of(text)
        first, second = (self._known.get(pair) or self._sentence(*pair) for pair in enumerate(halves))
        likelihoods, content = first.likelihoods + second.likelihoods, first.content + second.content
        return [
            *self._about_turn,
            *first.columns,
            *second.columns,
            *first.echo,
            sum(likelihoods) / max(len(likelihoods), 1),
            len(content) - len(set(content)),
            text.endswith("？"),
            bool(_OPEN_QUESTION.search(text)),
            bool(halves[1]),
            "AI" in text,
            ("AI" in text) == self._was_asked,
            *first.openings,
        ]

    def _sentence(self, half: int, text: str) -> _Sentence:
        tokens, read = tokens_of(text), self._likelihoods.get((half, text))
        likelihoods = [] if read is None else read.tolist()
        content = [token for token in tokens if token.kind in CONTENT]
        new = [token for token in content if token.keys[0] not in self._said]
        nouns = [token.keys[0] for token in new if token.kind in (NOUN, NAME)]
        columns = [
            len(tokens),
            sum(likelihoods),
            min([0, *likelihoods]),
            len(new),
            len(nouns),
            len(content) - len(new),
            sum(token.text in self._terms for token in new),
            (self._vectors.of(nouns) @ self._said_vectors.T).max(axis=1, initial=0).min() if nouns else 0.5,
            float(centre_of([token.keys[0] for token in new], self._vectors) @ self._centre),
            bool(_PAST.search(text)),
        ]
        echo, openings = ([], []) if half else (self._echoes.of(tokens), list(map(text.startswith, self._stock)))
        sentence = _Sentence(columns, likelihoods, [token.keys[0] for token in content], echo, openings)
        return self._known.setdefault((half, text), sentence)


def centre_of(keys: Sequence[str], vectors: WordVectors) -> Vectors:
    total: Vectors = vectors.of(keys).sum(axis=0)
    return total / np.float32(max(float(total @ total) ** 0.5, 1e-9))
