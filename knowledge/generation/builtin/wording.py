"""A sentence's wording as hashed features, from which the ranker learns which phrases go with which turns."""

import zlib
from collections.abc import Sequence
from itertools import pairwise

from knowledge.generation.builtin.clauses import clauses_of
from knowledge.generation.builtin.tokens import CONTENT, KINDS, Token, detokenise, halves_of, tokens_of

BUCKETS = 1 << 16
_TURN_WORDS = 8

# The buckets of a draft's reaction, and those of its follow-up.
Wording = tuple[list[int], list[int]]


class TurnWording:
    """For the drafts that answer one turn. Words taken from it count only as their kind."""

    def __init__(self, turn: Sequence[Token]) -> None:
        keys = [token.keys[0] for token in turn if token.kind in CONTENT]
        ending = "".join(token.text for token in turn[-2:])
        self._said = set(keys)
        self._cues = [ending[-1:], ending.rstrip("。!、")[-2:], ending.rstrip("。!、")[-4:], *keys[-_TURN_WORDS:]]
        self._form = clauses_of(detokenise(turn))[0].form
        self._known: dict[tuple[int, str], list[int]] = {(1, ""): []}

    def of(self, draft: str) -> Wording:
        reaction, follow_up = pairs = tuple(enumerate(halves_of(draft)))
        self._known.update({pair: self._buckets(*pair) for pair in pairs if pair not in self._known})
        return self._known[reaction], self._known[follow_up]

    def _buckets(self, half: int, text: str) -> list[int]:
        if not (tokens := tokens_of(text)):
            return []
        said = self._said
        shape = [KINDS[token.kind] if token.keys[0] in said else token.text for token in tokens]
        kinds = [KINDS[token.kind] if token.kind in CONTENT else token.text for token in tokens]
        new = [token.keys[0] for token in tokens if token.kind in CONTENT and token.keys[0] not in said][:3]
        features = {
            "",
            "|".join(shape),
            "/".join(kinds),
            f"{self._form}:{'|'.join(shape)}",
            *[f"{self._form}:{word}" for word in shape[-2:]],
            *shape,
            *map(" ".join, pairwise([*shape, ""])),
            *[f"{first.text}+{second.text}" for first, second in pairwise(tokens)],
            *[f"{word}&{cue}" for word in (*new, tokens[-1].text) for cue in self._cues],
        }
        start = zlib.crc32(str(half).encode())
        return sorted([zlib.crc32(feature.encode(errors="replace"), start) % BUCKETS for feature in features])
