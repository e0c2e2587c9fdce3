"""Where an omitted phrase goes, and with which particle: the fast default, by parts of speech."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from dialogue.morphology import Word
from dialogue.phrases import compound_start

PARTICLES = {"NOM": "が", "ACC": "を", "DAT": "に", "GEN": "の"}

# Phrases with these particles usually come after the argument.
_COMES_BEFORE = {"NOM": ("を", "に", "へ", "と", "で", "から", "まで", "が"), "DAT": ("を",), "ACC": ()}
_QUESTION_WORDS = frozenset("何時 何処 何 幾 幾つ 幾ら 何れ 何方 誰".split())


@dataclass(frozen=True)
class Place:
    """The phrase goes at `offset`, between `before` and `after`."""

    offset: int
    before: str
    after: str


class Placer(Protocol):
    def __call__(self, words: Sequence[Word], predicate: int, role: str, phrase: str) -> Place: ...


def beside(word: Word) -> Place:
    return Place(word.end, "（", "）")


def place_by_grammar(words: Sequence[Word], predicate: int, role: str, phrase: str) -> Place:
    if role == "COREF":
        return beside(words[predicate])
    first = compound_start(words, predicate)
    if role == "GEN" or is_used_as_noun(words, predicate):
        while (
            first > 0
            and words[first - 1].pos in ("形容詞", "連体詞")
            and words[first - 1].inflection in ("連体形", "*")
        ):
            first -= 1
        return Place(words[first].start, "", "の")
    if role == "ACC" and first > 1 and words[first - 1].text == "を":
        # The turn has a general word for the thing, as in タクシーを予約, and a verb takes を only once.
        return beside(words[first - 2])
    crossed = _COMES_BEFORE[role] + (("が", "は", "って") if role == "DAT" and words[predicate].lemma == "有る" else ())
    while (earlier := _phrase_before(words, first, crossed)) is not None:
        first = earlier
    return Place(words[first].start, "", PARTICLES[role])


def is_between_phrases(words: Sequence[Word], index: int) -> bool:
    """Whether a phrase may go before this word. It may not in どの|あたり, 安い|方 or 掃除|機."""
    if index == 0 or words[index - 1].is_symbol:
        return words[index].pos not in ("助詞", "助動詞", "接尾辞")
    left, right = words[index - 1], words[index]
    if right.pos in ("助詞", "助動詞", "接尾辞") or left.pos in ("連体詞", "接頭辞") or left.text == "の":
        return False
    is_helper = right.subpos == "非自立可能" and (left.subpos == "接続助詞" or left.pos in ("動詞", "助動詞", "形容詞"))
    describes = left.inflection in ("連体形", "終止形") and left.end == right.start
    quotes = left.text in ("と", "に") and right.lemma in ("思う", "言う", "為る", "成る", "就く")
    return not (is_helper or describes or quotes or compound_start(words, index) < index)


def is_used_as_noun(words: Sequence[Word], predicate: int) -> bool:
    """Whether a verbal noun stands as in 予約をお願いします, where its arguments take の."""
    rest = [word for word in words[predicate + 1 :] if not (word.is_nominal and word.start == words[predicate].end)]
    takes_particle = bool(rest) and rest[0].text in ("を", "は", "が", "も", "の", "に", "って")
    return words[predicate].pos == "名詞" and words[predicate].subpos != "数詞" and takes_particle


def _phrase_before(words: Sequence[Word], first: int, particles: Sequence[str]) -> int | None:
    """The start of the phrase before `first`, if an argument would naturally come before that phrase too."""
    if first == 0 or words[first - 1].is_symbol:
        return None
    last = words[first - 1]
    if last.pos == "副詞" or (last.pos == "形容詞" and last.inflection == "連用形") or last.lemma in _QUESTION_WORDS:
        return first - 1
    if last.is_nominal:
        start = compound_start(words, first - 1)
        is_quantity = words[start].subpos == "数詞" and (start == 0 or words[start - 1].text != "の")
        return start if is_quantity else None
    if last.pos != "助詞" or last.subpos == "接続助詞" or first < 2 or not words[first - 2].is_nominal:
        return None
    if last.text not in particles and words[first - 2].lemma not in _QUESTION_WORDS:
        return None
    start = compound_start(words, first - 2)
    while start > 1 and words[start - 1].text in ("の", "と", "や") and words[start - 2].is_nominal:
        start = compound_start(words, start - 2)
    if start > 0 and words[start - 1].pos == "連体詞":
        return start - 1
    # Never come between a noun and the clause that describes it.
    return (
        None
        if start > 0 and (words[start - 1].inflection in ("連体形", "終止形") or words[start - 1].text == "の")
        else start
    )
