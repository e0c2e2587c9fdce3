"""Which attributes a column holds. People abbreviate headings (敷/礼, 所要, P), so its values are read as well."""

import re
from collections.abc import Sequence

from dialogue.morphology import Word, nfkc, split_words
from knowledge.answers.lexicon import Attribute, lexicon
from knowledge.answers.quantities import kinds_of, quantity_of, truth_of
from knowledge.answers.spelling import plain, runs, spellings, surfaces

Strengths = dict[Attribute, float]

_TOLD_BY_VALUES = frozenset({"money", "clock", "weekday", "span", "when"})
# How surely a column holds an attribute that its heading does not name.
_INFERRED, _GUESSED = 0.88, 0.7
_SHAPES = {
    "電話": re.compile(r"^(0\d{1,4}[-(]\d{1,4}[-)]\d{3,4}|0\d{9,10})(?!\d)"),
    "メール": re.compile(r"^[\w.+-]+@\w"),
    "url": re.compile("^https?://"),
    "郵便番号": re.compile(r"^〒?\d{3}-\d{4}$"),
    "営業時間": re.compile(r"\d(:\d\d|時半?)\s*[-~〜]|^(終日|24時間)"),
    "旬": re.compile(r"\d月?(上旬|中旬|下旬)?[-~〜]\d+月|^通年"),
    "住所": re.compile(r"^(〒\S+ ?)?\w+[市区町村]\w*\d+(-|丁目|番地)"),
    "都道府県": re.compile(r"^\w{1,5}[都道府県市区町村]$"),
    "最寄り駅": re.compile(r"^\w{1,12}駅$"),
    "サイズ": re.compile(r"\d[a-z]*\s*[×x]\s*[a-z]?\d"),
    "性別": re.compile("^([♂♀男女]|オス|メス|[男女]性|[男女]の子)$"),
    "階": re.compile(r"\d(階|f\b)"),
}
_BY_UNIT = {"m2": "面積", "g": "重さ", "l": "容量", "gb": "データ容量", "kcal": "カロリー", "bps": "速度", "歳": "年齢"}
_PIECES = re.compile("[/・、&]")
_OKURIGANA = re.compile("(?<=[一-龥])[ぁ-んァ-ン]")
_ROUND_SUM = re.compile(r"([1-9][\d,]+[05]|[5-9]0|0|無料)")


def attributes_of(heading: Sequence[Word], samples: Sequence[str], shown: set[str]) -> Strengths:
    """`shown` are the question words that the `samples` could answer."""
    strengths, has_head = _named(heading, shown)
    text, price = "".join(surfaces(heading)), lexicon().named[plain("価格")]
    is_yes_or_no = bool(samples) and all(truth_of(cell) is not None for cell in samples)
    # 発行日数 holds lengths of time, and so not the day of issue.
    if told := shown & _TOLD_BY_VALUES if has_head and len(strengths) > 1 else None:
        strengths = {a: s for a, s in strengths.items() if a.fits & told or not a.kinds & _TOLD_BY_VALUES}
    if has_head and strengths and max(strengths.values()) < 1:
        strengths = _abbreviated(heading, shown) | strengths
    if not has_head:
        inferred = _by_shape(samples) or ({} if strengths else _abbreviated(heading, shown) or _by_unit(samples))
        strengths = inferred | strengths
        for attribute in lexicon().attributes:
            is_refuted = is_yes_or_no or (attribute.kinds <= _TOLD_BY_VALUES and not shown)
            if text.endswith(attribute.endings) and not is_refuted:
                strengths.setdefault(attribute, _GUESSED)
    # A sum with a sign, such as +150円, only changes a price, and one with 以上 is a condition.
    is_sum = "money" in shown and not any(re.search("^[-+−]|以[上下]", nfkc(cell)) for cell in samples)
    is_sum = is_sum and not (has_head and any("money" in attribute.fits for attribute in strengths))
    if is_sum or (not strengths and samples and all(_ROUND_SUM.fullmatch(nfkc(cell)) for cell in samples)):
        strengths = dict.fromkeys(price, _GUESSED) | strengths
    if any("money" in attribute.kinds for attribute in strengths):
        # Under 子供, ○ says that children may come.
        if is_yes_or_no:
            return {attribute: s for attribute, s in strengths.items() if "money" not in attribute.kinds}
        strengths = dict.fromkeys(price, _GUESSED) | strengths
    return strengths


