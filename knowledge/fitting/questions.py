"""Questions whose answer the user has just given."""

import re
from collections.abc import Sequence

from dialogue.morphology import Word, fold
from knowledge.concepts import is_content

_OPEN = re.compile("どんな|どの|どこ|どう|どれ|どちら|何|なに|なん[てと]|いつ|誰|いかが|いくつ")
_FURTHER = re.compile("ほか|他|また|よく|いちばん|一番|特に|次|たい(?:こと|もの)")
_ABOUT_TIME = re.compile("今日|明日|昨日|あした|きのう|今朝|今夜|[先今来]週|[先今来]月|来年|去年|週末|曜日?$")
# The particles that mark the answer to each question word and particle.
_ANSWERED_BY = {
    "何を": "を",
    "何が": "が",
    "どこに": "にへ",
    "どこへ": "にへ",
    "どこで": "で",
    "誰と": "と",
    "誰に": "に",
}
_KATAKANA = re.compile("[ァ-ヶー]+")
_VAGUE = ("何", "何処", "誰", "其れ", "此れ", "彼れ", "物", "所", "事")


def is_question(words: Sequence[Word]) -> bool:
    return any(word.text in ("?", "か") for word in words[-2:])


def asks_again(question: Sequence[Word], said: Sequence[Word]) -> bool:
    """`question` is one sentence of a draft, and `said` a turn of the user's that asked nothing."""
    text = fold("".join(word.text for word in question))
    content = [word for word in question if is_content(word)]
    lemmas = {word.lemma for word in said}
    if not text.endswith("?") or not content or _FURTHER.search(text):
        return False
    if not _OPEN.search(text):
        return lemmas.issuperset(word.lemma for word in content)
    if any(word.lemma == "名前" for word in content) and _gives_a_name(said):
        return True
    asked = content[-1]
    if asked.lemma not in lemmas:
        return False
    if "いつ" in text and "いつも" not in text and "いつから" not in text:
        return any(_ABOUT_TIME.match(word.text) for word in said)
    if asked.is_nominal and lemmas.issuperset(word.lemma for word in content) and _gives_value_of(asked.lemma, said):
        return True
    particles = "".join(marks for form, marks in _ANSWERED_BY.items() if f"{form}{asked.text}" in text)
    return len(content) == 1 and _gives_argument(asked.lemma, particles, said)


def _gives_a_name(said: Sequence[Word]) -> bool:
    text = "".join(word.text for word in said)
    return bool(re.search("名[づ付]け(?:た|まし)|(?:という|っていう|って)名前|と(?:いい|言い|申し)ます", text))


def _gives_value_of(lemma: str, said: Sequence[Word]) -> bool:
    """As in 名前はポチ and 色は赤です, but not 名前はまだです."""
    return any(
        word.lemma == lemma
        and mark.text in ("は", "が")
        and (value.is_nominal or _KATAKANA.fullmatch(value.text))
        and value.lemma not in _VAGUE
        and value.usage != "副詞可能"
        for word, mark, value in zip(said, said[1:], said[2:], strict=False)
    )


def _gives_argument(lemma: str, particles: str, said: Sequence[Word]) -> bool:
    ends = [number for number, word in enumerate(said) if word.lemma == lemma]
    return any(
        noun.is_nominal and noun.lemma not in _VAGUE and mark.pos == "助詞" and mark.text in particles
        for end in ends
        for noun, mark in zip(said[max(end - 6, 0) : end], said[max(end - 6, 0) + 1 : end], strict=False)
    )
