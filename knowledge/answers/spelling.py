"""The keys under which a run of words meets another spelling of it. Catalogues store them, so they cannot change."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from dialogue.morphology import Word, split_words
from dialogue.names.spelling import spell

# The point in 1.5L and the signs in C++ and C# tell names apart.
_PUNCTUATION = re.compile(r"[^\w.+#]|_|(?<!\d)\.|\.(?!\d)")
_HIRAGANA = re.compile("[ぁ-ん]+")
_POTENTIAL = re.compile("[えけげせてねべめれ]る$")
_SENTENCE_MARKS = frozenset("。、?!,")
# These stand in too many words to say that two are related.
PLAIN_KANJI = frozenset(
    "日時分年月間期人者員名品物数量料金代額価用方法所場地業店館会大小中上下出入本体化的性度可不無有最対発開定電予食合"
)


def kanji_of(text: str) -> str:
    return re.sub("[^一-龥]", "", text)


@lru_cache(maxsize=1 << 15)
def plain(text: str) -> str:
    """Without width, case, punctuation or the difference between the two kinds of kana."""
    return _PUNCTUATION.sub("", spell(text).key)


def surfaces(words: Sequence[Word]) -> list[str]:
    keys = [plain(word.text) for word in words]
    for n in range(1, len(words) - 1):
        if words[n].text == "." and keys[n - 1].isdigit() and keys[n + 1][:1].isdigit():
            keys[n] = "."
    return keys


def lemma(word: Word) -> str:
    """The same for 紫陽花 and あじさい, or 咲く and 咲いた. A name's lemma is only its reading, so it is not used."""
    # いつ and 何時 have one lemma, as do どっち and どなた.
    return plain(word.text if word.subpos in ("固有名詞", "数詞") or word.pos == "代名詞" else word.lemma)


def is_katakana(letter: str) -> bool:
    return "ァ" <= letter <= "ー"


def is_grammar(word: Word) -> bool:
    return word.pos in ("助詞", "助動詞") or word.is_symbol


def spellings(words: Sequence[Word]) -> set[tuple[str, ...]]:
    """A key for each word: as typed, and in dictionary form without the grammar that casual speech drops."""
    kept = [word.text in ("から", "まで") or not (is_grammar(word) or word.lemma == "御") for word in words]
    lemmas = tuple(lemma(word) if keep else "" for word, keep in zip(words, kept, strict=True))
    # A word in kana, such as かける, has several lemmas.
    bases = tuple(plain(word.base) if keep else "" for word, keep in zip(words, kept, strict=True))
    return {tuple(surfaces(words)), lemmas, bases}


def wording_keys(text: str) -> set[str]:
    """Leaves out keys that would say too little: 買う for 買える, and なん for a misread なんじ."""
    words = split_words(text)
    keys = set(map("".join, spellings(words)))
    if len(words) > 1 and _HIRAGANA.fullmatch(text) and not any(word.pos == "動詞" for word in words):
        return {plain(text)}
    if any(w.pos == "動詞" and _POTENTIAL.search(w.base) and not _POTENTIAL.search(w.lemma) for w in words):
        return {plain(text), "".join(plain(word.base) for word in words if not is_grammar(word))}
    return keys - {""}


def runs(
    words: Sequence[Word], keys: Sequence[str], may_open: Callable[[str], bool], *, across_marks: bool = False
) -> Iterator[tuple[int, int, str]]:
    """The bounds and key of each run of words, for as long as `may_open` holds of its key."""
    for first in range(len(words)):
        key = ""
        for last in range(first, len(words)) if keys[first] else ():
            if not across_marks and words[last].text in _SENTENCE_MARKS:
                break
            if keys[last]:
                key += keys[last]
                if not may_open(key):
                    break
                yield first, last + 1, key
