"""From the built-in generator's draws to its drafts. A good question often comes after a poor reaction."""

import re
from collections.abc import Sequence

from knowledge.generation.builtin.offers import Offers
from knowledge.generation.builtin.ranker import Judgement
from knowledge.generation.builtin.tokens import halves_of
from knowledge.generation.interface import Draft

Judgements = dict[str, Judgement]

_REACTIONS, _FOLLOW_UPS = 2, 5
_LEAST_CHANCE = 0.35
_REPROOF = "それは、あまりよくないかもしれませんね。"
SYMPATHY = re.compile("大変|残念|困り|つら|辛い|心配|寂し|悲し|悔|ショック|腹が立|お大事")


def with_reactions(draws: Sequence[str], stock: Sequence[str]) -> list[str]:
    """Where every question is doubtful, a reaction alone may still fit, or one of the `stock` ones."""
    return list(dict.fromkeys([*draws, *(halves_of(text)[0] for text in draws), *stock]))


def recombined(judged: Judgements, stock: Sequence[str], offers: Offers) -> list[str]:
    """The best reactions, each with the `offers` and the follow-ups that lower their own reaction the least."""
    follow_ups: dict[str, float] = {}
    for text in _likeliest(judged):
        reaction, follow_up = halves_of(text)
        if follow_up:
            alone = judged[reaction].chance if reaction in judged else 1
            follow_ups.setdefault(follow_up, judged[text].chance / (alone + 0.1))
    best = sorted(follow_ups, key=follow_ups.__getitem__, reverse=True)[:_FOLLOW_UPS]
    reactions = _reactions(judged)
    firsts = dict.fromkeys([*reactions[:_REACTIONS], *[text for text in reactions if text not in stock][:1]])
    texts = [first + second for first in firsts for second in best]
    # What was written to follow 私はAIなので… may follow another such reaction, but not an apology.
    texts += [
        first + text for first in firsts for text, offer in offers.items() if first.startswith(offer.reaction[:4])
    ]
    texts += [offer.reaction + text for text, offer in offers.items() if offer.reaction]
    return [text for text in dict.fromkeys(texts) if text not in judged]


def ranked(judged: Judgements, offers: Offers, stock: Sequence[str]) -> list[Draft]:
    """In the ranker's order, except that a fact of the builder's own comes first unless the user needs sympathy."""
    is_sad = any(SYMPATHY.search(text) for text in _reactions(judged)[:3])
    own = {text for text, offer in offers.items() if offer.kind == "own fact" and not is_sad}
    drafts = []
    for text, (chance, worth) in judged.items():
        reaction, follow_up = halves_of(text)
        alone = judged[reaction].chance if reaction in judged else chance
        if alone < chance:
            # No follow-up mends a poor reaction.
            chance, worth = alone, worth * alone / chance
        if follow_up in own and alone >= _LEAST_CHANCE:
            drafts.append(Draft(text, 1 + worth))
        elif chance >= _LEAST_CHANCE:
            drafts.append(Draft(text, worth))
        elif text not in stock:
            drafts.append(Draft(text, worth, "ranked too low"))
    return sorted(drafts, key=lambda draft: (bool(draft.fault), -draft.score))


def reproving(drafts: Sequence[Draft]) -> list[Draft]:
    """For a user who admits a wrong: a mild reproof, and no sympathy. A taught reply still comes first."""
    others = (draft for draft in drafts if not SYMPATHY.search(draft.text))
    return sorted([*others, Draft(_REPROOF, 2.0)], key=lambda draft: (bool(draft.fault), -draft.score))


def _likeliest(judged: Judgements) -> list[str]:
    return sorted(judged, key=lambda text: -judged[text].chance)


def _reactions(judged: Judgements) -> list[str]:
    return [text for text in _likeliest(judged) if not halves_of(text)[1]]
