"""ConceptNet's relations as the headings of a table."""

import re

from knowledge.facts import RELATIONS

_HEADINGS = {
    "IsA": "種類",
    "InstanceOf": "種類",
    "DefinedAs": "意味",
    "UsedFor": "用途",
    "AtLocation": "場所",
    "LocatedNear": "場所",
    "HasProperty": "特徴",
    "HasA": "部品",
    "MadeOf": "材料",
    "CreatedBy": "作者",
    "CapableOf": "できること",
    "PartOf": "所属",
    "Causes": "効果",
    "HasPrerequisite": "必要なもの",
    "Desires": "好物",
    "NotDesires": "苦手",
    "SymbolOf": "象徴",
    "Synonym": "別名",
    "Antonym": "反対",
}
# HasProperty holds several attributes, which only the value tells apart.
_PROPERTIES = {
    "色": re.compile(
        r"(真っ?)?(赤|青|白|黒|黄|緑|茶|紫|紅|灰|金|銀|あか|あお|しろ|くろ|きいろ|みどり|ピンク|オレンジ|グレー|透明)色?い?|.{1,4}色い?|白と黒"
    ),
    "味": re.compile(r"(甘|あま|辛|から|苦|にが|酸っぱ|すっぱ|しょっぱ|塩辛|渋|甘酸っぱ|甘辛)い"),
    "形": re.compile(r"(丸|まる|四角|三角|細長|平た)い?|.{1,3}形"),
}


def property_of(tail: str) -> str | None:
    return next((heading for heading, shape in _PROPERTIES.items() if shape.fullmatch(tail)), None)


def heading_of(relation: str, tail: str) -> str | None:
    """A relation of the builder's own is its own heading. None for one that answers no question, such as RelatedTo."""
    if relation == "HasProperty":
        return property_of(tail) or _HEADINGS[relation]
    return _HEADINGS.get(relation, None if relation in RELATIONS else relation)
