"""The built-in generator's units: whole noun compounds, so that one step copies a name, and runs of particles."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from dialogue.morphology import Word, split_words
from dialogue.safety.claims import sentences_of
from knowledge.concepts import key_of

KINDS = ("function", "noun", "name", "person", "number", "verb", "adjective", "other")
FUNCTION, NOUN, NAME, PERSON, NUMBER, VERB, ADJECTIVE, OTHER = range(len(KINDS))
CONTENT = (NOUN, NAME, VERB, ADJECTIVE)
_KIND_OF_POS = {"助詞": FUNCTION, "助動詞": FUNCTION, "動詞": VERB, "形容詞": ADJECTIVE, "形状詞": ADJECTIVE}
_FULL_WIDTH = str.maketrans("?!~", "？！〜")


class Token(NamedTuple):
    """`keys` name the word vectors of the whole, its first word and its last. `parts` are its words, if several."""

    text: str
    kind: int
    keys: tuple[str, str, str]
    parts: tuple["Token", ...] = ()


def tokenise(text: str) -> list[Token]:
    groups: list[list[Word]] = []
    for word in split_words(text):
        if groups and _joins(groups[-1][-1], word):
            groups[-1].append(word)
        else:
            groups.append([word])
    return [_token(group) for group in groups]


@lru_cache(maxsize=1 << 12)
def tokens_of(text: str) -> list[Token]:
    """For the sentences of drafts, many of which come up turn after turn. The list is shared."""
    return tokenise(text)


@lru_cache(maxsize=512)
def halves_of(draft: str) -> tuple[str, str]:
    """Its first sentence, which is the reaction, and the rest, which is the follow-up."""
    reaction, *rest = sentences_of(draft) or [draft]
    return reaction, "".join(rest)


def term_token(term: str) -> Token:
    """A fact's term, which is always one token."""
    words = split_words(term)
    return _token(words) if words else Token(term, OTHER, ("", "", ""))


def split_unknown(tokens: Iterable[Token], *known: Collection[str]) -> Iterator[Token]:
    for token in tokens:
        yield from (token,) if not token.parts or any(token.text in group for group in known) else token.parts


def detokenise(tokens: Iterable[Token]) -> str:
    return "".join(token.text for token in tokens).translate(_FULL_WIDTH)


def _alone(word: Word) -> Token:
    return _word_token(word.text, *word[3:])


@lru_cache(maxsize=1 << 13)
def _word_token(text: str, *tags: str) -> Token:
    word = Word(text, 0, 0, *tags)
    kind = _kind(word)
    return Token(text, kind, ("", "", "") if kind == FUNCTION else (key_of([word]),) * 3)


def _kind(word: Word) -> int:
    if word.is_symbol:
        return FUNCTION
    if word.subpos == "固有名詞":
        return PERSON if word.usage == "人名" else NAME
    if word.subpos == "数詞":
        return NUMBER
    return NOUN if word.is_nominal else _KIND_OF_POS.get(word.pos, OTHER)


def _joins(left: Word, right: Word) -> bool:
    if left.end != right.start:
        return left.text.isascii() and right.text.isascii() and left.is_nominal and right.is_nominal
    if FUNCTION in (kinds := (_alone(left).kind, _alone(right).kind)):
        return kinds[0] == kinds[1]
    if left.pos == "接頭辞" or (left.is_nominal and right.pos == "接尾辞" and right.is_nominal):
        return right.is_nominal
    # 昨日 and 今度 stand before a noun without belonging to it.
    return (
        left.is_nominal and left.pos != "代名詞" and right.pos == "名詞" and "副詞可能" not in (left.usage, right.usage)
    )


def _token(words: Sequence[Word]) -> Token:
    parts, text = tuple(map(_alone, words)), words[0].text
    if len(parts) == 1:
        return parts[0]
    for before, word in pairwise(words):
        text += " " * (before.end != word.start) + word.text
    kinds = [part.kind for part in parts]
    if set(kinds) == {FUNCTION}:
        kind, keys = FUNCTION, ("", "", "")
    else:
        kind = next((kind for kind in (PERSON, NUMBER, NAME) if kind in kinds), kinds[-1])
        content = [word for word in words if word.pos not in ("接頭辞", "接尾辞")] or words
        keys = key_of(words), key_of(content[:1]), key_of(content[-1:])
    return Token(text, kind, keys, parts)
