"""The ranker's features of how a draft's follow-up bears on the conversation, and of what kind of turn it answers."""

import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from knowledge.generation.builtin.inputs import Context
from knowledge.generation.builtin.likelihoods import Reading
from knowledge.generation.builtin.offers import Offer, Offers
from knowledge.generation.builtin.tokens import CONTENT, NAME, NOUN, Token, halves_of, tokens_of
from knowledge.vectors import Vectors, WordVectors, unit_length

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
    """The texts whose likelihoods `relevance_features` needs."""
    return [*_OPENINGS, *(token.text for offer in offers.values() if (token := _mention(context, offer)))]


def relevance_features(
    context: Context, texts: Sequence[str], offers: Offers, readings: Mapping[str, Reading], vectors: WordVectors
) -> Vectors:
    def centre(tokens: Iterable[Token]) -> Vectors:
        return unit_length(vectors.of(token.keys[0] for token in tokens if token.kind in CONTENT).sum(axis=0))

    def likelihood(text: str) -> float:
        return max(float(readings[text].likelihoods.sum()), _UNLIKELY)

    last, earlier = context.history[-1], [token for turn in context.history[:-1] for token in turn]
    centres = np.array([centre(last), centre(earlier)])
    said, said_before = ({key for token in tokens for key in token.keys} for tokens in (last, earlier))
    nouns = vectors.of(token.keys[0] for token in last if token.kind in (NOUN, NAME))
    about_turn = [*map(likelihood, _OPENINGS), len(nouns), float(centres[0] @ centres[1])]

    def about_sentence(text: str) -> list[float]:
        tokens = [token for token in tokens_of(text) if token.kind in CONTENT]
        keys, own_centre = {token.keys[0] for token in tokens}, centre(tokens)
        return [
            *(centres @ own_centre),
            (nouns @ own_centre).max(initial=0),
            len(keys & said),
            len(keys & said_before - said),
            min(len(keys - said), 3),
            text.endswith("？"),
            bool(text),
            bool(_PLEASANTRY.fullmatch(text)) or text.endswith("んですね。"),
        ]

    def about_offer(offer: Offer) -> list[float]:
        token, vector = _mention(context, offer), vectors.of([offer.said])[0]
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
            *(centres @ vector),
            likelihood(token.text) - _UNLIKELY if token else 0,
            bool(token and token.kind in (NOUN, NAME)),
            bool(token and token.keys[0] != offer.said),
            min(sum(other.kind in (NOUN, NAME) for other in after), 4),
        ]

    halves = list(map(halves_of, texts))
    sentences = {text: about_sentence(text) for text in {half for both in halves for half in both}}
    offered = {text: about_offer(offer) for text, offer in offers.items() if text in sentences}
    rows = [[*about_turn, *offered.get(b, [0] * _OFFER_COLUMNS), *sentences[a], *sentences[b]] for a, b in halves]
    return np.array(rows, dtype=np.float32)


def _mention(context: Context, offer: Offer) -> Token | None:
    return next((token for token in reversed(context.history[-1]) if offer.said in token.keys), None)
