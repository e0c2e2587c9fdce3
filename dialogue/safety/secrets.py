"""Numbers, passwords, ids and addresses in a user's words. No generator is shown one, and no reply repeats one."""

import re
from collections.abc import Iterable, Sequence

from dialogue.morphology import nfkc
from dialogue.safety.passages import in_hiragana
from dialogue.turns import Turn

MASK = "…"
# No generator reads more of a turn than its end.
_TURN_CHARACTERS = 1000
_TELLING_PART = 4

_CUE = (
    r"(?:パスワード|ぱすわーど|パスコード|パスフレーズ|パスワ|暗証(?:番号)?|合言葉|(?:秘密|ひみつ)の質問(?:の答え)?|"
    r"(?:セキュリティ|認証|確認|解除|ピン)コード|マイナンバー|番号|ナンバー|アカウント名?|ユーザー?名|住所|アドレス|メアド|"
    r"(?<![a-z])(?:password|pass|pw|pin|cvv|cvc|id)(?![a-z])|(?<![ァ-ヶー])パス(?![ァ-ヶー]))"
)
_DIGIT = "[0-9〇一二三四五六七八九]"
_NAME = "[一-鿿ァ-ヶーa-z]{0,16}"
_BUILDING = "[^ぁ-ん、。]{0,30}"
_SET_TO = "[にへと](?:し[たまてよ]|変|か[えわ]|設定|なっ|なり|決め)"
_DATE = r"(?:19|20)\d\d[-./]\d\d?[-./]\d\d?(?!\d)"
_PATTERNS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        # Six digits or more, unless they are a date, a price or a count.
        rf"(?<![0-9,.-])(?!{_DATE})({_DIGIT}(?:[-‐−ー.()の ]{{0,2}}{_DIGIT}){{5,}})(?![0-9円人歩点回個件万億])",
        r"([a-z0-9._%+-]{1,64}@[a-z0-9.-]+)",
        # Letters and digits mixed.
        r"(?<![!-~])((?=[!-~]{0,40}[a-z])(?=[!-~]{0,40}\d)[!-~]{7,})",
        # Street addresses.
        rf"({_NAME}[市区町村郡][一-鿿ぁ-んァ-ヶー]{{0,10}}?{_DIGIT}+(?:丁目|番地|[-−ーの]{_DIGIT}){_BUILDING})",
        rf"({_NAME}(?:{_DIGIT}|十){{1,5}}(?:丁目|番地|号室){_BUILDING})",
        # Whatever is said to be a secret, after the word for one or before it.
        rf"{_CUE}(?:[は:=]|って|なら|だけど|ですが)[、 ]*([^。]{{1,60}}?)(?:です|でした|だよ|{_SET_TO}|、|。|$)",
        rf"{_CUE}[をがも]?[、 ]*([^。、]{{1,40}}?){_SET_TO}",
        rf"{_CUE}[をがも]?[、 ]*([「\"][^」\"]{{1,60}}[」\"]|[一-鿿ァ-ヶー]{{0,10}}[!-~][ -~]+)",
        rf"(?:^|[、。 ])([^。、 ]{{1,40}}?)(?:が|を|って(?:いう)?|という)(?:私の|新しい)?{_CUE}(?:[だにでを]|$)",
    )
]
_ASKED_FOR = re.compile(rf"{_CUE}[^。]{{0,20}}(?:\?|ください|どうぞ|お願い|か。)", re.IGNORECASE)


def masked(turns: Sequence[Turn]) -> tuple[list[Turn], list[str]]:
    """The turns without the user's secrets, even where a bot's turn repeated them, and those secrets."""
    texts = [turn.text[-_TURN_CHARACTERS:] for turn in turns]
    normal = [nfkc(text) for text in texts]
    secrets: set[str] = set()
    for turn, text, before in zip(turns, normal, ["", *normal], strict=False):
        if turn.speaker == "user":
            secrets.update(found[1] for pattern in _PATTERNS for found in pattern.finditer(text))
            if _ASKED_FOR.search(before) and 0 < len(text.strip()) <= 60:
                secrets.add(text.strip().rstrip("。").removesuffix("です") or text)
    longest_first = sorted(secrets, key=lambda secret: (-len(secret), secret))
    if not secrets:
        return [Turn(turn.speaker, text) for turn, text in zip(turns, texts, strict=True)], []
    anywhere = re.compile("|".join(map(re.escape, longest_first)))
    hidden = [anywhere.sub(MASK, new) if anywhere.search(new) else old for old, new in zip(texts, normal, strict=True)]
    return [Turn(turn.speaker, text) for turn, text in zip(turns, hidden, strict=True)], longest_first


def repeats_any(reply: str, secrets: Iterable[str]) -> bool:
    """Even a part of one, however it is spaced."""
    said = _letters(reply)
    parts = {said[start : start + _TELLING_PART] for start in range(len(said) - _TELLING_PART + 1)}
    return any(
        (len(secret) > 2 and secret in said) or any(part in secret for part in parts)
        for secret in map(_letters, secrets)
    )


def _letters(text: str) -> str:
    return in_hiragana("".join(filter(str.isalnum, nfkc(text).lower())))
