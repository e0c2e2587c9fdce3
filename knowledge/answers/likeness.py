"""The columns that a word in no list may still ask for, by its kanji, its vector, or the values that they hold."""

import re
from collections.abc import Collection, Sequence

from dialogue.morphology import Word, nfkc, split_words
from knowledge.answers.catalogue import Column
from knowledge.answers.spelling import PLAIN_KANJI, kanji_of, plain, surfaces
from knowledge.concepts import is_content, key_of
from knowledge.vectors import shipped_vectors

_ALIKE_COSINE, _LISTED_COSINE = 0.7, 0.8
# Enough for two words that also share a kanji.
_AKIN_COSINE = 0.42
_SHORT_CELL = 20
_NOTE = re.compile(r"[(\[【].*?[)\]】]")


def without_note(heading: str) -> str:
    return _NOTE.sub("", nfkc(heading))


class Likeness:
    """Each method gives the numbers of columns."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self.headings = [plain(without_note(column.heading)) for column in columns]
        self._words = [(n, w) for n, c in enumerate(columns) for w in split_words(c.heading) if is_content(w)]
        self._vectors = shipped_vectors().of(key_of([word]) for _, word in self._words)
        self._values = ["|".join(plain(cell) for cell in c.samples if len(cell) < _SHORT_CELL) for c in columns]
        lists = [(n, cell) for n, c in enumerate(columns) for cell in c.samples if "、" in cell and "。" not in cell]
        nouns = ((n, w) for n, cell in lists for w in split_words(cell) if w.subpos == "普通名詞" and is_content(w))
        self._listed = sorted({(n, key_of([word])) for n, word in nouns})
        self._listed_vectors = shipped_vectors().of(key for _, key in self._listed)

    def spelt_by(self, words: Sequence[Word]) -> set[int]:
        """Those whose heading is made of the words' kanji, as 繰越 is of 繰り越せる, and 積雪 of 雪が積もる."""
        stems = [kanji_of(word.text) or kanji_of(word.lemma) for word in words]
        spelt = {"".join(stems), "".join(reversed(stems))} if all(stems) else set()
        whole = {n for n, heading in enumerate(self.headings) if len(own := kanji_of(heading)) > 1 and own in spelt}
        return whole or {n for n, word in self._words if len(words) > 1 and word.text in spelt}

    def akin(self, compound: Sequence[Word]) -> set[int]:
        """Those whose heading starts as a compound does (勤務先 for 勤務地) or abbreviates it (社保, ナビ)."""
        keys = surfaces(compound)
        initials = "".join(key[:1] for key in keys)
        return {
            n
            for n, heading in enumerate(self.headings)
            if (len(keys) > 1 and len(keys[0]) > 1 and heading[:-1] == keys[0])
            or (len(heading) > 1 and (heading == initials or "".join(keys).endswith(heading)))
        }

    def holding(self, word: Word) -> set[int]:
        """The one whose values speak of such things, as a list with 鶏肉 does of 豚肉."""
        key = plain(word.text)
        if (
            len(found := {n for n, text in enumerate(self._values) if (len(key) > 1 or key >= "一") and key in text})
            != 1
        ):
            cosines = self._listed_vectors @ shipped_vectors().of([key_of([word])])[0]
            found = {n for (n, _), cosine in zip(self._listed, cosines, strict=True) if cosine >= _LISTED_COSINE}
        return found if len(found) == 1 else set()

    def sharing_kanji(self, roots: Collection[frozenset[str]], among: Collection[int]) -> set[int]:
        """The one whose heading has every kanji of some root."""
        found = {n for n in among for root in roots if root.issubset(self.headings[n])}
        return found if len(found) == 1 else set()

    def done_in(self, verb: Word, among: Collection[int]) -> set[int]:
        """The one whose heading is made from a verb, as 出し物 and 差出場所 are from 出す."""
        stem = kanji_of(verb.text)
        found = {n for n, word in self._words if n in among and stem and stem in word.text + word.lemma}
        return found if len(found) == 1 else set()

    def alike(self, word: Word, among: Collection[int], *, loosely: bool) -> set[int]:
        """As 寒い asks for 耐寒性, and 妊婦 for 妊娠中. `loosely`, one shared kanji is enough."""
        stem = word.text if word.pos == "名詞" else kanji_of(word.lemma)[:1]
        # One kanji of a verb is too little: 食べる does not ask for 食塩, nor 合う for 歩合.
        is_telling = len(stem) > 1 or (bool(stem) and word.pos == "形容詞")
        key, is_noun = plain(stem), word.pos == "名詞" and stem not in PLAIN_KANJI
        inside = {
            n
            for n in among
            if (is_telling and key in self.headings[n]) or (is_noun and key and self.headings[n].endswith(key))
        }
        cosines = self._vectors @ shipped_vectors().of([key_of([word])])[0]
        near = [
            (n, other.text + other.lemma, cosine)
            for (n, other), cosine in zip(self._words, cosines, strict=True)
            if n in among
        ]
        letters = set(kanji_of(stem)) - PLAIN_KANJI
        sharing = [(n, other, cosine) for n, other, cosine in near if letters.intersection(other)]
        # 休講 and 開講 are two sorts of one thing, and not the same.
        loose = {n for n, other, _ in sharing if loosely and not (len(stem) > 1 and other.endswith(stem[-1]))}
        return (
            inside
            or {n for n, _, cosine in near if cosine >= _ALIKE_COSINE}
            or {n for n, _, cosine in sharing if cosine >= _AKIN_COSINE}
            or (loose if len(loose) == 1 else set())
        )
