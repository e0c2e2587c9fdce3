"""What the analyser's network points at in earlier turns."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from dialogue.analysis.arguments import Argument
from dialogue.completion.proposers.gaps import Gap
from dialogue.completion.scene import Scene, Thing
from dialogue.completion.subjects import is_deictic

_FAINTEST = 0.2
# The corpora give these an argument, but as a user types them they are whole.
_COURTESY = re.compile("[分わ]か(?:りました|った)|了解|承知|かしこまり|ありがと|すみません|どうぞ|オッケー|元気")


class Pointed(NamedTuple):
    gap: Gap
    thing: Thing
    argument: Argument


def pointed_at(scene: Scene) -> Iterator[Pointed]:
    for predicate in scene.analysis.predicates:
        for role, argument in predicate.arguments.items():
            span = argument.span and replace(argument.span, turn=argument.span.turn - scene.skipped)
            if not span or not 0 <= span.turn < scene.now or argument.confidence < _FAINTEST:
                continue
            thing = scene.thing_at(span)
            if thing and is_noun_phrase(thing) and not _COURTESY.match(scene.typed.text, predicate.start):
                yield Pointed(Gap(scene.typed.word_at(predicate.start), role), thing, argument)


def is_same(one: Thing, other: Thing) -> bool:
    """Whether two phrases name one thing, though their edges may differ."""
    overlaps = one.turn == other.turn and one.span.start < other.span.end and other.span.start < one.span.end
    is_name = "name" in (one.mention.sort, other.mention.sort)
    ends_alike = one.key.endswith(other.key) or other.key.endswith(one.key)
    return one.key == other.key or (overlaps and (ends_alike or is_name))


def is_noun_phrase(thing: Thing) -> bool:
    """A verb, a pronoun or a bare もの would add nothing. A title can be anything."""
    mention = thing.mention
    if mention.said.bracket_round(mention.last):
        return True
    words = mention.said.words[mention.first : mention.last + 1]
    if (
        words[-1].pos == "代名詞"
        or "\n" in thing.text
        or is_deictic(mention)
        or words[0].pos in ("代名詞", "連体詞")
        or thing.text.startswith(("とい", "の", "は", "が", "を"))
    ):
        return False
    if len(words) < 3 and mention.sort in ("empty", "person", "amount"):
        return False
    # A name may be tagged as anything, but a clause is no name.
    is_name = (
        len(words) > 1
        and words[0].is_nominal
        and all(word.text not in ("を", "が", "は", "も", "な", "に", "です", "ます") for word in words)
    )
    return words[-1].pos not in ("動詞", "形容詞", "助動詞", "感動詞", "助詞") or is_name
