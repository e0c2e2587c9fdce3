"""A history and its facts as the arrays that the generator's network reads, in training and in use."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from dialogue.analysis.encoding import Indices
from knowledge.facts import RELATIONS, SelectedFact
from knowledge.generation.builtin.clauses import Clause, clauses_of
from knowledge.generation.builtin.tokens import (
    FUNCTION,
    Token,
    detokenise,
    halves_of,
    split_unknown,
    term_token,
    tokens_of,
)
from knowledge.vectors import WordVectors

SPECIAL_TOKENS = ("<pad>", "<unknown>", "<end>")
PAD, UNKNOWN, END = range(len(SPECIAL_TOKENS))

# Where a token can come from: the four ways of the gate.
VOCABULARY, QUERY, PROTOTYPE_FACTS, ENTITY_FACTS = WAYS = range(4)

# How many tokens are read from the last turn, from the bot's turn before it, and from the turn before that.
TURN_TOKENS = (40, 16, 14)
MAX_REPLY_TOKENS = 26
MAX_FACTS = 20
MAX_EXTRAS = sum(TURN_TOKENS) + MAX_FACTS
RELATION_COUNT = 2 * (len(RELATIONS) + 1)

_RELATION_NUMBERS = {name: number for number, name in enumerate(RELATIONS, start=1)}
_term_token = lru_cache(maxsize=1 << 14)(term_token)

# Vocabulary number, two word-vector rows and kind.
Features = tuple[int, int, int, int]
# A token's features and then its number, for each token of a reply.
ReplyRows = list[tuple[int, ...]]


class Lexicon:
    """The tokens that the generator can write without copying them."""

    def __init__(self, tokens: Sequence[Token], vectors: WordVectors) -> None:
        self.tokens = [*(Token(text, FUNCTION, ("", "", "")) for text in SPECIAL_TOKENS), *tokens]
        self.numbers = {token.text: number for number, token in enumerate(tokens, start=len(SPECIAL_TOKENS))}
        self.vectors = vectors

    def features(self, token: Token) -> Features:
        number = self.numbers.get(token.text, UNKNOWN)
        if token.kind == FUNCTION:
            return number, 0, 0, FUNCTION
        whole, first, last = map(self.vectors.row_of, token.keys)
        return number, whole or last or first, first or whole or last, token.kind

    def feature_table(self) -> Indices:
        specials = [(number, 0, 0, FUNCTION) for number in range(len(SPECIAL_TOKENS))]
        return np.array([*specials, *map(self.features, self.tokens[len(SPECIAL_TOKENS) :])])


class Context:
    """One reply's inputs. A copyable token outside the lexicon is numbered after it, in `extras`."""

    def __init__(self, history: Sequence[Sequence[Token]], facts: Sequence[SelectedFact], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.history = history
        self.selected = facts
        self.terms = {selected.term for selected in facts}
        self.number_count = len(lexicon.tokens) + MAX_EXTRAS
        self.extras: list[Token] = []
        self.extra_numbers: dict[str, int] = {}
        self._sentences: dict[str, ReplyRows] = {}
        # Columns: features, turns back (which tells the speaker), position from the end, number.
        self.query = [(END, 0, 0, FUNCTION, 0, 0, PAD)]
        for back, (turn, limit) in enumerate(zip(reversed(history), TURN_TOKENS, strict=False)):
            tokens = [part for token in turn for part in self._readable(token)][-limit:]
            for position, token in enumerate(reversed(tokens), start=1):
                self.query.append((*lexicon.features(token), back, position, self._number(token)))
        # Columns: the term's features, the other end's, relation, rank, way, number.
        self.facts = [self._fact_row(selected, rank) for rank, selected in enumerate(facts[:MAX_FACTS])]

    @cached_property
    def clauses(self) -> list[Clause]:
        """Those of the last turn, latest first."""
        return clauses_of(detokenise(self.history[-1]))

    def token(self, number: int) -> Token:
        tokens = self._lexicon.tokens
        return tokens[number] if number < len(tokens) else self.extras[number - len(tokens)]

    def features(self, number: int) -> Features:
        return self._lexicon.features(self.token(number))

    def reply_rows(self, reply: Sequence[Token]) -> ReplyRows:
        """The last row ends the reply."""
        tokens = list(split_unknown(reply, self._lexicon.numbers, self.extra_numbers))[: MAX_REPLY_TOKENS - 1]
        numbers = (self._lexicon.numbers.get(t.text) or self.extra_numbers.get(t.text, UNKNOWN) for t in tokens)
        rows = [(*self._lexicon.features(token), number) for token, number in zip(tokens, numbers, strict=True)]
        return [*rows, (END, 0, 0, FUNCTION, END)]

    def sentence_rows(self, text: str) -> ReplyRows:
        """With no end, since a reaction cut from a longer draft was never meant to end there."""
        if text not in self._sentences:
            self._sentences[text] = self.reply_rows(tokens_of(text))[:-1]
        return self._sentences[text]

    def draft_rows(self, draft: str) -> ReplyRows:
        return [row for half in halves_of(draft) for row in self.sentence_rows(half)][: MAX_REPLY_TOKENS - 1]

    def _readable(self, token: Token) -> Sequence[Token]:
        return list(split_unknown([token], self._lexicon.numbers)) if token.kind == FUNCTION else [token]

    def _number(self, token: Token) -> int:
        if token.text in self._lexicon.numbers:
            return self._lexicon.numbers[token.text]
        if token.text not in self.extra_numbers:
            self.extra_numbers[token.text] = len(self._lexicon.tokens) + len(self.extras)
            self.extras.append(token)
        return self.extra_numbers[token.text]

    def _fact_row(self, selected: SelectedFact, rank: int) -> tuple[int, ...]:
        fact = selected.fact
        backwards = selected.term != fact.tail
        term, origin = _term_token(selected.term), _term_token(fact.tail if backwards else fact.head)
        relation = 2 * _RELATION_NUMBERS.get(fact.relation, 0) + backwards
        way = PROTOTYPE_FACTS if selected.source == "prototype" else ENTITY_FACTS
        return *self._lexicon.features(term), *self._lexicon.features(origin), relation, rank, way, self._number(term)


def stacked(contexts: Sequence[Context]) -> tuple[Indices, Indices]:
    """The queries and the facts of a batch."""
    return pad([context.query for context in contexts], 7), pad([context.facts for context in contexts], 12)


def pad(tables: Sequence[Sequence[tuple[int, ...]]], width: int, *, multiple: int = 4) -> Indices:
    # Few distinct shapes mean few compiled kernels.
    length = -(-max(1, *map(len, tables)) // multiple) * multiple
    return np.array([[*table, *[(PAD,) * width] * (length - len(table))] for table in tables], dtype=np.int64)
