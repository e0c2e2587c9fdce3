"""What kind of value a cell holds, and how large it is."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from dialogue.morphology import nfkc

_EMPTY = re.compile(r"[-‐‑–—―ー−/\s]*|null|n/a|nan", re.IGNORECASE)
_YES = re.compile(r"(あり|有り?|可能?|対応|[○◯〇◎●✓✔]|yes|true|ok)( ?\(.*\))?", re.IGNORECASE)
_NO = re.compile(r"(なし|無し?|不可能?|不要|禁止|[非未]対応|対象外|[×✕✖]|x|no|false|ng)( ?\(.*\))?", re.IGNORECASE)
_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
_AMOUNT = re.compile(
    rf"((?:{_NUMBER}[億万千]?)+)\s*([a-z%℃]+2?|[ヶかカケ]月|時間半?|週間|平米|平方メートル|[ァ-ヶー]+|[一-龥])?"
)
_DATE = re.compile(r"([12]\d{3})(?:年|[/.-](?=\d{1,2}(?!\d)))(?:(\d{1,2})[月/.-]?(\d{1,2})?)?")
_CLOCK = re.compile(r"(\d{1,2})(?::(\d\d)|時(?!間)(?:(\d{1,2})分)?)")
_SYMBOL = "k?cal|[km]?g|[kcm]?m[2²]?|㎡|m?l|[mgt]b|k?w|%|℃"
_COUNTER = "[万千]?円|[秒分日年歳才人名台個本枚階席室点回畳帖坪]|時間|[ヶか]月|平米"
_UNIT_IN_HEADING = re.compile(
    rf"(.+?)\s*[(（\[［](?:単位[:：])?({_SYMBOL}|{_COUNTER})[)）\]］]|(.*[一-龥ぁ-ー]) ?({_SYMBOL})|()(kcal)",
    re.IGNORECASE,
)
_POWERS = {"": 1, "千": 1e3, "万": 1e4, "億": 1e8}
_DAY = 24 * 60
_SCALES: dict[str, dict[str, float]] = {
    "g": {"mg": 1e-3, "g": 1, "グラム": 1, "kg": 1e3, "キログラム": 1e3, "t": 1e6, "トン": 1e6},
    "m": {"mm": 1e-3, "ミリ": 1e-3, "cm": 0.01, "センチ": 0.01, "m": 1, "メートル": 1, "km": 1e3},
    "l": {"ml": 1e-3, "cc": 1e-3, "l": 1, "リットル": 1},
    "gb": {"mb": 1e-3, "gb": 1, "ギガ": 1, "tb": 1e3},
    "m2": {"m2": 1, "平米": 1, "平方メートル": 1},
    "kcal": {"kcal": 1, "カロリー": 1, "キロカロリー": 1},
    "bps": {"kbps": 1e3, "mbps": 1e6, "gbps": 1e9},
    "%": {"%": 1, "パーセント": 1},
    "分": {"秒": 1 / 60, "分": 1, "時間": 60, "日": _DAY, "週間": 7 * _DAY, "ヶ月": 30 * _DAY, "年": 360 * _DAY},
    "人": {"人": 1, "名": 1},
    "歳": {"歳": 1, "才": 1},
    "": {"": 1, "円": 1},
}
_UNITS = {unit: (base, factor) for base, units in _SCALES.items() for unit, factor in units.items()}
_KINDS = {
    "money": re.compile(r"[¥$]\d|\d[万千]?(円|ドル)|^無料$"),
    "when": re.compile(
        r"\d{4}年|\d{1,2}月|^\d{4}[/.-]\d{1,2}([/.-]\d{1,2})?(?![\d-])|(令和|平成|昭和)\w{1,2}年|"
        r"^(1[0-2]|0?[1-9])/[0-3]?\d(?![\d/])|[上中下]旬|[翌毎][月年]|月末"
    ),
    "clock": _CLOCK,
    "weekday": re.compile(r"[月火水木金土日]曜|^[月火水木金土日]([・、,~〜/]?[月火水木金土日祝])*$"),
    "span": re.compile(r"(?<![\d時月])\d{1,3}(分|時間|日間?|週間|[ヶかカ]月|年間?)"),
    "where": re.compile(r"^\w{2,3}[都道府県]|\w[市区町村]\w*\d"),
    "degree": re.compile(r"^\D{0,3}\d+(?![\d:]|時(?!間))"),
}


class Quantity(NamedTuple):
    """Only quantities with the same `unit` can be compared. A date's unit is `date`."""

    size: float
    unit: str


