"""From the built-in generator's draws to its drafts. A good question often comes after a poor reaction."""

import re
from collections.abc import Sequence
from functools import lru_cache

from dialogue.safety.claims import sentences_of
from knowledge.generation.builtin.inputs import Context
from knowledge.generation.builtin.tokens import Token, detokenise, tokenise
from knowledge.generation.interface import Draft

# Each text's chance of being acceptable, from the ranker.
Chances = dict[str, float]

_REACTIONS, _FOLLOW_UPS = 2, 5
# A stock reaction alone is the surest draft. Among those that are likely enough, one that says more is worth some risk.
_LEAST_CHANCE = 0.35
_OWN_WORDS_BONUS = 0.14
_FOLLOW_UP_BONUS = 0.09
_FACT_BONUS = 0.1
# Two bare reactions in a row leave the user to do all the talking.
_STALLED_FOLLOW_UP_BONUS = 0.4
_BARE_REACTION = re.compile("[^。！？]+ね。")


@lru_cache(maxsize=256)
def tokens_of(text: str) -> list[Token]:
    return tokenise(text)


def with_reactions(draws: Sequence[str], stock: Sequence[str]) -> list[str]:
    """Where every question is doubtful, a reaction alone may still fit, or one of the `stock` ones."""
    return list(dict.fromkeys([*draws, *(sentence for text in draws for sentence in sentences_of(text)[:1]), *stock]))


def recombined(chances: Chances, stock: Sequence[str]) -> list[str]:
    """The best reactions, each with the follow-ups that lower their own reaction's chance the least."""
    reactions, follow_ups = [], dict[str, float]()
    for text in sorted(chances, key=chances.__getitem__, reverse=True):
        reaction, *rest = sentences_of(text) or [text]
        if rest:
            follow_ups.setdefault("".join(rest), chances[text] / (chances.get(reaction, 1) + 0.1))
        else:
            reactions.append(text)
    own = [text for text in reactions if text not in stock]
    best = sorted(follow_ups, key=follow_ups.__getitem__, reverse=True)[:_FOLLOW_UPS]
    texts = (first + second for first in dict.fromkeys([*reactions[:_REACTIONS], *own[:1]]) for second in best)
    return [text for text in texts if text not in chances]


def ranked(chances: Chances, context: Context, stock: Sequence[str]) -> list[Draft]:
    has_stalled = any(_BARE_REACTION.fullmatch(detokenise(turn)) for turn in context.history[-2:-1])
    follow_up_bonus, drafts = _STALLED_FOLLOW_UP_BONUS if has_stalled else _FOLLOW_UP_BONUS, []
    for text, chance in chances.items():
        if chance >= _LEAST_CHANCE:
            bonus = (
                _OWN_WORDS_BONUS * (text not in stock)
                + follow_up_bonus * (len(sentences_of(text)) > 1)
                + _FACT_BONUS * any(token.text in context.terms for token in tokens_of(text))
            )
            drafts.append(Draft(text, chance + bonus))
        elif text not in stock:
            drafts.append(Draft(text, chance, "ranked too low"))
    return sorted(drafts, key=lambda draft: -draft.score)
