"""The edges of phrases, as far as parts of speech show them."""

import re
from collections.abc import Sequence

from dialogue.morphology import Word

_PRONOUNS = frozenset("其れ 此れ 彼れ 其処 此処 彼処 其方 此方 彼方".split())
_DETERMINERS = frozenset("其の 此の 彼の".split())
_BRACKETED = re.compile(r"『[^『』]{1,60}』|「[^「」]{1,60}」|【[^【】]{1,60}】|[(（][^()（）]{1,60}[)）]")


def compound_start(words: Sequence[Word], last: int) -> int:
    """The first word of the compound that ends at `last`, its prefixes included."""
    first = last
    while first > 0 and words[first - 1].end == words[first].start and _leans_on(words[first - 1], words[first]):
        first -= 1
    return first


def is_demonstrative(words: Sequence[Word], last: int) -> bool:
    """Whether the phrase that ends at `last` is like それ, そのお店 or そちらのホテル."""
    if words[last].pos == "代名詞":
        return words[last].lemma in _PRONOUNS
    before = [word.lemma for word in words[max(compound_start(words, last) - 2, 0) : compound_start(words, last)]]
    determined = bool(before) and (before[-1] in _DETERMINERS or (before[-1] == "の" and before[0] in _PRONOUNS))
    return words[last].is_nominal and determined


def whole_brackets(text: str, start: int, end: int) -> tuple[int, int]:
    """A phrase never holds half a pair of brackets, or part of a 『title』."""
    for pair in _BRACKETED.finditer(text):
        opens, closes = pair.span()
        if opens < start and end < closes:
            if pair[0].startswith("『"):
                return opens + 1, closes - 1
        elif start < closes and opens < end:
            start, end = min(start, opens), max(end, closes)
    return start, end


def _leans_on(left: Word, right: Word) -> bool:
    if left.pos == "接頭辞" or right.pos == "接尾辞":
        return not left.is_symbol
    if left.pos == "動詞":
        return left.inflection == "連用形" and right.pos in ("動詞", "形容詞")
    if left.usage.startswith("サ変") and (right.lemma in ("為る", "出来る", "致す", "下さる") or right.pos == "形状詞"):
        return True
    # 明日 and 二つ stand before a noun without belonging to it.
    free = left.usage in ("副詞可能", "助数詞可能", "助数詞") or left.pos in ("代名詞", "接尾辞")
    return left.is_nominal and right.pos == "名詞" and (not free or right.subpos == "数詞" or _is_noun_suffix(left))


def _is_noun_suffix(word: Word) -> bool:
    return word.pos == "接尾辞" and word.usage == "一般" and word.text not in ("つ", "個", "人", "名", "枚")
