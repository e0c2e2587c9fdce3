"""Limits on a quantity, as people word them: 5万以下, 1000円台, 3〜5kg and 予算1万円."""

import re
from collections.abc import Sequence

from knowledge.answers.catalogue import Condition, Test
from knowledge.answers.columns import ColumnIndex
from knowledge.answers.quantities import Quantity, quantity_of

_NUMBER = r"\d[\d,.:万千]{0,15}"
_UNIT = r"(?:[a-zA-Z%]{1,4}2?|[ァ-ー]{1,8}|時間|平米|[ヶか]月|[一-龥](?<![以未超]))?"
BOUND = re.compile(
    rf"予算[はが]?(?P<budget>{_NUMBER}円?)(?:くらい|ぐらい|程度)?(?:以下|以内|まで)?|"
    rf"(?P<low>{_NUMBER}{_UNIT})(?:から|[~〜-])(?P<high>{_NUMBER}(?P<unit>{_UNIT}))(?:まで)?|"
    rf"(?P<amount>{_NUMBER}{_UNIT})(?:くらい|ぐらい|程度)?"
    r"(?:(?P<le>以下|以内|以前|まで|で(?:買え|足り|収ま))|(?P<lt>未満|より(?:安|低|軽|少な|短|小さ|下|前))|"
    r"(?P<ge>以上|以降)|(?P<gt>超|より(?:高|重|多|長|大き|上|後))|(?P<band>(?<=円)台))"
)
_TESTS: dict[str, Test] = {"le": "<=", "lt": "<", "ge": ">=", "gt": ">"}
_END_OF_YEAR = 1231


def limits_of(bound: re.Match[str]) -> list[tuple[Test, Quantity]]:
    if bound["low"]:
        # In 3〜5万円, the first number shares the second's unit.
        shared = bound["high"].lstrip("0123456789,.") if bound["low"][-1].isdigit() else ""
        worded: list[tuple[Test, str]] = [(">=", bound["low"] + shared), ("<=", bound["high"])]
    else:
        test = "<=" if bound["budget"] else _TESTS.get(str(bound.lastgroup), ">=")
        worded = [(test, bound["budget"] or bound["amount"])]
    limits = [(test, limit) for test, text in worded if (limit := quantity_of(text))]
    if len(limits) < len(worded):
        return []
    if bound["band"]:
        digits = f"{limits[0][1].size:.0f}"
        limits.append(("<", Quantity(int(digits) + 10 ** (len(digits) - len(digits.rstrip("0"))), "")))
    return [(test, _to_end_of_year(limit) if test in ("<=", ">") else limit) for test, limit in limits]


def bounded(bound: re.Match[str], columns: Sequence[int], index: ColumnIndex) -> list[Condition]:
    """The conditions on the first of `columns` that is in the bound's unit. With none, the unit says which is meant."""
    if not (limits := limits_of(bound)):
        return []
    unit = limits[-1][1].unit
    if not columns and not unit:
        columns = index.asked_by("money") if re.search("[円万千]|予算", bound[0]) else []
    elif not columns:
        columns = [n for n, units in enumerate(index.units) if unit in units]
        columns = index.asked_by("when" if unit == "date" else "span", columns) or columns
    # Bare numbers under 定員 are in whatever unit the question uses, unless that has been converted.
    units = (unit, "") if str(int(limits[-1][1].size)) in bound[0] else (unit,)
    for column, held in ((n, held) for held in units for n in columns if held in index.units[n]):
        return [Condition(column, test, limit.size, held) for test, limit in limits]
    return []


def _to_end_of_year(limit: Quantity) -> Quantity:
    """2020年以前 takes in the whole of that year."""
    is_year = limit.unit == "date" and not limit.size % 10_000
    return Quantity(limit.size + _END_OF_YEAR, "date") if is_year else limit
