"""The ranker's features of how a draft's follow-up bears on the conversation, and of what kind of turn it answers."""

import re
from collections.abc import Iterable, Mapping

import numpy as np

from knowledge.generation.builtin.inputs import Context
from knowledge.generation.builtin.likelihoods import Reading
from knowledge.generation.builtin.offers import Offer, Offers
from knowledge.generation.builtin.ranker_features import centre_of
from knowledge.generation.builtin.tokens import CONTENT, NAME, NOUN, Token, halves_of, tokens_of
from knowledge.vectors import Vectors, WordVectors

# How readily the network opens with each of these tells bad news, a question or thanks from the rest.
_OPENINGS = "それは大変 それはつらい それはいい 私はAI すみません ありがとう そうですよね。 そうなんですね。".split()
_UNLIKELY = -12.0
_OFFER_COLUMNS = 14
# The last columns are about the draft's text alone, and tell whether it says something.
TEXT_COLUMNS = 18
_PLEASANTRY = re.compile(
    "(?:なるほど|確かに|本当に|それは)?、?(?:そう|.*(?:いい|お好きなん|おいしそう|楽しそう|楽しみ|大変|すてき|かわいい)で).*"
)


def openings_for(context: Context, offers: Offers) -> list[str]:
    """The texts whose likelihoods `RelevanceFeatures` needs."""
    return [*_OPENINGS, *(token.text for offer in offers.values() if (token := _mention(context, offer)))]


class RelevanceFeatures:
    def __init__(self, context: Context, offers: Offers, readings: Mapping[str, Reading], vectors: WordVectors) -> None:
        self._context, self._readings, self._vectors = context, readings, vectors
        last, earlier = context.history[-1], [token for turn in context.history[:-1] for token in turn]
        self._centres = np.array([self._centre(last), self._centre(earlier)])
        self._said, self._said_before = ({key for token in tokens for key in token.keys} for tokens in (last, earlier))
        self._nouns = vectors.of(token.keys[0] for token in last if token.kind in (NOUN, NAME))
        likeness = float(self._centres[0] @ self._centres[1])
        self._about_turn = [*map(self._likelihood, _OPENINGS), len(self._nouns), likeness]
        self._offers = {text: self._about_offer(offer) for text, offer in offers.items()}
        self._known: dict[str, list[float]] = {}

    def row(self, text: str) -> list[float]:
        halves = halves_of(text)
        first, second = (self._known.get(half) or self._about_sentence(half) for half in halves)
        return [*self._about_turn, *self._offers.get(halves[1], [0] * _OFFER_COLUMNS), *first, *second]

    def _centre(self, tokens: Iterable[Token]) -> Vectors:
        return centre_of([token.keys[0] for token in tokens if token.kind in CONTENT], self._vectors)

    def _likelihood(self, text: str) -> float:
        return max(float(self._readings[text].likelihoods.sum()), _UNLIKELY)

    def _about_sentence(self, text: str) -> list[float]:
        tokens = tokens_of(text)
        keys, centre = {token.keys[0] for token in tokens if token.kind in CONTENT}, self._centre(tokens)
        self._known[text] = [
            *(self._centres @ centre).tolist(),
            max([0, *(self._nouns @ centre).tolist()]),
            len(keys & self._said),
            len(keys & self._said_before - self._said),
            min(len(keys - self._said), 3),
            text.endswith("？"),
            bool(text),
            bool(_PLEASANTRY.fullmatch(text)) or text.endswith("んですね。"),
        ]
        return self._known[text]

    def _about_offer(self, offer: Offer) -> list[float]:
        last, token = self._context.history[-1], _mention(self._context, offer)
        after = last[last.index(token) + 1 :] if token else last
        return [
            offer.kind.endswith("fact"),
            offer.kind == "remark",
            offer.kind == "question",
            offer.back == 0,
            offer.back == 2,
            1 - offer.closeness,
            offer.turns,
            min(offer.rivals, 5),
            *(self._centres @ self._vectors.of([offer.said])[0]).tolist(),
            self._likelihood(token.text) - _UNLIKELY if token else 0,
            bool(token and token.kind in (NOUN, NAME)),
            bool(token and token.keys[0] != offer.said),
            min(sum(other.kind in (NOUN, NAME) for other in after), 4),
        ]


def _mention(context: Context, offer: Offer) -> Token | None:
    return next((token for token in reversed(context.history[-1]) if offer.said in token.keys), None)
