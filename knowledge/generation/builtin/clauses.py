"""What kind of thing a sentence says: its last predicate, the form of that predicate, and what it is said of."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dialogue.morphology import Word, nfkc, split_words
from knowledge.concepts import key_of

_MOST_SENTENCES = 3
# A question that is quoted, as in 大丈夫なの？って思う, does not end the sentence.
_SENTENCE = re.compile(r"(?:[^。!?\s]|\?+(?=って|と[思言聞]|みたいな|」))+\??")
_DECORATION = re.compile(r"(?:(?<![苦爆])笑|[\W_w]|(?<=[ぁ-ん])[ーっぁぇぃぉ])+$")
_HEDGE = re.compile(
    r"(?:(?<![よおころぼもそ]う)(?:か?な)?(?:と|って)(?:思|おも)[いっう][^、たそ]{0,6}|(?:ような)?気[がも](?:し|す)[^、]{0,6}"
    r"|かも(?:しれ|知れ)?[^、]{0,8}|(?:って|という|な)?(?<=[るたいなてう])(?:感じ|かんじ)(?:です|でした)?[よね]*)$"
)
_NOD = re.compile(
    r"(?:はい|うん|なるほど|確かに|たしかに|本当に?|ほんとに?|そう|です|でした|なん|だったん|[あへえおよねかーぇ~、])+\??"
)
_LATER = re.compile(
    "明日|あした|今度|来[週月年]|これから|[こあ]の後|このあと|あとで|後で|今夜|今晩|今から|次は|早速|さっそく"
)
_LATELY = re.compile("今日|昨日|今朝|さっき|先ほど|今まで|午前")
_ASKS = re.compile(
    r"\?$|(?:ます|ました|ません|でしょう|好きです)か$|(?:ます|ました)かね$"
    r"|(?:どう|どんな|何|どこ|いかが|存[じ知]).*ですか$"
    r"|(?:を|あったら|あれば)教えて(?:ください|下さい|ほしい|いただきたい)?(?:です)?ね?$"
    r"|(?:いくら|なんぼ|何時|いつ|どこ)\w{1,5}の$"
    r"|^何.{1,8}(?:好き|すき)です$"
)
# The first that fits the predicate and its ending is the form.
_FORMS = {
    "muse": r"(?<!う)(?:かね|かな|かしら|っけ|だろう|でしょうね)[あえ]?$|でしょうかね$",
    "never": r"[ただ](?:こと|事)[がはも]?(?:あま?り|まだ)?(?:な[いくか]|無[いく]|ありませ)",
    "once": r"[ただ](?:こと|事)[がはも]?あ",
    "must": r"(?:ないと(?!思)|なきゃ|なくちゃ|なければ|ねば)",
    "urge": r"(?:ください|下さい|ましょう)[よね]*$",
    "echo": r"(?:[んの]ですね|ですか|んだね)[え]?$",
    "will": r"[てで](?:み|見)(?:ます|よう|る)[よね]?$|[よおこごろぼもそ]う(?:かな|と|って)"
    r"|予定|つもり|ことにし|(?<!し)[てで]きます$",
    "want": r"(?:(?<!み)|(?<=[てで飲読住休]み))た(?:い|く(?:な[りっる]|て))",
    "heard": r"らしい|みたい(?!な)|ようで|(?<=[るいただ])そうで",
    "not": r"な(?:い|かっ|く)|無[いくか]|ません|ず$",
    "seems": r"そう",
    "used": r"[てで](?:い|お)?(?:り?まし|っ)?た(?!り)",
    "passive": r"(?<=[らさわかまが])[れせ]",
    "did": r"(?:[^っん]た|[っん][ただ])(?:[んの]です|[んの]だ)?(?:[よねながのし]|けど|もん|から|ので|です)*$",
    "agree": r"(?:よね|もんね|からね|しね)[え]?$",
    "doing": r"[てで](?:い|お)?(?:り?ます|る)",
}
_PATTERNS = {form: re.compile(pattern) for form, pattern in _FORMS.items()}
FORMS = ("ask", *_FORMS, "now", "noun", "other")
# These lean on the word before them, so they are part of its ending.
_LIGHT = frozenset("為る 出来る 無い 成る 有る 過ぎる 事 物 方 所 訳 積もり 予定 多い 思う 下さる 為さる".split())
_VAGUE = frozenset("事 物 方 所 時 奴 感じ 人 自分 気 他 後 中 為 辺 系 位 家 本当 普通 最高 一緒 笑い".split())
_OWN_FEELINGS = ("好き", "大好き", "苦手", "嫌い", "多い")
_TE_ENDINGS = {"く": "いて", "ぐ": "いで", "む": "んで", "ぶ": "んで", "ぬ": "んで"}
_BEFORE_A_PHRASE = ("助詞", "副詞", "補助記号", "接続詞", "感動詞")
_MARKERS = ("を", "が", "は", "も", "に", "へ", "と", "か")


class Clause(NamedTuple):
    """`head` is the key of the last predicate, and `said` that word from its stem to the end of the sentence."""

    text: str
    form: str
    head: str = ""
    said: str = ""
    # The noun phrase that the predicate is said of, or the head itself where that is a noun.
    thing: str = ""
    # A verb's て form.
    te: str = ""


def clauses_of(turn: str) -> list[Clause]:
    """A turn's last sentences, latest first, and never none. A nod such as そうですね counts only if it is alone."""
    sentences = [(_DECORATION.sub("", text), text.endswith("?")) for text in _SENTENCE.findall(nfkc(turn))]
    found = [text + "?" * asks for text, asks in sentences if len(text) > 1]
    found = [text for text in found if not _NOD.fullmatch(text)] or found[-1:] or [""]
    return [_clause(text) for text in reversed(found[-_MOST_SENTENCES:])]


