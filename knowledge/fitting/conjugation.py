"""Endings that cannot follow their stem. The built-in generator copies a stem in the form that the user gave it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from dialogue.morphology import Word

_I_ROW = dict(zip("うくぐつぬぶむる", "いきぎちにびみり", strict=True))
_HONORIFIC = ("ござい", "ください", "下さい", "なさい", "いらっしゃい", "おっしゃい")
_NEGATIVE = re.compile("ない|なかっ|なく|なけれ|ず$|ません")
_PAST_OR_TE = re.compile("た$|たら$|たり$|て|ちゃ|ちま|と")
_VOICED_PAST_OR_TE = re.compile("だ$|だら$|だり$|で(?![すし])|じゃ|ど[くいき]")


def is_misconjugated(words: Sequence[Word]) -> bool:
    return any(
        _breaks_verb(stem, ending) if stem.pos == "動詞" else stem.pos == "形容詞" and _breaks_adjective(stem, ending)
        for stem, ending in pairwise(words)
    )


def _breaks_verb(stem: Word, ending: Word) -> bool:
    text, is_function = ending.text, ending.pos in ("助詞", "助動詞")
    is_polite = ending.lemma == "ます"
    if stem.inflection in ("終止形", "連体形"):
        return is_polite or (is_function and text in ("た", "ない", "たい")) or ending.lemma == "過ぎる"
    if stem.inflection == "未然形":
        # A one-step verb's stem, such as 食べ, serves for every ending, whichever form it is tagged with.
        is_five_step = stem.base[:-1] == stem.text[:-1]
        return is_five_step and is_function and (is_polite or text in ("た", "て", "たい", "です"))
    if stem.inflection != "連用形" or stem.text in _HONORIFIC:
        return False
    if stem.text[-1] == "っ":
        return not _PAST_OR_TE.match(text) and (is_function or ending.lemma in ("無い", "過ぎる"))
    if stem.text[-1] == "ん" or (stem.text[-1] == "い" and stem.base[-1] in "くぐ"):
        fitting = _PAST_OR_TE if stem.base[-1] == "く" else _VOICED_PAST_OR_TE
        return not fitting.match(text) and (is_function or ending.lemma in ("無い", "過ぎる"))
    if stem.text == stem.base[:-1] + _I_ROW.get(stem.base[-1], "") and stem.base[-1] in _I_ROW and not is_polite:
        # 撮り takes ます and たい, but neither ない nor た.
        return bool(_NEGATIVE.match(text) or text in ("た", "て", "ん", "れる", "られ", "られる"))
    return text == "ん" and ending.subpos == "準体助詞"


def _breaks_adjective(stem: Word, ending: Word) -> bool:
    if stem.text.endswith("く"):
        is_noun_too = stem.text in ("近く", "遠く", "多く", "早く", "遅く", "古く")
        return ending.lemma in ("過ぎる", "ます") or (not is_noun_too and ending.text in ("です", "でし", "た", "ん"))
    if stem.text.endswith("かっ"):
        return not ending.text.startswith("た")
    is_plain = stem.inflection in ("終止形", "連体形") and stem.text.endswith("い")
    is_copula = ending.pos == "助動詞" and ending.text in ("だっ", "た", "な")
    return is_plain and (is_copula or ending.lemma in ("過ぎる", "ます"))
