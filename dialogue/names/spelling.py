"""Keys under which the spellings of one name are equal."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import regex

from dialogue.morphology import nfkc, readings

_DASH = r"[\p{Pd}−ｰ〜～]"
_UNIT = regex.compile(
    rf"(?P<long>(?<=[\p{{Hiragana}}\p{{Katakana}}ﾞﾟ]){_DASH})"
    r"|(?P<gap>(?<!\d)[\p{Pd}\p{Zs}]|[\p{Pd}\p{Zs}](?!\d)|[・･_\p{Cf}])"
    r"|(?:[ヴゔ]|[ウうｳ][\u3099ﾞ])[ァィェォぁぃぇぉｧｨｪｫ]|\X"
)
_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_SAME_SOUND = str.maketrans("ァィゥェォヵヶヂヅヴ", "アイウエオカケジズブ")
_V_SOUNDS = {"ヴァ": "バ", "ヴィ": "ビ", "ヴェ": "ベ", "ヴォ": "ボ"}
_INVISIBLE = regex.compile(r"[\p{Cf}\p{Variation_Selector}]")
_KANJI = regex.compile(r"\p{Han}")
# A shorter reading is nearly always another word's too, as はし and かき are.
_SHORTEST_READING = 4
_MOST_MIXED_WORDS = 3


class Spelling(NamedTuple):
    """Each character of `key` comes from `text[starts[n] : ends[n]]`."""

    key: str
    starts: list[int]
    ends: list[int]


def spell(text: str) -> Spelling:
    """The key ignores width, case, which kana is used, and the spaces, dots and hyphens inside a name.

    Model archives store the keys of tables' rows, so a change here needs a new version of that format.
    """
    parts, starts, ends = [], [], []
    for unit in _UNIT.finditer(text):
        if unit.lastgroup != "gap":
            parts.append("ー" if unit.lastgroup == "long" else _sound(unit[0]))
            starts += [unit.start()] * len(parts[-1])
            ends += [unit.end()] * len(parts[-1])
    return Spelling("".join(parts), starts, ends)


def other_keys(name: str) -> set[str]:
    """How else people type it: すいはんき and そうじ機 in kana, and ドライヤ without its last long vowel."""
    key = spell(name).key
    keys = set()
    if _KANJI.search(name):
        words = readings(name)
        mixed = product(*words) if len(words) <= _MOST_MIXED_WORDS else [[reading for _, reading in words]]
        keys = {other for parts in mixed if len(other := spell("".join(parts)).key) >= _SHORTEST_READING}
    # Shorter words differ by it, as カレ and カレー do.
    if len(stem := key.removesuffix("ー")) >= 3 and "ァ" <= stem[-1] < "ン":
        keys |= {stem, stem + "ー"}
    return keys - {key}


@lru_cache(maxsize=1 << 13)
def _sound(unit: str) -> str:
    kana = nfkc(_INVISIBLE.sub("", unit)).lower().translate(_KATAKANA)
    return _V_SOUNDS.get(kana, kana).translate(_SAME_SOUND)
