"""Omissions made by deleting a phrase that a speaker repeated, which then must be found again in an earlier turn."""

import random
from collections.abc import Sequence
from dataclasses import replace

from dialogue.completion.grammar.mentions import Mention, mentions_in
from dialogue.completion.grammar.parse import parse
from dialogue.completion.subjects import described_from, is_deictic
from dialogue.turns import Turn
from training.labels import LabelledDialogue, character, mentions_of, omitted

_PARTICLES = ("は", "が", "を", "に", "も", "の", "で", "って")
_TURNS_BACK = 6
_DELETED_SHARE = 0.8


def with_deletions(said: Sequence[Turn], rng: random.Random) -> LabelledDialogue:
    """Only the sentences that lost a phrase are labelled, since people had already left much out of the others."""
    dialogue = LabelledDialogue([])
    for turn in said:
        earlier = "\n".join(other.text for other in dialogue.turns[-_TURNS_BACK:])
        repeated = [found for found in mentions_in(parse(turn)) if _may_go(found) and _core(found) in earlier]
        if not repeated or rng.random() > _DELETED_SHARE:
            dialogue.turns.append(turn)
            continue
        mention = rng.choice(repeated)
        start, following = mention.said.words[described_from(mention)].start, mention.last + 2
        while mention.said.words[following].pos in ("助詞", "補助記号") and following + 1 < len(mention.said.words):
            following += 1
        targets = tuple(character(m.turn, m.end - 1) for m in mentions_of(_core(mention), dialogue.turns))
        dialogue.turns.append(replace(turn, text=turn.text[:start] + turn.text[mention.said.words[following].start :]))
        dialogue.links += omitted(dialogue.turns, character(len(dialogue.turns) - 1, start), targets)
    return dialogue


def _core(mention: Mention) -> str:
    return mention.said.shown[mention.said.words[mention.core].start : mention.end]


def _may_go(mention: Mention) -> bool:
    return (
        mention.is_thing
        and mention.particle in _PARTICLES
        and len(mention.said.after(mention.last)) > 5
        and mention.last + 2 < len(mention.said.words)
        and mention.said.shown.count(_core(mention)) == 1
        and not is_deictic(mention)
    )
