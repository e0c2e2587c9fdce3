"""A reaction that turns the user's words round: 読んでいないです must not come back as 読んでいるんですね."""

import re
from collections.abc import Iterator, Sequence

from dialogue.morphology import Word
from knowledge.concepts import is_content

_NEGATIVES = ("ない", "無い", "ず")
_AUXILIARIES = ("居る", "有る", "無い", "為る", "出来る", "事", "見る", "来る", "行く", "仕舞う", "呉れる", "貰う")
# These hold a negative and deny nothing: a duty, a guess, an invitation, or "only".
_NO_DENIAL = re.compile(
    r"な(?:いと|ければ|きゃ|くちゃ|くては)|ねば|かも|(?:ない(?:です|でしょう)?|ません)(?:か(?!ら|っ)|\?)|しか|ないかな"
)
_STATED = re.compile(r"(?:です|ます|でした|ました|ません)よ?ね?[。!]*$")


def reverses(reaction: Sequence[Word], said: Sequence[Word]) -> bool:
    """Whether the predicate that `reaction` ends on is one that the user only ever gave the other way."""
    text = "".join(word.text for word in reaction)
    if not _STATED.search(text) or "AI" in text or text.startswith("すみません"):
        return False
    for lemma, is_denied, end in list(_predicates(reaction))[-1:]:
        theirs = {denied for other, denied, _ in _predicates(said) if other == lemma}
        if end == len(reaction) and is_denied is not None and theirs == {not is_denied}:
            return True
    return False


def _predicates(words: Sequence[Word]) -> Iterator[tuple[str, bool | None, int]]:
    """Each one's lemma, whether it is denied (None if that is unclear), and where its ending stops."""
    for start, word in enumerate(words):
        if not _is_predicate(word, words[start - 1 : start], words[start + 1 : start + 3]):
            continue
        end = start + 1
        while end < len(words) and _goes_on(words[end], words[end - 1]):
            end += 1
            # 怖くて見られない denies the seeing, not the fear.
            if word.pos == "形容詞" and words[end - 1].text == "て":
                break
        chain = words[start:end]
        if any(after.lemma == "事" for after in chain[-2:]):
            continue
        is_denied = sum(part.lemma in _NEGATIVES for part in chain) % 2 == 1
        around = "".join(part.text for part in words[max(start - 1, 0) : end + 1])
        lemma = "有る" if word.lemma == "無い" else word.lemma
        yield lemma, None if _NO_DENIAL.search(around) else is_denied, end


def _is_predicate(word: Word, before: Sequence[Word], after: Sequence[Word]) -> bool:
    if word.lemma in ("有る", "無い", "居る", "出来る"):
        return any(other.text in ("が", "は", "も") or other.pos == "副詞" for other in before)
    if word.pos == "名詞":
        return is_content(word) and any(
            other.lemma in ("為る", "出来る") or (word.usage.endswith("形状詞可能") and other.lemma in ("だ", "です"))
            for other in after[: 1 + any(other.text in "はをも" for other in after[:1])]
        )
    return is_content(word)


def _goes_on(word: Word, previous: Word) -> bool:
    if previous.text in ("けど", "が", "から", "ので", "し", "のに") and previous.subpos == "接続助詞":
        return False
    if word.is_symbol:
        return word.text in "。!"
    return previous.text not in "。!" and (word.pos in ("助詞", "助動詞") or word.lemma in _AUXILIARIES)
