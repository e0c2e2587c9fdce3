"""The noun phrases of a turn, each with what the words after it say of it."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from dialogue.completion.grammar.nouns import Sort, clause_start, compound_start, ends_noun, phrase_start, sort_of
from dialogue.completion.grammar.parse import ASIDE, Parse
from dialogue.morphology import fold

_CUES = {
    "named": r"、?(?:という|と言う|っていう)(?!こと|事|か|の[はもが]|と(?!こ)|より|わけ|感じ|意味)",
    "offered": (
        r"(?:など|なんて|なんか|とか)?(?:[はもが]|で(?=いかが|どう))?、?(?:こちら[をが])?(?:いかが|如何|どうで|どうかな"
        r"|(?:一番)?(?:お[すス]+め|お[勧薦]め|オススメ|人気))|を(?:おすすめ|お[勧薦]め|ご紹介|ご提案)"
    ),
    "needed": r"[はがもを]?(?:必要|要り|いり|いる|使え|ご?(?:持参|提示|用意くだ)|お持ち|持って)",
    "raised": (
        r"について|に関して|の件|のこと|(?:なん|の方)?(?:です|だ)(?:が|けど)|[をはがも]?(?:お?探|さが|調べ|検索"
        r"|[欲ほ]し|買|購入|注文|予約|申|届|壊|借り)"
    ),
    "found": r"(?:など)?(?:が|も|でしたら|なら)、?(?:[1一]件)?(?:ござい|御座い|あり|見つか|該当|ご案内|ご用意)",
    "stated": r"(?:です|でございます|になります|となります|だよ)",
}
_CUE = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _CUES.items()))
# The dictionary takes おとり in おとりしましょう, and お付け in お付けになりますか, for nouns.
_POLITE_VERB = re.compile(
    "お[一-龥ぁ-ん]{1,2}[いきぎしちびみりえけげせてべめれ](?:になりますか|(?:いた|致)?しま(?:しょう|す))"
)
_VERBALISERS = ("為る", "出来る", "致す", "下さる", "頂く", "為さる", "願う", "申し上げる")


@dataclass(frozen=True)
class Mention:
    """Words `first` to `last` of `said`, of which those from `core` on are one compound."""

    said: Parse
    first: int
    core: int
    last: int
    sort: Sort
    particle: str
    cue: str

    @property
    def start(self) -> int:
        return self.said.words[self.first].start

    @property
    def end(self) -> int:
        return self.said.words[self.last].end

    @property
    def text(self) -> str:
        return self.said.shown[self.start : self.end]

    @property
    def head(self) -> str:
        """The compound without its お or ご, folded."""
        core = self.core + (self.said.words[self.core].lemma == "御" and self.core < self.last)
        return fold(self.said.between(core, self.last + 1)).strip("『』「」【】")

    @property
    def is_thing(self) -> bool:
        return self.sort in ("thing", "name")

    @property
    def is_modifier(self) -> bool:
        """As 帆布 is in 帆布のリュック. The owner of an attribute is more than that."""
        return self.particle == "の" and self.cue not in ("owner", "raised")


@lru_cache(maxsize=512)
def mentions_in(said: Parse) -> tuple[Mention, ...]:
    found: list[Mention] = []
    for last in reversed(range(len(said.words))):
        if found and found[-1].sort == "name" and found[-1].core <= last:
            continue
        is_noun = ends_noun(said, last) and not is_verbal(said, last)
        if is_noun or (
            said.words[last].subpos != "読点"
            and re.match("、?という[^こか]", said.text[said.words[last].end : said.words[last].end + 5])
        ):
            mention = _as_name(mention_ending(said, last, following=found[-1] if found else None))
            if is_noun or mention.sort == "name":
                found.append(mention)
    return tuple(reversed(found))


def _as_name(mention: Mention) -> Mention:
    """A name can be made of any words, as かに政宗 and 和んず are, so one that is introduced takes its whole clause."""
    said, last = mention.said, mention.last
    if (said.bracket_round(last) and mention.text[-1] in "』」") or (
        said.words[last].is_symbol and mention.sort != "name"
    ):
        return mention
    if mention.cue != "named" and not (mention.cue in ("offered", "found") and mention.sort == "name"):
        return mention
    first = clause_start(said, last)
    for index in range(first, min(mention.first, last)):
        word, following = said.words[index : index + 2]
        describes = word.inflection in ("連体形", "終止形") and following.pos not in ("助詞", "助動詞")
        if word.text == "ある" or (
            index > first and (describes or word.text in ("が", "を", "に", "で", "から", "も", "へ"))
        ):
            first = index + 1
    if (
        (said.words[last].pos in ("助動詞", "形容詞") and mention.first <= first < last)
        or first > last
        or said.words[last].end - said.words[first].start > 40
    ):
        return mention
    first = min(first, mention.core)
    return replace(mention, first=first, core=first, sort="name")


def mention_ending(said: Parse, last: int, *, first: int | None = None, following: Mention | None = None) -> Mention:
    rest = said.after(last)[:100]
    rest = rest[aside.end() :] if (aside := ASIDE.match(rest)) else rest
    after = said.words[last + 1 : last + 2]
    particle = after[0].text if rest and after[0].pos in ("助詞", "助動詞") else ""
    cued = _CUE.match(rest)
    cue = (cued.lastgroup or "") if cued else ""
    if particle == "の" and following and following.sort == "attribute" and following.first <= last + 2:
        cue = "owner"
    first = phrase_start(said, last) if first is None else first
    return Mention(said, first, max(compound_start(said, last), first), last, sort_of(said, last), particle, cue)


def is_verbal(said: Parse, last: int) -> bool:
    """Whether a noun is the stem of a verb or an adjective, as in 予約します, 予約可能 and 無料な."""
    after = said.words[last + 1 : last + 2]
    if not after or not said.after(last):
        return False
    if _POLITE_VERB.match(said.text, said.words[compound_start(said, last)].start):
        return True
    if after[0].lemma in _VERBALISERS or after[0].text == "可能":
        return said.words[last].usage.startswith("サ変") or said.words[compound_start(said, last)].lemma == "御"
    return after[0].text == "な" and not said.after(last).startswith(("なん", "なの"))
