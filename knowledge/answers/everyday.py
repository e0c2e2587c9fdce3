"""The shipped facts about everyday things, from everyday.txt."""

from collections import defaultdict
from functools import cache

from dialogue.morphology import split_words
from knowledge.answers.lexicon import lines_of
from knowledge.answers.spelling import plain
from knowledge.concepts import key_of
from knowledge.facts import Fact


def everyday_facts(typed: str) -> list[Fact]:
    """Those whose head is `typed`, in any spelling."""
    by_head = _by_head()
    return by_head.get(plain(typed)) or by_head.get(key_of(split_words(typed)), [])


@cache
def _by_head() -> dict[str, list[Fact]]:
    facts: list[Fact] = []
    for start, heads in lines_of("everyday.txt"):
        relation, _, tail = start.partition(" ")
        for head in heads.split():
            one, _, other = head.partition("/")
            facts += [Fact(one, relation, other), Fact(other, relation, one)] if other else [Fact(head, relation, tail)]
    by_head = defaultdict(list)
    for fact in facts:
        for key in {plain(fact.head), key_of(split_words(fact.head))}:
            by_head[key].append(fact)
    return dict(by_head)
