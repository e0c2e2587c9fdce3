"""What must never be inferred, whoever proposes it."""

import re
from collections.abc import Sequence

from dialogue.morphology import fold, nfkc
from dialogue.turns import Turn

_BREAK = re.compile(
    "別件|話[はが]?変わ|話を変え|(?:^|[、。!?\\s])ところで|それはそうと|それとは別|別の(?:話|件|質問|相談|こと)|違う(?:話|件|質問)"
    r"|(?:^|[、。\s]|あと|それと)(?:ほか|他)に(?:も|[、,]|聞|質問|伺|相談)|もう(?:一|ひと|1)[つ点件](?:質問|聞|伺|相談|いい|よろし|教)"
)
_COURTESY = (
    "(?:そう)?なん(?:です|だ)(?:よね|[ねかよ])?|そうだと思います|ですよね|ですね|もちろん(?:です)?|[確た]し?かに|[分わ]かります|へ[えぇ]?|本当ですか"
    "|はい|はーい|ええ|うん|いいえ|いえ|いや|ううん|そう(?:です|だ)?[ねかよ]?|なるほど(?:ですね?)?|あ+|えー?っ?と|では|じゃあ?|それでは"
    "|(?:どうも|本当に|色々と?|いろいろと?|ご?丁寧に|ご?親切に)?(?:ありがと|有難|有り難)う?(?:(?:ござ|御座)いま(?:す|した))?|どうも|サンキュー"
    "|(?:よく)?(?:[分わ]|解)か?(?:りました|った)|(?:了解|承知)(?:です|(?:いた|致)?しました)?|かしこまりました|ok(?:です)?|オッケー"
    "|助かりま(?:す|した)|すみません|大丈夫です|こんにちは|こんばんは|おはよう(?:ございます)?|さようなら|以上です|お?元気(?:ですか)?|お?疲れ(?:様|さま)(?:です|でした)?|おやすみ(?:なさい)?|失礼(?:いた|致)?します"
)
_REFUSING = (
    "(?:いり|要り|買い|し|頼み|使い|申し込み|行き)ません(?![か?？])|(?:いら|要ら|買わ|頼ま|使わ)ない(?!と|ほう|方|か)|必要(?:は|も)?(?:ない|あり|ござ)"
    "|不要|(?:(?<!で)|(?<=[ぁ-ん]ので))(?:結構|けっこう)です"
    "|やめ(?:[てとまる]|た)|止め(?:てお|とき|ます)|見送|遠慮|たくな[いく]|たくありません|(?:なく|無く|ないで)て?も?(?:いい|良い|大丈夫|構|かま)"
    "|興味[はが]?(?:ない|ありません(?!か))|また今度|考えてい?(?:ない|ません)"
    r"|^(?:いや|いえ|いいえ|ううん)[、, ]*(?:もう)?(?:いい|大丈夫)(?:です)?\W*$"
)
_REFUSAL = re.compile(_REFUSING)
_DISMISSED = re.compile(
    rf"[」』]?(?:(?:じゃ|では?)(?:なく|ない|ありません)|以外|(?:のほう|の方)?[はもを]?、?(?:もう|特に|別に|今回は|やっぱり|やはり)?"
    rf"(?:{_REFUSING}|(?<=[はもうに])(?:大丈夫(?!ですか|でしょ|[?])|いいです(?![かねよ])|いいや|問題(?:ない|ありません)|平気|違|無事|解決)))"
)
_RELAXING = re.compile(
    "[^れこ][はがで]?(?:な|無)くて?も?(?:いい|[良よ]い|大丈夫|構|かま|結構)|こだわ[りら]|問いません|(?:考慮|指定|限定|気に)(?:は)?し(?:ません|な)"
)
_NAMES_ITS_OWN = re.compile("(?<!今回)(?<!今日)(?<!今)(?<!必要)(?<!興味)[一-龥ァ-ヶーa-z][はを]")
_PERSON_WANTED = re.compile(
    "(?:担当|係|オペレーター?|スタッフ|人間|[人者員])(?:の[方人])?(?:に(?:つな|繋|[代替変か]わ)|と(?:話|はな))"
)
_NO = re.compile("いいえ|いえ|いや|ううん|イヤ")
_OFFERED = re.compile(
    "(?:など|等)?[はも]?、?(?:いかが|如何|どうで|が?おすすめ|が?お勧め|[がで]よろし|は[ごお][^。]*か)|、?という[^。]*(?:いかが|如何|どうで|興味)"
)
_EXAMPLE_BEFORE = re.compile(r"(?:例えば|たとえば|例[:)】]|例として|例\s|[(]例)[^。\n]*$")
_EXAMPLE_AFTER = re.compile(
    r"[^。\n]{0,30}?(?:」の(?:よう|様)に|」(?:など)?と(?:入力|話しかけ|聞いて|お尋ね|送))|[^。\nはをが]{0,24}?(?:など|等)"
)


def _plain(text: str) -> str:
    return nfkc(text).lower()


def is_bare(text: str) -> bool:
    """Whether a turn is only a yes, a no, thanks or a greeting."""
    return bool(re.fullmatch(rf"(?:{_COURTESY}|[\W_ーw]){{0,12}}", re.sub(r"[\W_]+", "、", _plain(text[:80]))))


def is_refusal(text: str) -> bool:
    """Whether a turn declines something, as 高いので買いません does."""
    return bool(_REFUSAL.search(text))


def is_relaxing(text: str) -> bool:
    """Whether a turn gives up a condition and goes on with the search, as 駐車場はなくても大丈夫です does."""
    return bool(_RELAXING.search(text))


def asks_for_a_person(text: str) -> bool:
    """Whether a turn asks to be put through to someone, as 担当者につないで does."""
    return bool(_PERSON_WANTED.search(text))


def says_no(text: str) -> bool:
    return bool(_NO.match(text.strip()))


def breaks_topic(text: str) -> bool:
    """Whether a turn says that it leaves the subject, as 別件ですが does."""
    return bool(_BREAK.search(_plain(text)))


def break_offset(text: str) -> int | None:
    """Where a turn leaves the subject. What it says before that is still about the old one."""
    found = _BREAK.search(text)
    return found.start() if found else None


def topic_start(turns: Sequence[Turn]) -> int:
    """The index of the user's latest turn that broke with what came before, or 0."""
    breaks = (n for n in reversed(range(len(turns))) if turns[n].speaker == "user" and breaks_topic(turns[n].text))
    return next(breaks, 0)


def is_example(turn: Turn, start: int, end: int) -> bool:
    """Whether the bot gave these words only to show what could be said, as in 商品名（例：炊飯器）."""
    if turn.speaker != "bot" or start >= len(turn.text) or _OFFERED.match(turn.text, end):
        return False
    return bool(_EXAMPLE_BEFORE.search(_plain(turn.text[:start])) or _EXAMPLE_AFTER.match(turn.text, end))


def is_dismissed(turns: Sequence[Turn], name: str) -> bool:
    """Whether the user's last word on a thing was to refuse it, deny it or call it fine, by name or without one."""
    name, refused = re.sub("^[おご](?=..)", "", fold(name)), False
    for turn in reversed(turns):
        text = fold(turn.shown)
        at = text.rfind(name)
        if at >= 0 and (refused or turn.speaker == "user"):
            return refused or bool(_DISMISSED.match(text, at + len(name)))
        if turn.speaker == "user":
            # A refusal that names nothing is of what the last exchange was about.
            refused = is_refusal(text) and not is_relaxing(text) and not _NAMES_ITS_OWN.search(text)
    return False
