"""The keys of a row's name, and where a turn says one, whole or in part."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dialogue.morphology import Word, readings, split_words
from dialogue.names.spelling import other_keys
from knowledge.answers.catalogue import Catalogue, Entry
from knowledge.answers.spelling import is_grammar, kanji_of, lemma, plain, runs, surfaces

# Only a short name is worth the time that it takes to list its mixed spellings, such as そうじ機.
_SHORT_NAME = 8
_LONGEST_INNER_PART = 3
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
    if kanji_of(name):
        read = readings(name)
        wholes.add(plain("".join(kana for _, kana in read)) if len(name) > _SHORT_NAME else "")
        # The sound of an opening, such as that of 住民票 in 住民票の写し, finds it when a kanji is mistyped.
        openings = ["".join(kana for _, kana in read[:n]) for n in range(2, min(len(read), _LONGEST_INNER_PART + 1))]
        parts |= {plain(kana) for kana in openings if len(kana) > _SHORTEST_END and kana[-1] != "ノ" and kana.isalpha()}
        parts |= {plain(kana) for word, kana in read if len(kana) >= _SHORTEST_END or word in people}
        parts |= {plain(kana) for _, kana in read if len(read) == 1 and len(kana) > 2}
    for keys in _spellings(words):
        wholes.add("".join(keys))
        for start, first in enumerate(edges):
            for end, last in enumerate(edges[start:], start=start):
                if end - start < _LONGEST_INNER_PART or start == 0 or end == len(edges) - 1:
                    parts.add("".join(keys[first : last + 1]))
            word = keys[first]
            parts.update(word[:n] for n in range(_SHORTEST_END - (len(word) >= _LONG_WORD), len(word) - 1))
            if len(word) >= _LONG_WORD:
                parts.update(end for n in range(_SHORTEST_END, len(word)) for end in (word[:n], word[-n:]))
    return wholes - {""}, {part for part in parts - wholes if len(part) > (2 if part.isdigit() else part < "一")}


def hits_in(words: Sequence[Word], catalogue: Catalogue) -> Iterator[Hit]:
    found = {run for keys in _spellings(words) for run in runs(words, keys, catalogue.may_open, across_marks=True)}
    entries = catalogue.entries({key for _, _, key in found})
    return (Hit(first, last, key, entries[key]) for first, last, key in sorted(found) if key in entries)


def _spellings(words: Sequence[Word]) -> set[tuple[str, ...]]:
    typed = surfaces(words)
    usual = [lemma(word) if key and word.pos == "名詞" else key for word, key in zip(words, typed, strict=True)]
    return {tuple(typed), tuple(usual)}
