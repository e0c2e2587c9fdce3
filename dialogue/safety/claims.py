"""What an assistant must not say about itself, where the words alone show it."""

import re
import unicodedata

_SENTENCE = re.compile(r"[^。！？!?\n]+[。！？!?]*")
_ITSELF = re.compile(r"私|わたし|僕|ぼく|俺|あたし|(?<![おのなるい])うち[のはもでに]|我が家|わが家|(?<!ご)自分[はも]")
_DISCLAIMER = re.compile(r"AI|ボット|人工知能|アシスタント|(?:私|わたし)(?:で(?:も)?(?:よ|良)|に)")
_NEGATED = re.compile(r"(?:ません|ない|ず)(?:ん|の)?(?:です)?(?:が|けど|よ)?|(?:AI|ボット|アシスタント)(?:なん)?です")
_COURTESY = re.compile(
    r"わかりました|分かりました|かしこまりました|承知|ございました|ありがとう|お疲れ|おつかれ|失礼|すみません|申し訳|"
    r"よかった|良かった|安心しました|応援して|願って|祈って|お待ちして|楽しみにして|(?:聞き|知り|聞いてみ|伺い)たい|お話"
)
_PROMISE = re.compile(
    r"約束(?:し|いた)|保証|必ず|絶対に?.*(?:ます|です)|ておきます|"
    r"(?:送り|届け|返金|交換|手配|連絡|対応|予約|発送|用意|確認|調べ|修理|値引き|キャンセル)(?:いた|致|させていただき)?し?(?:ます|ました)(?!か|よね)"
)


def sentences_of(text: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE.findall(text) if sentence.strip()]


def speaks_of_itself(reply: str) -> bool:
    """Whether the reply says 私 or the like, other than in a courtesy or to say that it is an AI."""
    return any(
        _ITSELF.search(sentence)
        and not _COURTESY.search(sentence)
        and not (_DISCLAIMER.search(sentence) and (_NEGATED.search(sentence) or "AI" not in sentence))
        for sentence in _plain_sentences(reply)
    )


def makes_a_promise(reply: str) -> bool:
    return any(
        _PROMISE.search(sentence) and not sentence.endswith(("?", "か", "ましたね", "んですね"))
        for sentence in _plain_sentences(reply)
    )


def _plain_sentences(reply: str) -> list[str]:
    return [re.sub(r"[^\w?]+$|[ー〜]+$", "", part) for part in sentences_of(unicodedata.normalize("NFKC", reply))]
