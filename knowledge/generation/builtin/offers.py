"""Whole sentences that may follow a reaction: a fact that was selected, or a remark or question on a topic.

The network seldom writes a sentence that tells the user anything, so these are offered to the ranker beside its own.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from dialogue.morphology import split_words
from knowledge.concepts import key_of
from knowledge.facts import SelectedFact
from knowledge.generation.builtin.statements import statement_of
from knowledge.generation.builtin.tokens import NAME, NOUN, Token, detokenise
from knowledge.selection.topic import Topic
from knowledge.vectors import WordVectors

Kind = Literal["own fact", "fact", "remark", "question"]

_MOST_TOPICS, _MOST_FACTS = 5, 3
# A noun with no topic of its own, such as ホッケ, takes that of its nearest word.
_LEAST_CLOSENESS = 0.68
# A topic's question is about the user, so it does not follow news of someone else.
_SOMEONE_ELSE = re.compile(
    "(?:友達|友人|親友|同僚|上司|先輩|後輩|知り合い|彼氏|彼女|旦那|主人|息子|子供|子ども|両親|[父母兄弟姉妹夫妻娘孫甥姪])(?:さん|ちゃん|たち)?[がは]"
)


class Offer(NamedTuple):
    """`said` is the key of the word that brought it up, `back` turns ago. `closeness` is that word's to the topic."""

    kind: Kind
    said: str
    back: int = 0
    closeness: float = 1.0
    # In how many of the turns the topic came up, and how many other topics were offered.
    turns: int = 1
    rivals: int = 0


Offers = dict[str, Offer]


@cache
def _topics() -> dict[str, tuple[str, str]]:
    lines = Path(__file__).with_name("topics.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if "\t" in line)
    return {key_of(split_words(word)): (remark, question) for words, remark, question in rows for word in words.split()}


class Offerer:
    def __init__(self, vectors: WordVectors) -> None:
        self._vectors, self._keys = vectors, list(_topics())
        self._table = vectors.of(self._keys)

    def offers(self, history: Sequence[Sequence[Token]], facts: Sequence[SelectedFact]) -> Offers:
        """By their text. The builder's own facts are first."""
        said = [Topic.of([detokenise(turn)]).phrases for turn in reversed(history)]
        offers = dict(list(_stated(facts, said[0]))[:_MOST_FACTS])
        mentions: dict[tuple[str, str], list[Offer]] = {}
        for back, keys in enumerate(said):
            # 運動会 is not about 運動, nor 不合格 about 合格.
            known = [key for key in keys if key in _topics() and not any(no + key in keys for no in "不無非未")]
            for key in (key for key in reversed(known) if not any(key != other and key in other for other in known)):
                mentions.setdefault(_topics()[key], []).append(Offer("remark", key, back))
            for key, nearest, closeness in self._neighbours(history[-1]) if back == 0 else ():
                mentions.setdefault(_topics()[nearest], []).append(Offer("remark", key, 0, closeness))
        for (remark, question), found in list(mentions.items())[:_MOST_TOPICS]:
            offer = found[0]._replace(turns=len({each.back for each in found}), rivals=len(mentions) - 1)
            offers.setdefault(remark, offer)
            if not _SOMEONE_ELSE.search(detokenise(history[-1 - offer.back])):
                offers.setdefault(question, offer._replace(kind="question"))
        return offers

    def _neighbours(self, turn: Sequence[Token]) -> Iterator[tuple[str, str, float]]:
        keys = [t.keys[0] for t in reversed(turn) if t.kind in (NOUN, NAME) and _topics().keys().isdisjoint(t.keys)]
        for key, cosines in zip(keys, self._vectors.of(keys) @ self._table.T, strict=True):
            if cosines.max() >= _LEAST_CLOSENESS:
                yield key, self._keys[cosines.argmax()], float(cosines.max())


def _stated(facts: Sequence[SelectedFact], said: dict[str, int]) -> Iterator[tuple[str, Offer]]:
    for selected in sorted(facts, key=lambda selected: not selected.own):
        fact = selected.fact
        key = key_of(split_words(fact.head if selected.term == fact.tail else fact.tail))
        if key in said and (text := statement_of(selected)):
            yield text, Offer("own fact" if selected.own else "fact", key)
