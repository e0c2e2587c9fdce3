"""A fact as a sentence that a reply can end with."""

import re

from dialogue.morphology import split_words
from knowledge.facts import RELATIONS, SelectedFact

# How a relation is said of two nouns; and, if it can be, where the tail is a verb or an adjective in い.
_WORDINGS: dict[str, tuple[str, str | None]] = {
    "HasProperty": ("{head}は{tail}なんです", "{head}は{tail}んです"),
    "IsA": ("{head}は{tail}なんです", None),
    "InstanceOf": ("{head}は{tail}なんです", None),
    "DefinedAs": ("{head}は{tail}のことです", None),
    "UsedFor": ("{head}は{tail}に使えます", "{head}は{tail}のに使えます"),
    "MadeOf": ("{head}には{tail}が使われています", None),
    "HasA": ("{head}には{tail}があります", None),
    "PartOf": ("{head}は{tail}の一部です", None),
    "AtLocation": ("{head}なら{tail}です", None),
    "LocatedNear": ("{head}は{tail}の近くです", None),
    "Causes": ("{head}は{tail}につながります", None),
    "HasPrerequisite": ("{head}には{tail}が欠かせません", "{head}には{tail}ことが欠かせません"),
    "CapableOf": ("{head}は{tail}ができます", "{head}は{tail}ことができます"),
    "Desires": ("{head}は{tail}が好きなんです", "{head}は{tail}のが好きなんです"),
    "NotDesires": ("{head}は{tail}が苦手なんです", "{head}は{tail}のが苦手なんです"),
    "CreatedBy": ("{head}は{tail}が作ったものです", None),
    "SymbolOf": ("{head}は{tail}の象徴です", None),
    "RelatedTo": ("{head}といえば{tail}です", None),
}
_OWN_RELATION = ("{head}の{relation}は{tail}です", None)
# Common sense of the other kinds is too plain to say aloud: パンには生地があります.
_WORTH_SAYING = frozenset({"HasProperty", "MadeOf", "Causes", "HasPrerequisite", "Desires"})
# A price, a date or a paragraph is for someone who asks for it.
_FOR_THE_ASKING = re.compile(r"\d|[。\n]|.{30}")


def statement_of(selected: SelectedFact) -> str | None:
    """The builder's own fact is told as news, and common sense as something that both know."""
    fact = selected.fact
    is_forwards = selected.term == fact.tail
    if selected.own:
        # Someone who said 赤い is not talking about everything that is red.
        is_fit = is_forwards or (fact.relation in RELATIONS and fact.relation != "HasProperty")
    else:
        is_fit = is_forwards and fact.relation in _WORTH_SAYING
    is_own_relation = not fact.relation.isascii() and not _inflects(fact.relation)
    wordings = _WORDINGS.get(fact.relation, _OWN_RELATION if is_own_relation else None)
    if not is_fit or not wordings or _inflects(fact.head) or _FOR_THE_ASKING.search(fact.tail):
        return None
    wording = wordings[_inflects(fact.tail)]
    if wording is None or re.search("(?:です|ます|ません|だ)$", fact.tail):
        return None
    tail = fact.tail.removesuffix("な") if fact.relation == "HasProperty" else fact.tail
    return wording.format(head=fact.head, relation=fact.relation, tail=tail) + ("よ。" if selected.own else "よね。")


def _inflects(term: str) -> bool:
    return any(
        word.pos in ("動詞", "形容詞", "助動詞") and word.inflection in ("終止形", "連体形") and word.text != "な"
        for word in split_words(term)[-1:]
    )