def is_empty(cell: str) -> bool:
    return bool(_EMPTY.fullmatch(cell))


def truth_of(cell: str) -> bool | None:
    text = _normal(cell)
    return True if _YES.fullmatch(text) else False if _NO.fullmatch(text) else None


def with_unit(heading: str, cell: str) -> tuple[str, str]:
    """The heading and the cell as one says them: 6.8 under 賃料(万円) is a 賃料 of 6.8万円."""
    if (found := _unit_in(heading)) and re.fullmatch(rf"[-+]?{_NUMBER}", _normal(cell)):
        return found[0] or heading, cell + found[1]
    return heading, cell


@lru_cache(maxsize=1 << 10)
def _unit_in(heading: str) -> tuple[str, ...]:
    found = _UNIT_IN_HEADING.fullmatch(heading[:100])
    return tuple(group for group in found.groups() if group is not None) if found else ()


def base_unit(unit: str) -> str:
    """The same for トン and kg, but not for 分 and 日, since a question's unit of time tells columns apart."""
    base = "%" if unit in ("割", "率", "パー") else _UNITS.get(unit, (unit,))[0]
    return re.sub("[かカケ]月", "ヶ月", unit) if base in ("分", "") else base


def kinds_of(cells: Sequence[str]) -> set[str]:
    """The question words that most of `cells` could answer."""
    texts = list(map(_normal, cells))
    return {kind for kind, shape in _KINDS.items() if 2 * sum(bool(shape.search(t)) for t in texts) > len(texts)}


def quantity_of(cell: str) -> Quantity | None:
    """None unless the cell holds just one quantity, so that a range or 30×40cm is never ranked."""
    text = _normal(cell)
    if text == "無料":
        return Quantity(0, "")
    if re.fullmatch("★+☆*", text):
        return Quantity(text.count("★"), "★")
    if text in ("即日", "当日"):
        return Quantity(0, "分")
    if date := _DATE.match(text):
        return Quantity(int(date[1]) * 1e4 + int(date[2] or 0) * 100 + int(date[3] or 0), "date")
    if clock := _CLOCK.fullmatch(text):
        return Quantity(int(clock[1]) * 60 + int(clock[2] or clock[3] or 0), "clock")
    parts = []
    for digits, unit in _AMOUNT.findall(re.sub(r"\(.*?\)", "", text)):
        size = sum(float(n.replace(",", "")) * _POWERS[p] for n, p in re.findall(f"({_NUMBER})([億万千]?)", digits))
        if unit == "時間半":
            size, unit = size + 0.5, "時間"
        base, factor = _UNITS.get(re.sub("[かカケ]月", "ヶ月", unit), (unit, 1))
        parts.append(Quantity(size * factor, base))
    if len(parts) == 2 and re.search(r"時間\d+分|年\d+.月", text):
        return Quantity(parts[0].size + parts[1].size, parts[0].unit)
    if len(parts) != 1:
        return None
    # A monthly fee is not compared with a yearly one, nor dollars with yen.
    per = "".join(re.findall(r"^[月年週日時](?=[額給\d¥])|(?<=/)\w+|\$", text))
    return Quantity(-parts[0].size if re.match("[-−▲]", text) else parts[0].size, parts[0].unit + per)


def _normal(cell: str) -> str:
    return nfkc(cell[:100]).lower().strip()
