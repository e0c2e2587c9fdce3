"""A turn's words, with the names that MeCab would lose made whole: those in hiragana, mistyped, or joined to って."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import OSA

from dialogue.morphology import Word, reading_of, split_words
from knowledge.answers.catalogue import Catalogue
from knowledge.answers.spelling import kanji_of, plain
from knowledge.concepts import key_of
from knowledge.vectors import shipped_vectors

_LONGEST_NAME = 12
_MOST_RESPELT = 3
_HIRAGANA = re.compile("[ぁ-ん][ぁ-んー]{2,}")
_KATAKANA = re.compile("[ァ-ヶ][ァ-ヶー]{4,15}")
_STARTS_WORD, _ENDS_WORD = (
    re.compile("[はのとやもがをにでてあ]?"),
    re.compile("$|[はのとやもがをにでだ]|って|さん|ど[こうれん]|い[くつ]|な[にん]|まだ"),
)
_CLIPPED = re.compile("(?<![一-龥ァ-ヶー])([ァ-ヶ][ァ-ヶー]{1,3}[ァ-ヶー一-龥]|[一-龥]{2,3})(?![一-龥ァ-ヶー])")
# MeCab does not know these contractions, and takes なに after a name for two particles.
_USUAL = {
    "なに": "何",
    "どんだけ": "どれだけ",
    "どっから": "どこから",
    "かかんの": "かかるの",
    "すんの": "するの",
    "あんの": "あるの",
    "なんだった": "何だった",
    "しりたい": "知りたい",
    "おせーて": "教えて",
}
_CASUAL = re.compile(
    "(?<![ぁ-ん])なに(?!わ|げ|いろ)|どんだけ|どっから|かかんの|すんの|(?<![ぁ-ん])なんだった|(?<![ぁ-ん])しりたい|おせーて|(?<![つこし])あんの(?=[?。]|$)"
)
# Word vectors are in order of frequency. 大学 is not short for 大阪学院.
_COMMON_WORDS = 12_000
# A shorter word is too often one letter, or no sound at all, from another.
_SHORTEST_MISTYPED = 5


class _Name(NamedTuple):
    start: int
    end: int
    text: str


def words_with_names(text: str, catalogue: Catalogue) -> list[Word]:
    text = _CASUAL.sub(lambda found: _USUAL[found[0]], text)
    words = split_words(text)
    names = [*_in_hiragana(text, words, catalogue), *_before_tte(text, words, catalogue)]
    names += [*_mistyped(text, words, catalogue), *_misconverted(words, catalogue), *_clipped(text, words, catalogue)]
    kept: list[_Name] = []
    for name in sorted(names, key=lambda name: name.start - name.end):
        if len(kept) < _MOST_RESPELT and all(name.end <= other.start or other.end <= name.start for other in kept):
            kept.append(name)
    if not kept:
        return words
    words, done = [], 0
    for start, end, spelt in sorted(kept):
        words += [
            *_words_between(text, done, start),
            Word(spelt, start, end, "名詞", "普通名詞", "一般", "*", spelt, spelt),
        ]
        done = end
    return words + _words_between(text, done, len(text))


def _words_between(text: str, start: int, end: int) -> list[Word]:
    return [word._replace(start=word.start + start, end=word.end + start) for word in split_words(text[start:end])]


def _named(names: Sequence[_Name], catalogue: Catalogue) -> list[_Name]:
    """Those that few enough rows have for them to be meant."""
    entries = catalogue.entries({key for name in names if catalogue.may_open(key := plain(name.text))})
    return [name for name in names if (e := entries.get(plain(name.text))) and (e.whole or 0 < len(e.part) <= 2)]


def _in_hiragana(text: str, words: Sequence[Word], catalogue: Catalogue) -> Iterator[_Name]:
    """MeCab splits 海風ともみじ after とも."""
    names = []
    for run in _HIRAGANA.finditer(text):
        letters = "".join(map(plain, run[0]))
        for start in range(len(letters) - 2) if len(letters) == len(run[0]) else ():
            for end in range(start + 3, min(start + _LONGEST_NAME, len(letters)) + 1):
                if not catalogue.may_open(letters[start:end]):
                    break
                if _STARTS_WORD.fullmatch(run[0][max(start - 1, 0) : start]) and _ENDS_WORD.match(run[0], end):
                    names.append(_Name(run.start() + start, run.start() + end, run[0][start:end]))
    for name in _named(names, catalogue):
        inside = [word for word in words if word.start < name.end and name.start < word.end]
        is_aligned = (inside[0].start, inside[-1].end) == name[:2]
        # A whole word of grammar, such as ください, is no name, even if one is read that way.
        if (name.start == 0 and inside[0].pos in ("動詞", "副詞") and len(inside) == 1) or (
            len(inside) > 1 and not (is_aligned and inside[0].pos in ("動詞", "形容詞", "助詞", "助動詞", "代名詞"))
        ):
            yield name


def _before_tte(text: str, words: Sequence[Word], catalogue: Catalogue) -> list[_Name]:
    """MeCab reads 雪の舞って as a verb. One word in kanji is not taken for a name, since 待って may well be a verb."""
    verbs = [n for n, word in enumerate(words) if word.text.endswith("っ") and text.startswith("て", word.end)]
    spans = [(word.start, words[n].end - 1) for n in verbs for word in words[max(n - _LONGEST_NAME, 0) : n]]
    spans += [(words[n].start, words[n].end - 1) for n in verbs if re.search("[ァ-ーa-zA-Z]っ$", words[n].text)]
    others = [_Name(words[n].start, words[n].end - 1, "ほう") for n in verbs if words[n].text == "ほうっ"]
    return others + _named([_Name(start, end, text[start:end]) for start, end in spans], catalogue)


def _mistyped(text: str, words: Sequence[Word], catalogue: Catalogue) -> Iterator[_Name]:
    """Katakana that is no word, and is one letter from just one name."""
    for run in _KATAKANA.finditer(text):
        inside = [word for word in words if run.start() <= word.start < run.end()]
        if all(len(word.text) > 2 and _is_known(word) for word in inside):
            continue
        keys = catalogue.keys_near(key := plain(run[0]), 2)
        near = [other for other in keys if len(other) >= _SHORTEST_MISTYPED and OSA.distance(key, other) <= 1]
        if near:
            names = _named([_Name(*run.span(), other) for other in near], catalogue)
            entries = catalogue.entries([name.text for name in names]).values()
            if len({(*entry.whole, *entry.part) for entry in entries}) == 1:
                yield max(names, key=lambda name: len(name.text))


def _clipped(text: str, words: Sequence[Word], catalogue: Catalogue) -> Iterator[_Name]:
    """デジパ and 就活 are made of the openings of a name's words. One that could be short for two rows is not taken."""
    for run in _CLIPPED.finditer(text):
        inside = [word for word in words if run.start() <= word.start < run.end()]
        key = plain(run[0])
        is_whole = bool(inside) and (inside[0].start, inside[-1].end) == run.span()
        if not is_whole or any(word.subpos == "数詞" for word in inside) or _is_common(inside):
            continue
        keys = catalogue.keys_near(key, 1 if kanji_of(key[0]) else 2)
        entries = catalogue.entries([other for other in keys if set(key) <= set(other)])
        wholes = {other: entry.whole for other, entry in entries.items() if len(entry.whole) == 1}
        things = [t for t in catalogue.things({row for (row,) in wholes.values()}) if _is_short_for(key, t.name)]
        if len(things) == 1:
            yield _Name(*run.span(), things[0].name)


