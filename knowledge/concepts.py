"""Concept keys, under which a term meets its mentions whatever their width, case, kana or inflection."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from dialogue.morphology import Word, fold

_LONGEST_COMPOUND = 4
_LONGEST_PHRASE = 8
_CONTENT_POS = ("名詞", "動詞", "形容詞", "形状詞")
_COMPOUND_POS = (*_CONTENT_POS, "接頭辞", "接尾辞")
_LIGHT_WORDS = frozenset(
    "為る 居る 有る 成る 無い 良い 言う 思う 出来る 来る 遣る 仕舞う 呉れる 下さる 頂く 致す 御座る 貰う "
    "事 物 方 所 時 為 訳 奴 積もり 感じ そう 様 みたい".split()
)

# The same few thousand short terms come up at every turn.
fold_term = lru_cache(maxsize=1 << 15)(fold)


class Mention(NamedTuple):
    spelling: str
    is_noun: bool
    is_compound: bool


def concepts_in(words: Sequence[Word]) -> dict[str, Mention]:
    """The key of every word and compound that could be a term, in order, with its spelling in dictionary form."""
    return {key: _mention(run) for key, run in concept_runs(words).items()}


def concept_runs(words: Sequence[Word]) -> dict[str, Sequence[Word]]:
    """The same keys, each with the words that first spell it."""
    found: dict[str, Sequence[Word]] = {}
    for first, word in enumerate(words):
        if word.pos not in _COMPOUND_POS or word.pos == "接尾辞":
            continue
        if is_content(word):
            found.setdefault(_word_key(word), (word,))
        for last in range(first + 1, min(first + _LONGEST_COMPOUND, len(words))):
            if words[last].pos not in _COMPOUND_POS or words[last].start != words[last - 1].end:
                break
            if words[last].pos != "接頭辞" and words[last].lemma not in _LIGHT_WORDS:
                found.setdefault(key_of(compound := words[first : last + 1]), compound)
    return found


def phrase_keys(words: Sequence[Word]) -> list[str]:
    """The keys of longer runs with any words inside, for terms such as 本を読む and a builder's product names."""
    edges = [index for index, word in enumerate(words) if word.pos not in ("助詞", "助動詞") and not word.is_symbol]
    keys = list(map(_word_key, words))
    return [
        "".join(keys[first : last + 1])
        for number, first in enumerate(edges, start=1)
        for last in edges[number : number + _LONGEST_PHRASE]
        if last - first < _LONGEST_PHRASE
    ]


def is_content(word: Word) -> bool:
    return (
        word.pos in _CONTENT_POS
        and word.subpos not in ("数詞", "助動詞語幹")
        and word.lemma not in _LIGHT_WORDS
        and not word.is_symbol
    )


def key_of(words: Sequence[Word]) -> str:
    """The key of the term that `words` spell."""
    if len(words) == 2 and words[0].usage.startswith("サ変") and words[1].lemma == "為る":
        words = words[:1]
    return "".join(map(_word_key, words))


def _mention(run: Sequence[Word]) -> Mention:
    spelling = fold_term("".join(part.text for part in run[:-1]) + run[-1].base)
    return Mention(spelling, run[-1].is_nominal, is_compound=len(run) > 1)


def _word_key(word: Word) -> str:
    # A name's lemma is only its reading, which unrelated names share.
    return fold_term(word.text if word.subpos == "固有名詞" else word.lemma)
