"""The ranker's features of how a draft's follow-up bears on the conversation, and of what kind of turn it answers."""

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise

import numpy as np

from knowledge.generation.builtin.clauses import FORMS
from knowledge.generation.builtin.cues import Match
from knowledge.generation.builtin.inputs import Context
from knowledge.generation.builtin.likelihoods import Reading
from knowledge.generation.builtin.offers import Offer, Offers
from knowledge.generation.builtin.ranker_features import centre_of
from knowledge.generation.builtin.tokens import CONTENT, NAME, NOUN, Token, detokenise, halves_of, tokens_of
from knowledge.vectors import Vectors, WordVectors

# How readily the network opens with each of these tells bad news, a question or thanks from the rest.
_OPENINGS = "それは大変 それはつらい それはいい 私はAI すみません ありがとう そうですよね。 そうなんですね。".split()
_UNLIKELY = -12.0
_OFFER_COLUMNS = 32
# The last columns are about the draft's text alone, and tell whether it says something.
TEXT_COLUMNS = 18
_LIKING = re.compile("好き|好み|すき|お気に入り|派")
_TROUBLE = re.compile("大変|つら|辛|痛|苦|嫌|困|怖|心配|不安|無理|残念|疲|難し|面倒|ひど|悲し|寂し|いや")
_PLEASANTRY = re.compile(
    "(?:なるほど|確かに|本当に|それは)?、?(?:そう|.*(?:いい|お好きなん|おいしそう|楽しそう|楽しみ|大変|すてき|かわいい)で).*"
)


def openings_for(context: Context, offers: Offers) -> list[str]:
    """The texts whose likelihoods `RelevanceFeatures` needs."""
    mentions = (token.text for offer in offers.values() if (token := _mention(context, offer)))
    return [*_OPENINGS, *mentions, *(offer.reaction for offer in offers.values() if offer.reaction)]


class RelevanceFeatures:
    def __init__(self, context: Context, offers: Offers, readings: Mapping[str, Reading], vectors: WordVectors) -> None:
        self._context, self._readings, self._vectors = context, readings, vectors
        last, earlier = context.history[-1], [token for turn in context.history[:-1] for token in turn]
        self._centres = np.array([self._centre(last), self._centre(earlier)])
        self._said, self._said_before = ({key for token in tokens for key in token.keys} for tokens in (last, earlier))
        self._nouns = vectors.of(token.keys[0] for token in last if token.kind in (NOUN, NAME))
        likeness = float(self._centres[0] @ self._centres[1])
        self._about_turn = [*map(self._likelihood, _OPENINGS), len(self._nouns), likeness, *_about_clauses(context)]
        self._offers = {
            text: [*self._about_offer(offer), *self._about_place(text, offer)] for text, offer in offers.items()
        }
        self._pairs = {(offer.reaction, text) for text, offer in offers.items() if offer.reaction}
        self._texts = detokenise(last), "".join(map(detokenise, context.history[-2:-1]))
        self._known: dict[str, list[float]] = {}
        self._follow_ups: dict[str, list[float]] = {}

    def row(self, text: str) -> list[float]:
        halves = halves_of(text)
        first, second = (self._known.get(half) or self._about_sentence(half) for half in halves)
        offer = self._offers.get(halves[1], [0] * _OFFER_COLUMNS)
        return [*self._about_turn, *offer, halves in self._pairs, *self._about_follow_up(halves[1]), *first, *second]

    def _about_follow_up(self, text: str) -> list[float]:
        """Whether it goes over old ground, and whether it suits the tense and the mood of the turn."""
        if text not in self._follow_ups:
            pairs, asks = set(pairwise(text)), text.endswith("？")
            form, asks_liking = self._context.clauses[0].form, asks and bool(_LIKING.search(text))
            self._follow_ups[text] = [
                *(len(pairs.intersection(pairwise(turn))) / (len(pairs) + 1) for turn in self._texts),
                *(
                    asks_liking and bool(pattern.search(turn))
                    for turn in self._texts
                    for pattern in (_LIKING, _TROUBLE)
                ),
                asks_liking,
                asks and form == "ask",
                asks and form in ("agree", "seems", "echo", "heard", "muse"),
                text.endswith("たか？") and form not in ("did", "used", "once"),
                asks and not text.endswith("たか？") and form in ("did", "used"),
                bool(text) and bool(_TROUBLE.search(text)) != bool(_TROUBLE.search(self._texts[0])),
            ]
        return self._follow_ups[text]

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

    def _about_place(self, text: str, offer: Offer) -> list[float]:
        """How near what brought the offer up is to the point of the turn, and how narrow its cue is."""
        clauses, match, token = self._context.clauses, offer.match, _mention(self._context, offer)
        word = match.text if match else token.text if token else "\n"
        number = match.sentence if match else next((n for n, c in enumerate(clauses) if word in c.text), len(clauses))
        clause = clauses[min(number, len(clauses) - 1)]
        return [
            *_about_match(match),
            bool(offer.reaction),
            number == 0,
            number if number < len(clauses) else 0,
            min(len(clause.text.rpartition(word)[2]), 20),
            min(len(word), 8),
            min(len(clause.text), 40),
            word in clause.thing,
            offer.said == clause.head,
            any(offer.said in token.keys for token in tokens_of(text)),
            clause.form in ("not", "never"),
            clause.form == "ask",
        ]


def _about_match(match: Match | None) -> list[float]:
    if match is None:
        return [0] * 7
    return [1, bool(match.cue.heads), *map(match.cue.needs, "/~@"), len(match.cue.forms) < 6, match.has_slot]


def _about_clauses(context: Context) -> list[float]:
    clauses = context.clauses
    asked_before = any("?" in token.text for turn in context.history[-2:-1] for token in turn[-1:])
    return [
        *(clauses[0].form == form for form in FORMS),
        len(clauses),
        any(clause.form == "ask" for clause in clauses),
        bool(clauses[0].thing),
        asked_before,
    ]


def _mention(context: Context, offer: Offer) -> Token | None:
    tokens = () if offer.match else reversed(context.history[-1])
    return next((token for token in tokens if offer.said in token.keys), None)
