"""A sentence's wording as hashed features, from which the ranker learns which phrases go with which turns."""

import zlib
from collections.abc import Sequence
from itertools import pairwise

from knowledge.generation.builtin.tokens import CONTENT, KINDS, Token, halves_of, tokens_of

BUCKETS = 1 << 16
_TURN_WORDS = 8

# The buckets of a draft's reaction, and those of its follow-up.
Wording = tuple[list[int], list[int]]


def wordings_of(texts: Sequence[str], turn: Sequence[Token]) -> list[Wording]:
    """`turn` is the one that `texts` answer. Words taken from it count only as their kind."""
    said = {token.keys[0] for token in turn if token.kind in CONTENT}
    ending = "".join(token.text for token in turn[-2:])
    cues = [
        ending[-1:],
        ending.rstrip("。!、")[-2:],
        ending.rstrip("。!、")[-4:],
        *[token.keys[0] for token in turn if token.kind in CONTENT][-_TURN_WORDS:],
    ]

    def buckets(half: int, text: str) -> list[int]:
        if not (tokens := tokens_of(text)):
            return []
        shape = [KINDS[token.kind] if token.keys[0] in said else token.text for token in tokens]
        kinds = [KINDS[token.kind] if token.kind in CONTENT else token.text for token in tokens]
        new = [token.keys[0] for token in tokens if token.kind in CONTENT and token.keys[0] not in said][:3]
        features = {
            "",
            "|".join(shape),
            "/".join(kinds),
            *shape,
            *map(" ".join, pairwise([*shape, ""])),
            *(f"{first.text}+{second.text}" for first, second in pairwise(tokens)),
            *(f"{word}&{cue}" for word in (*new, tokens[-1].text) for cue in cues),
        }
        return sorted(zlib.crc32(f"{half}{feature}".encode(errors="replace")) % BUCKETS for feature in features)

    halves = list(map(halves_of, texts))
    found = {pair: buckets(*pair) for pair in {pair for both in halves for pair in enumerate(both)}}
    return [(found[0, reaction], found[1, follow_up]) for reaction, follow_up in halves]