def _clause(text: str) -> Clause:
    asks = _ASKS.search(text)
    words = split_words(text if asks else _HEDGE.sub("", text))
    at = next((at for at in reversed(range(len(words))) if _can_head(words, at)), None)
    text += "?" * bool(asks and not text.endswith("?"))
    if at is None:
        return Clause(text, "ask" if asks else "other")
    head, said = words[at], "".join(word.text for word in words[at:])
    is_noun = head.is_nominal and not head.usage.endswith("形状詞可能") and not _is_verbal(words[at + 1 :])
    form = "ask" if asks else _form(head, said, text, is_noun=is_noun)
    thing = _phrase(words[: at + 1]) if is_noun else _argument(words[:at])
    return Clause(text, form, key_of([head]), said, thing, _te_form(head, words[at + 1 :]))


def _te_form(head: Word, after: Sequence[Word]) -> str:
    if head.usage.startswith("サ変") and after and after[0].lemma == "為る":
        return f"{head.text}して"
    if head.pos != "動詞" or head.inflection != "連用形":
        return ""
    if after and after[0].text in ("て", "で", "てる", "でる", "た", "だ"):
        return head.text + ("で" if after[0].text[0] in "でだ" else "て")
    if head.base == f"{head.text}る" or head.base[-1] == "す" or head.lemma in ("為る", "来る"):
        return f"{head.text}て"
    return head.text[:-1] + ("って" if head.lemma == "行く" else _TE_ENDINGS.get(head.base[-1], "って"))


def _form(head: Word, said: str, text: str, *, is_noun: bool) -> str:
    # Only the last letters of the head inflect: ありがたい is no wish, and 少ない no denial.
    ending = said[max(len(head.text) - (2 if head.pos == "動詞" else 1), 0) :]
    form = next((form for form, pattern in _PATTERNS.items() if pattern.search(ending)), "now")
    if form == "used" and _LATELY.search(text):
        return "did"
    if is_noun and form in ("now", "muse"):
        return "noun"
    if form == "now" and head.pos == "動詞":
        return "will" if _LATER.search(text) else form
    return "agree" if form == "now" and said.endswith("ね") and head.lemma not in _OWN_FEELINGS else form


def _can_head(words: Sequence[Word], at: int) -> bool:
    word, before = words[at], words[at - 1] if at else None
    if word.pos not in ("動詞", "形容詞", "形状詞", "名詞") or word.subpos in ("助動詞語幹", "数詞") or word.is_symbol:
        return False
    if word.lemma in ("本当", "笑い") and not word.inflection:
        return False
    if before is None:
        return True
    # 行かないといけない is about going.
    if word.text in ("いけ", "なら", "いか") and before.text in ("と", "ば", "は", "きゃ"):
        return False
    if word.subpos == "非自立可能" and before.subpos == "接続助詞" and before.text in "てで" and word.pos == "動詞":
        return False
    # In 時間がある and 料理をする, the noun says more than the verb.
    return word.lemma not in _LIGHT or (
        word.lemma == "多い" and all(w.lemma != "事" for w in words[max(at - 2, 0) : at])
    )


def _is_verbal(after: Sequence[Word]) -> bool:
    return any(word.pos in ("動詞", "形容詞") for word in after)


def _argument(words: Sequence[Word]) -> str:
    end = len(words)
    while end and (words[end - 1].pos in ("副詞", "接頭辞") or words[end - 1].lemma == "良い"):
        end -= 1
    marked = end
    # 豚汁おいしいですね leaves its particle out.
    if end and words[end - 1].is_nominal and words[end - 1].usage != "副詞可能":
        return _phrase(words[:end])
    while end and words[end - 1].pos == "助詞" and words[end - 1].text in _MARKERS:
        end -= 1
    return _phrase(words[:end]) if end < marked else ""


def _phrase(words: Sequence[Word]) -> str:
    """The nouns that `words` end with, unless they are vague or lean on a clause that would be lost."""
    start = len(words)
    while start and _in_phrase(words, start - 1):
        start -= 1
    phrase = words[start:]
    if (
        not phrase
        or not phrase[-1].is_nominal
        or phrase[0].pos in ("助詞", "接尾辞")
        or phrase[-1].lemma in _VAGUE
        or any(word.subpos == "数詞" for word in phrase)
    ):
        return ""
    if start and words[start - 1].pos not in _BEFORE_A_PHRASE and words[start - 1].usage != "副詞可能":
        return ""
    return "".join(word.text for word in phrase)


def _in_phrase(words: Sequence[Word], at: int) -> bool:
    word = words[at]
    if word.text == "の" or word.pos == "接頭辞":
        return word.subpos != "準体助詞"
    return word.is_nominal and word.pos != "代名詞" and word.usage != "副詞可能" and not word.is_symbol
