"""Whole sentences that may follow a reaction: a selected fact, a topic's remark or question, or a cue's reply.

The network seldom writes a sentence that tells the user anything, so these are offered to the ranker beside its own.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from dialogue.morphology import nfkc, split_words
from knowledge.concepts import key_of
from knowledge.facts import SelectedFact
from knowledge.generation.builtin.cues import Match, matches
from knowledge.generation.builtin.inputs import Context
from knowledge.generation.builtin.statements import statement_of
from knowledge.generation.builtin.tokens import NAME, NOUN, Token, detokenise, halves_of
from knowledge.selection.topic import Topic
from knowledge.vectors import WordVectors

Kind = Literal["own fact", "fact", "remark", "question", "cue"]

_MOST_TOPICS, _MOST_FACTS, _MOST_CUES = 4, 3, 8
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
    match: Match | None = None
    # The reaction that it was written to follow, if any.
    reaction: str = ""


Offers = dict[str, Offer]


@cache
def _lines() -> list[str]:
    return Path(__file__).with_name("topics.tsv").read_text(encoding="utf-8").splitlines()


@cache
def _fields() -> dict[str, str]:
    fields, field = {}, "other"
    for line in _lines():
        words = line.partition("\t")[0].split()
        if line.startswith("@"):
            field = words.pop(0)[1:]
        if field != "other":
            fields.update({key_of(split_words(word)): field for word in words})
    return fields


@cache
def _topics() -> dict[str, tuple[str, str]]:
    rows = (line.split("\t") for line in _lines() if "\t" in line)
    return {key_of(split_words(word)): (remark, question) for words, remark, question in rows for word in words.split()}


class Offerer:
    def __init__(self, vectors: WordVectors) -> None:
        self._vectors, self._keys = vectors, list(_topics())
        self._table = vectors.of(self._keys)

    def offers(self, context: Context) -> Offers:
        """By their text. The builder's own facts are first."""
        history, facts = context.history, context.selected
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
        return offers | dict(_cued(context, said))

    def _neighbours(self, turn: Sequence[Token]) -> Iterator[tuple[str, str, float]]:
        keys = [t.keys[0] for t in reversed(turn) if t.kind in (NOUN, NAME) and _topics().keys().isdisjoint(t.keys)]
        for key, cosines in zip(keys, self._vectors.of(keys) @ self._table.T, strict=True):
            if cosines.max() >= _LEAST_CLOSENESS:
                yield key, self._keys[cosines.argmax()], float(cosines.max())


def _cued(context: Context, said: Sequence[Iterable[str]]) -> Iterator[tuple[str, Offer]]:
    """The talk is in the fields of the latest turn that has any."""
    fields = next(filter(None, ({_fields()[key] for key in keys if key in _fields()} for keys in said)), ())
    talk, seen = nfkc(" ".join(map(detokenise, context.history))), set[str]()
    for match in matches(context.clauses, talk, fields):
        clause, (first, rest) = context.clauses[match.sentence], halves_of(match.reply)
        text, reaction = (rest, first) if rest else (first, "")
        is_amiss = text.endswith("？") and clause.form != "ask" and _SOMEONE_ELSE.search(clause.text)
        if text not in seen and not is_amiss and len(seen) < _MOST_CUES:
            seen.add(text)
            yield text, Offer("cue", clause.head, rivals=len(seen) - 1, match=match, reaction=reaction)


def _stated(facts: Sequence[SelectedFact], said: dict[str, int]) -> Iterator[tuple[str, Offer]]:
    for selected in sorted(facts, key=lambda selected: not selected.own):
        fact = selected.fact
        key = key_of(split_words(fact.head if selected.term == fact.tail else fact.tail))
        if key in said and (text := statement_of(selected)):
            yield text, Offer("own fact" if selected.own else "fact", key)
