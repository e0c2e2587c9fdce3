"""From the pieces of names in a turn to the rows that it speaks of."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from dialogue.morphology import Word
from dialogue.names.compounds import names_another_thing
from knowledge.answers.catalogue import Catalogue
from knowledge.answers.names import Hit
from knowledge.answers.spelling import is_katakana, plain
from knowledge.concepts import key_of
from knowledge.vectors import shipped_vectors

# From what follows a name. One that is `offered` is put forward as the thing to talk about.
Role = Literal["dismissed", "aside", "plain", "subject", "offered"]

# Word vectors are in order of frequency, and a word this common turns up in a name by chance.
_COMMON_WORDS = 1500
_LONG_NAME = 5
_MARKS_NOUN = frozenset("は の って を が と に で も です という".split())
_CLOSERS = "」』】)\"'"
TITLES = frozenset(
    "さん 様 さま 君 くん ちゃん 氏 先生 社長 部長 課長 主任 店長 教授 医師 コーチ 等 たち 達 自体 一つ".split()
)
_DISMISSED = re.compile(
    r"じゃな[くい]|ではな[くい]|でなく|以外(?!に)|は(いらな|要らな|やめ|止め|結構|もういい|いいや|いいので|不要)"
)
_ASIDE = re.compile(
    r"で(有名|知られ|お?なじみ|お馴染み|も)|など|とか|と(同じ|似|違|比べ)|のよう|みたい|以来|に(も?出|似)|より|シリーズ|っぽ|以外|であ[りる]|し[たてま]"
)
_OFFERED = re.compile(
    r"について|に(関し|しま|しよ|する|興味|行[きくこっ]|決め)|"
    r"(は|など|なんて|なんか)(いかが|如何|どう)|の(ほう|方|やつ|こと|件|場合)|で?お願|"
    r"[のが]1件|のみ|の(どちら|どれ|どっち|いずれ|中|うち|[2-9二三四五])|"
    r"[がもは](お(すす|勧)め|オススメ|人気|欲し|ほし|気にな|いい|良い|あり|ござい)|[をの]?ご?(紹介|案内|提案|おすすめ|お勧め)|"
    r"を?(買|探し|検討|見たい|使って|注文|予約|お願)|、?という|っていう|って(知|ご存)|ですね"
)
_SUBJECT = re.compile(
    r"$|[。?!、]|は|って|です|でし|だ|を|が|も|なら|なん|の(は|も|\W*$)|で(。|$)|[とや]|どっち|どちら|どれ"
)


class Mention(NamedTuple):
    """`things` all fit, and so do any that hold every key in `crowded`. `longer` have this name inside their own."""

    first: int
    last: int
    things: tuple[int, ...]
    crowded: tuple[str, ...]
    longer: tuple[int, ...]
    is_whole: bool
    is_distinct: bool
    is_sort: bool
    role: Role


def mentions_from(
    words: Sequence[Word],
    hits: Sequence[Hit],
    explained: Mapping[int, bool],
    classes: Sequence[set[str]],
    catalogue: Catalogue,
) -> list[Mention]:
    """`explained` are the words that name an attribute, each with whether a column holds it."""
    groups: list[list[Hit]] = []
    for hit in hits:
        between = "".join(word.text for word in words[groups[-1][-1].last : hit.first]) if groups else "?"
        is_compound = between in ("", "・", "-", ":") and not (hit.entry.whole and groups[-1][-1].entry.whole)
        is_qualified = between in ("の", "(") and any(_fitting([*groups[-1], hit], catalogue))
        groups[-1].append(hit) if is_compound or is_qualified else groups.append([hit])
    mentions = []
    for group in groups:
        first, last = group[0].first, group[-1].last
        is_sort = all("sort" in classes[n] for n in range(first, last))
        things, crowded = _fitting(group, catalogue)
        if not things and not crowded:
            # In 料理教室, the second word only says what sort of thing it is.
            things, crowded = _fitting([hit for hit in group if "sort" not in classes[hit.first]], catalogue)
        whole = next((hit for hit in group if hit.entry.whole and set(things) <= set(hit.entry.whole)), None)
        if (things or crowded) and not _is_other_thing(words, group, explained, classes):
            is_distinct = bool(whole) or any(_is_rare(words[hit.first : hit.last], classes[hit.first]) for hit in group)
            longer = tuple(whole.entry.part) if whole else ()
            role = _role(words, last, explained, classes)
            mentions.append(Mention(first, last, things, crowded, longer, bool(whole), is_distinct, is_sort, role))
    return mentions


def holding(ids: Collection[int], keys: Collection[str], catalogue: Catalogue) -> tuple[int, ...]:
    """Those of `ids` that have every key in a name of theirs."""
    if not keys:
        return tuple(ids)
    names = {thing.id: "|".join(map(plain, thing.spellings)) for thing in catalogue.things(ids)}
    return tuple(number for number, name in names.items() if all(key in name for key in keys))


def _is_rare(words: Sequence[Word], classes: set[str]) -> bool:
    if len(words) > 1:
        return "attribute" not in classes
    is_common = 0 < shipped_vectors().row_of(key_of(words)) < _COMMON_WORDS
    return not (is_common or classes or len(words[0].text) == 1 or words[0].usage == "地名")


def _fitting(hits: Sequence[Hit], catalogue: Catalogue) -> tuple[tuple[int, ...], tuple[str, ...]]:
    if len(hits) == 1 and hits[0].entry.whole:
        return tuple(hits[0].entry.whole), ()
    crowded = tuple(hit.key for hit in hits if hit.entry.crowded)
    listed = [{*hit.entry.whole, *hit.entry.part} for hit in hits if not hit.entry.crowded]
    return (holding(sorted(set.intersection(*listed)), crowded, catalogue), ()) if listed else ((), crowded)


def _is_other_thing(
    words: Sequence[Word], group: Sequence[Hit], explained: Mapping[int, bool], classes: Sequence[set[str]]
) -> bool:
    """Whether the name is only part of a longer noun, as テレビ is of テレビ台, or 2012 of 2012年."""
    first, last = group[0].first, group[-1].last
    longest = max((len(hit.key) for hit in group if hit.entry.whole), default=0)
    # A piece of a name may be a piece of an unknown one, whose words can have spaces and dots between them.
    joins = () if longest else ("・", "-", "&", ".")
    start = first - 1 - (first > 1 and words[first - 1].text in joins)
    if start >= 0 and longest < _LONG_NAME and not (before := words[start]).is_symbol:
        is_free = before.usage == "副詞可能" or before.pos == "代名詞" or before.lemma == "御"
        is_free = is_free or "sort" in classes[start] or (bool(classes[start]) and len(before.text) > 1)
        is_free = is_free or (before.text in "回度" and words[start - 1].subpos == "数詞")
        is_apart = longest and before.end != words[first].start
        if (before.is_nominal or before.pos == "接頭辞") and not (is_free or is_apart):
            return True
    end = last + (last + 1 < len(words) and words[last].text in joins)
    if end == len(words) or (after := words[end]).is_symbol or (longest and after.start != words[last - 1].end):
        return False
    if words[last - 1].subpos == "数詞" and after.usage.startswith("助数詞") and after.text != "ど":
        return True
    if "kind" in classes[end]:
        return False
    if after.subpos == "数詞":
        return end + 1 == len(words) or not (words[end + 1].is_nominal or words[end + 1].pos == "接尾辞")
    if end in explained or after.text == "気" or classes[end] - {"filler"} or (classes[end] and len(after.text) > 1):
        return False
    if _drops_particle(words, group, end):
        return False
    if not longest:
        return after.is_nominal and after.pos != "代名詞" and after.text not in TITLES
    return not after.text.startswith("ご") and names_another_thing(words, end, own=TITLES, names=())


def _drops_particle(words: Sequence[Word], group: Sequence[Hit], end: int) -> bool:
    """In 子ども会テーブルいくつ, the second noun is asked for. A compound has one script, or a particle after it."""
    name, noun = "".join(hit.key for hit in group), words[end]
    is_marked = end + 1 < len(words) and (words[end + 1].text in _MARKS_NOUN or words[end + 1].is_symbol)
    is_apart = noun.start != words[end - 1].end or is_katakana(words[end - 1].text[-1]) != is_katakana(noun.text[0])
    is_long = len(name) > _LONG_NAME and any(hit.entry.whole for hit in group)
    is_name = len(name) > 1 and words[end - 1].subpos == "固有名詞" and is_katakana(noun.text[0])
    is_free = noun.subpos == "普通名詞" and len(noun.text) > 1 and end + 1 < len(words)
    return is_free and not is_marked and (len(name) > 2 or is_name) and (is_apart or is_long)


def _role(words: Sequence[Word], last: int, explained: Mapping[int, bool], classes: Sequence[set[str]]) -> Role:
    if (
        last + 1 < len(words)
        and words[last].text == "の"
        and "sort" in classes[last + 1]
        and len(words[last + 1].text) > 2
    ):
        last += 1
    while last < len(words) and (words[last].text in _CLOSERS or words[last].text in TITLES or "sort" in classes[last]):
        last += 1
    after = "".join(word.text for word in words[last : last + 6])
    if _DISMISSED.match(after):
        return "dismissed"
    owned = last + after.startswith(("の", "、")) + after.startswith("の、")
    owned += owned < len(words) and words[owned].lemma == "御"
    # あの作品の監督ですね is a remark about the director.
    is_owner = owned in explained and not re.match(r"の\w{1,4}(です(?![かがけ])|さん|だ(?!っけ|ろ|れ)|でも)", after)
    if _OFFERED.match(after) or (is_owner and explained[owned] and after.startswith("の")):
        return "offered"
    if _ASIDE.match(after):
        return "aside"
    if _SUBJECT.match(after) or is_owner or (owned < len(words) and "kind" in classes[owned]):
        return "subject"
    return "aside" if after.startswith("の") else "plain"
