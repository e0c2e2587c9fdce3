"""The keys of a row's name, and where a turn says one, whole or in part."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dialogue.morphology import Word, readings, split_words
from dialogue.names.spelling import other_keys
from knowledge.answers.catalogue import Catalogue, Entry
from knowledge.answers.spelling import is_grammar, lemma, plain, runs, surfaces

_KANJI = re.compile("[一-龥]")
# Only a short name is worth the time that it takes to list its mixed spellings, such as そうじ機.
_SHORT_NAME = 8
_LONGEST_INNER_PART = 3
_LONGEST_READING = 12
_HIRAGANA = re.compile("[ぁ-ん][ぁ-んー]{2,}")
_STARTS_WORD, _ENDS_WORD = re.compile("[はのとやもがをにでてあ]?"), re.compile("$|[はのとやもがをにでだ]|って|さん")
# MeCab leaves a long foreign name in one piece, so its ends count as parts.
_LONG_WORD, _SHORTEST_END = 7, 4


class Hit(NamedTuple):
    """Words `first` up to `last` of a turn spell `key`."""

    first: int
    last: int
    key: str
    entry: Entry


def name_keys(name: str) -> tuple[set[str], set[str]]:
    """The keys of the whole name, and of its parts."""
    words = split_words(name)
    wholes, parts = set(map(plain, other_keys(name) if len(name) <= _SHORT_NAME else ())), set()
    edges = [n for n, word in enumerate(words) if not is_grammar(word)]
    people = {word.text for word in words if word.usage == "人名"}
    if _KANJI.search(name):
        read = readings(name)
        wholes.add(plain("".join(kana for _, kana in read)) if len(name) > _SHORT_NAME else "")
        parts |= {plain(kana) for word, kana in read if len(kana) >= _SHORTEST_END or word in people}
    for keys in _spellings(words):
        wholes.add("".join(keys))
        for start, first in enumerate(edges):
            for end, last in enumerate(edges[start:], start=start):
                if end - start < _LONGEST_INNER_PART or start == 0 or end == len(edges) - 1:
                    parts.add("".join(keys[first : last + 1]))
            if len(word := keys[first]) >= _LONG_WORD:
                parts.update(end for n in range(_SHORTEST_END, len(word)) for end in (word[:n], word[-n:]))
    return wholes - {""}, {part for part in parts - wholes if not part.isdigit() and (len(part) > 1 or part >= "一")}


def words_with_names(text: str, catalogue: Catalogue) -> list[Word]:
    """The words of `text`, with a name in hiragana made one noun. MeCab splits 海風ともみじ after とも."""
    spans: dict[str, tuple[int, int]] = {}
    for run in _HIRAGANA.finditer(text):
        letters = "".join(map(plain, run[0]))
        for start in range(len(letters) - 2) if len(letters) == len(run[0]) else ():
            for end in range(start + 3, min(start + _LONGEST_READING, len(letters)) + 1):
                if not catalogue.may_open(letters[start:end]):
                    break
                if _STARTS_WORD.fullmatch(run[0][max(start - 1, 0) : start]) and _ENDS_WORD.match(run[0], end):
                    spans[letters[start:end]] = (run.start() + start, run.start() + end)
    names = [key for key, entry in catalogue.entries(spans).items() if entry.whole or 0 < len(entry.part) <= 2]
    words = split_words(text)
    for start, end in sorted((spans[key] for key in names), key=lambda span: span[0] - span[1])[:1]:
        inside = [word for word in words if word.start < end and start < word.end]
        is_aligned = (inside[0].start, inside[-1].end) == (start, end)
        # A whole word of grammar, such as ください, is no name, even if one is read that way.
        if len(inside) > 1 and not (is_aligned and inside[0].pos in ("動詞", "形容詞", "助詞", "助動詞", "代名詞")):
            name = text[start:end]
            noun = Word(name, start, end, "名詞", "普通名詞", "一般", "*", name, name)
            rest = [word._replace(start=word.start + end, end=word.end + end) for word in split_words(text[end:])]
            words = [*split_words(text[:start]), noun, *rest]
    return words


def hits_in(words: Sequence[Word], catalogue: Catalogue) -> Iterator[Hit]:
    found = {run for keys in _spellings(words) for run in runs(words, keys, catalogue.may_open, across_marks=True)}
    entries = catalogue.entries({key for _, _, key in found})
    return (Hit(first, last, key, entries[key]) for first, last, key in sorted(found) if key in entries)


def _spellings(words: Sequence[Word]) -> set[tuple[str, ...]]:
    typed = surfaces(words)
    usual = [lemma(word) if key and word.pos == "名詞" else key for word, key in zip(words, typed, strict=True)]
    return {tuple(typed), tuple(usual)}
