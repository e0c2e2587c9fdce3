"""A cell's value as Japanese Excel shows it under a number format. openpyxl only gives the format's code."""

import re
from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from typing import cast

from openpyxl.utils.datetime import from_excel

_YEAR_MONTH, _MONTH_DAY, _ERA, _SHORT_ERA = "yyyy年m月", "m月d日", "ggge年m月d日", "ge.m.d"
JAPANESE_BUILT_INS = {
    **{5: "¥#,##0;¥-#,##0", 6: "¥#,##0;¥-#,##0", 7: "¥#,##0.00;¥-#,##0.00", 8: "¥#,##0.00;¥-#,##0.00"},
    **{14: "yyyy/m/d", 22: "yyyy/m/d h:mm", 30: "m/d/yy", 31: "yyyy年m月d日", 32: "h時mm分", 33: "h時mm分ss秒"},
    **{37: "#,##0;-#,##0", 38: "#,##0;-#,##0", 39: "#,##0.00;-#,##0.00", 40: "#,##0.00;-#,##0.00"},
    **dict.fromkeys((27, 36, 50, 57), _SHORT_ERA),
    **dict.fromkeys((28, 29, 51, 54, 58), _ERA),
    **dict.fromkeys((34, 52, 55), _YEAR_MONTH),
    **dict.fromkeys((35, 53, 56), _MONTH_DAY),
}
_ERAS = (
    (date(2019, 5, 1), "R", "令和"),
    (date(1989, 1, 8), "H", "平成"),
    (date(1926, 12, 25), "S", "昭和"),
    (date(1912, 7, 30), "T", "大正"),
    (date(1868, 1, 1), "M", "明治"),
)
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|g/標準|am/pm|e[+-]0+|([ymdhsgea])\1*|.', re.I | re.S)
_DATE_PART = re.compile(r"([ymdhsge])\1*|a{3,4}|am/pm|\[(h+|m+|s+)\]")
_CONDITION = re.compile(r"\[([<>=]+)(-?[\d.]+)\]")
_SYSTEM_FORMATS = {"[$-f800]": "yyyy年m月d日", "[$-x-sysdate]": "yyyy年m月d日", "[$-f400]": "h:mm:ss"}
_GENERAL = ("general", "g/標準", "@")


def shown(value: str | float, code: str) -> str:
    """Raises ValueError for a format that cannot be followed. Dates and times are given as Excel's day numbers."""
    if isinstance(value, bool):
        return str(value).upper()
    code = next((plain for mark, plain in _SYSTEM_FORMATS.items() if code.lower().startswith(mark)), code)
    sections: list[list[str]] = [[]]
    for token in _TOKEN.finditer(code):
        sections.append([]) if token[0] == ";" else sections[-1].append(token[0])
    if isinstance(value, str):
        tokens = sections[-1] if "@" in sections[-1] else ["@"]
        return "".join(value if token == "@" else _literal(token) for token in tokens)
    tokens, sign = _section(value, sections)
    if any(token.lower().startswith("[dbnum") for token in tokens) or {"?", "/"} <= set(tokens):
        raise ValueError(f"gyokan cannot follow the number format {code}. Make the cell text, or save it as CSV")
    if any(_DATE_PART.fullmatch(token.lower()) for token in tokens):
        return _moment(value, tokens)
    return sign + _number(Decimal(f"{abs(value):.15g}"), tokens)


def _section(value: float, sections: list[list[str]]) -> tuple[list[str], str]:
    """The part of the format that applies, and the sign that it does not write itself."""
    sign = "-" if value < 0 else ""
    if any(_CONDITION.fullmatch(token) for token in sections[0]):
        for tokens in sections:
            test = next(filter(None, map(_CONDITION.fullmatch, tokens)), None)
            if not test or ("<" if value < float(test[2]) else ">" if value > float(test[2]) else "=") in test[1]:
                return tokens, sign
    number = 1 if value < 0 else 2 if value == 0 else 0
    return (sections[number], "") if number < len(sections) and "@" not in sections[number] else (sections[0], sign)


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return "" if token[0] in "[_*" else token[1:-1] if token[0] == '"' else token[1:] if token[0] == "\\" else token


def _number(value: Decimal, tokens: list[str]) -> str:
    places = [n for n, token in enumerate(tokens) if token in "0#?"]
    if not places:
        return "".join(f"{value:f}" if token.lower() in _GENERAL else _literal(token) for token in tokens)
    point = tokens.index(".") if "." in tokens else places[-1] + 1
    whole, fraction = [n for n in places if n < point], [n for n in places if n > point]
    texts = ["" if token in "0#?," else _literal(token) for token in tokens]
    # A comma between digits groups them, and each one after them divides by a thousand.
    commas = [n for n, token in enumerate(tokens) if token == ","]
    value = value.scaleb(2 * tokens.count("%") - 3 * sum(n > places[-1] for n in commas))
    for n, token in enumerate(tokens):
        if token.lower().startswith(("e+", "e-")):
            texts[n], value = f"E{value.adjusted():+0{len(token) - 1}d}", value.scaleb(-value.adjusted())
    digits, _, decimals = f"{value.quantize(Decimal(1).scaleb(-len(fraction)), ROUND_HALF_UP):f}".partition(".")
    digits = digits.lstrip("0").zfill(sum(tokens[n] == "0" for n in whole))
    if digits and any(places[0] < n < places[-1] for n in commas):
        digits = f"{int(digits):,}"
    for n in reversed(whole[1:]):
        digits, texts[n] = digits[:-1], digits[-1:]
    texts[whole[0] if whole else point] = digits if whole else f"{digits}."
    decimals = decimals.rstrip("0").ljust(sum(tokens[n] == "0" for n in fraction), "0")
    for n, digit in zip(fraction, decimals, strict=False):
        texts[n] = digit
    return "".join(texts)


def _moment(days: float, tokens: list[str]) -> str:
    seconds = round(days * 86400)
    moment = cast(datetime, from_excel(max(seconds // 86400, 1))) + timedelta(seconds=seconds % 86400)
    codes = [token.lower() for token in tokens]
    parts = [n for n, code in enumerate(codes) if _DATE_PART.fullmatch(code)]
    start, letter, era = next(era for era in _ERAS if era[0] <= moment.date())
    hour = (moment.hour - 1) % 12 + 1 if "am/pm" in codes else moment.hour
    weekday = "月火水木金土日"[moment.weekday()]
    words = {"g": letter, "gg": era[0], "ggg": era, "aaa": weekday, "aaaa": f"{weekday}曜日", "yy": f"{moment:%y}"}
    words |= {"mmm": f"{moment:%b}", "mmmm": f"{moment:%B}", "ddd": f"{moment:%a}", "dddd": f"{moment:%A}"}
    words["am/pm"] = "AM" if moment.hour < 12 else "PM"
    numbers = {"y": moment.year, "e": moment.year - start.year + 1, "m": moment.month, "d": moment.day, "h": hour}
    numbers |= {"s": moment.second, "[h": seconds // 3600, "[m": seconds // 60, "[s": seconds}
    texts = list(map(_literal, tokens))
    for place, n in enumerate(parts):
        code = codes[n]
        after_hours = place > 0 and "h" in codes[parts[place - 1]]
        before_seconds = place + 1 < len(parts) and "s" in codes[parts[place + 1]]
        if code in words:
            texts[n] = words[code]
        elif code[0] == "m" and (after_hours or before_seconds):
            texts[n] = str(moment.minute).zfill(len(code))
        else:
            texts[n] = str(numbers[code[:2] if code[0] == "[" else code[0]]).zfill(len(code.strip("[]")))
    return "".join(texts)