def noted_attributes(heading: str, shown: set[str]) -> Strengths:
    """Those in brackets, as in 1日券(小人)."""
    keys = [plain(note) for note in re.findall(r"[(\[【](.{2,8}?)[)\]】]", nfkc(heading))]
    noted = [attribute for key in keys for attribute in lexicon().headed.get(key, [])]
    return {a: _INFERRED for a in noted if "money" not in a.fits or "money" in shown or not shown - {"degree"}}


def kinds_shown(samples: Sequence[str]) -> set[str]:
    """A column of short proper names is taken for people, unless they look like anything else."""
    named = [cell for cell in samples if len(cell) < 20 and any(w.subpos == "固有名詞" for w in split_words(cell))]
    if (kinds := kinds_of(samples)) or 2 * len(named) <= len(samples) or any(map(truth_of, samples)):
        return kinds
    places = [c for c in named if c.endswith(tuple("都道府県市区町村駅国")) or _is_only_place(split_words(c))]
    return {"where"} if 3 * len(places) > 2 * len(named) else {"who"}


def _is_only_place(words: Sequence[Word]) -> bool:
    return len(words) == 1 and words[0].usage == "地名"


def _named(heading: Sequence[Word], shown: set[str]) -> tuple[Strengths, bool]:
    """Also whether one of them ends the heading. In 駐車料金, the first noun says what sort of 料金 it is."""
    if whole := lexicon().headed.get(key := "".join(surfaces(heading))):
        return dict.fromkeys(_agreeing([*whole, *lexicon().named.get(key, [])], shown), 1.0), True
    named = lexicon().named
    # A letter may stand for a word, as in P料金.
    if len(heading) > 1 and heading[0].text.isascii() and (lettered := lexicon().headed.get(plain(heading[0].text))):
        rest, has_head = _named(heading[1:], shown)
        return dict.fromkeys(rest, 0.75) | dict.fromkeys(lettered, 0.9), has_head
    found = {run for keys in spellings(heading) for run in runs(heading, keys, bool) if run[2] in named}
    found = {run for run in found if len(run[2]) > 1 or run[1] - run[0] == len(heading) or run[1] == len(heading)}
    longest = [a for a in found if not any(b[0] <= a[0] and a[1] <= b[1] and a[:2] != b[:2] for b in found)]
    strengths: Strengths = {}
    for first, last, key in sorted(longest):
        is_qualified = any(other[1] <= first for other in longest)
        strength = 1.0 if last - first == len(heading) else 0.75 if is_qualified else 0.9
        strengths |= dict.fromkeys(_agreeing(named[key], shown), strength)
    return strengths, any(last == len(heading) for _, last, _ in longest)


def _agreeing(attributes: Sequence[Attribute], shown: set[str]) -> Sequence[Attribute]:
    """時間 is a time of day or a length of time, and the values tell which."""
    return [attribute for attribute in attributes if attribute.kinds & shown & _TOLD_BY_VALUES] or attributes


def _by_shape(samples: Sequence[str]) -> Strengths:
    texts = [nfkc(cell).lower() for cell in samples]
    nouns = [noun for noun, shape in _SHAPES.items() if 2 * sum(bool(shape.search(t)) for t in texts) > len(texts)]
    return {lexicon().named[plain(noun)][0]: _INFERRED for noun in nouns}


def _by_unit(samples: Sequence[str]) -> Strengths:
    units = [quantity.unit for quantity in map(quantity_of, samples) if quantity]
    nouns = [noun for unit, noun in _BY_UNIT.items() if 2 * units.count(unit) > len(samples)]
    return {lexicon().named[plain(noun)][0]: _INFERRED for noun in nouns}


def _abbreviated(heading: Sequence[Word], shown: set[str]) -> Strengths:
    """持帰り lacks a kana of 持ち帰り, 専有 the end of 専有面積, and 残本数 is 残数 with more inside."""
    named, pieces = lexicon().named, _PIECES.split("".join(word.text for word in heading))
    strengths: Strengths = {}
    for key in filter(None, map(plain, pieces)):
        bare = _OKURIGANA.sub("", key)
        nouns = [noun for noun in named if noun[0] == key[0] and _OKURIGANA.sub("", noun) == bare]
        if not nouns and (len(key) > 2 or not key.isascii()) and (len(key) > 1 or len(pieces) > 1):
            nouns = [noun for noun in named if noun.startswith(key) or (len(key) == 3 and noun == key[::2])]
            nouns = [noun for noun in nouns if len(noun) == min(map(len, nouns))]
        # A heading that could be short for many things tells nothing.
        if len(found := _agreeing(list({a: None for noun in nouns for a in named[noun]}), shown)) <= 2:
            strengths |= dict.fromkeys(found, _INFERRED)
    return strengths
