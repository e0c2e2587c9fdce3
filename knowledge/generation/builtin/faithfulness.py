"""How faithfully a reaction repeats the user's words. 靴のひもが切れた must not come back as 靴が切れたんですね."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from knowledge.generation.builtin.tokens import ADJECTIVE, FUNCTION, NAME, NOUN, VERB, Token

_NOUNS, _PREDICATES = (NOUN, NAME), (VERB, ADJECTIVE)
_PARTICLE = re.compile("[がをにとのへ]|で(?![すし])|から")


class Echoes:
    def __init__(self, said: Sequence[Token]) -> None:
        self._particles, self._links = dict(_particles(said)), set(_links(said))
        self._text, self._keys = "".join(token.text for token in said), {token.keys[0] for token in said}
        self._lasts = [[t.keys[0] for t in said if t.kind in kinds][-1:] for kinds in (_NOUNS, _PREDICATES)]

    def of(self, reaction: Sequence[Token]) -> list[float]:
        theirs, text, keys = self._particles, self._text, self._keys
        ours, pairs = list(_particles(reaction)), list(_links(reaction))
        changes = [(theirs[noun], particle) for noun, particle in ours if noun in theirs]
        links = [link in self._links for link in pairs if keys.issuperset(link)]
        used = [token.keys[0] for token in reaction if token.kind != FUNCTION]
        return [
            sum(before == after != "" for before, after in changes),
            sum(before != after and "" not in (before, after) for before, after in changes),
            sum(before == "の" != after for before, after in changes),
            sum(before == "" != after for before, after in changes),
            sum(noun not in theirs and noun in text for noun, _ in ours),
            sum(noun not in text for noun, _ in ours),
            sum(links),
            len(links) - sum(links),
            sum(first in keys and second not in keys for first, second in pairs),
            sum(token.kind == VERB and token.keys[0] not in keys for token in reaction),
            *(sum(key in used for key in last) for last in self._lasts),
            len(keys.intersection(used)),
            len(used) - len(set(used)),
            len(used),
        ]


def _particles(tokens: Sequence[Token]) -> Iterator[tuple[str, str]]:
    """Each noun with its case particle, if it has one."""
    for token, following in zip(tokens, [*(token.text for token in tokens[1:]), ""], strict=False):
        if token.kind in _NOUNS:
            particle = _PARTICLE.match(following)
            yield token.text, particle[0] if particle else ""


def _links(tokens: Sequence[Token]) -> Iterator[tuple[str, str]]:
    return pairwise(token.keys[0] for token in tokens if token.kind != FUNCTION)