def _is_common(words: Sequence[Word]) -> bool:
    return len(words) == 1 and 0 < shipped_vectors().row_of(key_of(words)) < _COMMON_WORDS and _is_known(words[0])


def _is_short_for(key: str, name: str) -> bool:
    """Each piece is a word's first kanji or first few kana. A last kanji, such as 士 or 語, may come along."""
    pieces: list[str] = []
    for word in filter(None, (plain(word.text) for word in split_words(name))):
        lengths = (1, len(word)) if kanji_of(word[0]) else (2, 3) if not pieces else (1, 2, len(word))
        pieces.append("|".join(re.escape(word[:length]) for length in lengths))
    rest = "".join(f"({piece})?" for piece in pieces[1:])
    return bool(pieces) and bool(re.fullmatch(f"({pieces[0]}){rest}", key))


def _is_known(word: Word) -> bool:
    # An unknown word takes the vector of its ending.
    row_of, key = shipped_vectors().row_of, key_of([word])
    return row_of(key) not in (0, row_of(key[1:]))


def _misconverted(words: Sequence[Word], catalogue: Catalogue) -> Iterator[_Name]:
    """住民表 sounds as 住民票 does, and differs from it in one kanji or one word."""
    for is_noun, group in groupby(words, key=lambda word: word.is_nominal):
        compound = list(group)
        typed = "".join(word.text for word in compound)
        if not is_noun or not 2 < len(typed) <= _LONGEST_NAME or not kanji_of(typed):
            continue
        # People and firms that sound alike are not the same.
        if any(word.subpos == "固有名詞" for word in compound):
            continue
        name = _Name(compound[0].start, compound[-1].end, plain(reading_of(typed)))
        if len(name.text) >= _SHORTEST_MISTYPED and _named([name], catalogue) and not catalogue.entries([plain(typed)]):
            entry = catalogue.entries([name.text])[name.text]
            held = "".join(thing.name for thing in catalogue.things(entry.whole or entry.part))
            slips = [sum(letter not in held for letter in kanji_of(word.text)) for word in compound]
            if typed not in held and (sum(slips) <= 1 or slips.count(0) == len(slips) - 1 > 0):
                yield name
