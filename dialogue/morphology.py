"""Japanese words with exact offsets, from fugashi and unidic-lite."""

import csv
import re
import shlex
import threading
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import regex

# MeCab skips spaces, stops at NUL, cannot take lone surrogates and fails on very long input,
# so it is only given bounded runs of printable characters.
_RUN = regex.compile(r"[^\s\p{Cc}\p{Cs}]{1,2000}")
# Each of these is a grapheme, and normalises to one character.
_ORDINARY = re.compile("[!-~、。々「-』〜ぁ-ゖァ-ー一-鿿！-～]+")
_GRAPHEME = regex.compile(r"\X")
_LETTER = regex.compile(r"[\p{L}\p{N}]")
_UNREADABLE = regex.compile(r"[\s\p{Cc}\p{Cs}]")
# Normalising sorts a run of marks in quadratic time. Unicode's stream-safe format allows 30.
_MOST_MARKS = 30
_PILED_MARKS = regex.compile(rf"([\p{{M}}ﾞﾟ]{{{_MOST_MARKS}}})[\p{{M}}ﾞﾟ]+")
_KANA_FIELD = 17
_LONGEST_KEPT = 200
_threads = threading.local()


class Word(NamedTuple):
    """A UniDic short unit. `text` is in NFKC; the offsets index the text as typed."""

    text: str
    start: int
    end: int
    pos: str
    subpos: str
    usage: str
    inflection: str
    base: str
    lemma: str

    @property
    def is_nominal(self) -> bool:
        return self.pos in ("名詞", "代名詞") or (self.pos == "接尾辞" and self.subpos == "名詞的")

    @property
    def is_symbol(self) -> bool:
        return not _LETTER.search(self.text)


def nfkc(text: str) -> str:
    """NFKC in linear time: marks past the 30th on one letter are dropped."""
    return unicodedata.normalize("NFKC", _PILED_MARKS.sub(r"\1", text) if len(text) > _MOST_MARKS else text)


def fold(text: str) -> str:
    """The form in which two spellings of a term are compared."""
    return "".join(nfkc(text).lower().replace("_", " ").split())


def split_words(text: str) -> list[Word]:
    """Split `text` into words, in order and without overlap. Only spaces and control codes are left out."""
    return list(_split_recent(text)) if len(text) <= _LONGEST_KEPT else _split(text)


@lru_cache(maxsize=1 << 10)
def _split_recent(text: str) -> list[Word]:
    """The completer, the tokenizer, the gate and the tables each read a turn, and read it again at the next."""
    return _split(text)


def _split(text: str) -> list[Word]:
    words: list[Word] = []
    for run in _RUN.finditer(text):
        if _ORDINARY.fullmatch(run.group()):
            words += _read_ordinary(run.group(), run.start())
            continue
        for word in _read_run(run.group(), run.start()):
            if words and word.start < words[-1].end:
                # One grapheme can normalise to several words, as ㈱ does.
                words[-1] = words[-1]._replace(text=words[-1].text + word.text, end=word.end)
            else:
                words.append(word)
    return words


def readings(name: str) -> list[tuple[str, str]]:
    """Each word of `name`, with its reading in katakana. An unknown word stands for its own reading."""
    nodes = (node for run in _RUN.findall(nfkc(name)) for node in _tagger()(run))
    rows = ((node.surface, next(csv.reader([node.feature_raw]))[_KANA_FIELD:]) for node in nodes)
    return [(word, row[0] if row and row[0] not in ("", "*") else word) for word, row in rows]


def reading_of(text: str) -> str:
    """`text` in katakana, as far as the dictionary knows its words."""
    return "".join(reading for _, reading in readings(text))


def _read_ordinary(run: str, end: int) -> Iterator[Word]:
    """As `_read_run`, for the usual run whose offsets normalising leaves alone."""
    for node in _tagger()(unicodedata.normalize("NFKC", run)):
        surface = node.surface
        start, end = end, end + len(surface)
        yield _word(surface, start, end, node.feature_raw)


def _read_run(run: str, offset: int) -> Iterator[Word]:
    graphemes = _GRAPHEME.findall(run)
    normal = list(map(_normalise, graphemes))
    typed_bounds = list(accumulate(map(len, graphemes), initial=offset))
    normal_ends = list(accumulate(map(len, normal)))
    position = 0
    for node in _tagger()("".join(normal)):
        surface = node.surface
        start = typed_bounds[bisect_right(normal_ends, position)]
        position += len(surface)
        end = typed_bounds[bisect_right(normal_ends, position - 1) + 1]
        yield _word(surface, start, end, node.feature_raw)


def _word(surface: str, start: int, end: int, row: str) -> Word:
    pos, subpos, usage, inflection, base, lemma = _read_features(row)
    return Word(surface, start, end, pos, subpos, usage, inflection, base or surface, lemma or surface)


@lru_cache(maxsize=1 << 13)
def _normalise(grapheme: str) -> str:
    return _UNREADABLE.sub("", nfkc(grapheme))


@lru_cache(maxsize=1 << 15)
def _read_features(row: str) -> tuple[str, str, str, str, str, str]:
    """Cached, since fugashi's own parsing takes most of the time. An unknown word has no base or lemma."""
    fields = [*next(csv.reader([row])), *[""] * 5]
    return fields[0], fields[1], fields[2], fields[5].partition("-")[0], fields[10], fields[7].partition("-")[0]


def _tagger() -> Any:
    # A tagger's nodes are only valid until its next call, so threads cannot share one.
    if not hasattr(_threads, "tagger"):
        # Imported here, so that tokenised data can be trained on where MeCab is missing.
        import fugashi
        import unidic_lite

        # Named outright, since fugashi would prefer another UniDic that happens to be installed.
        folder = Path(unidic_lite.DICDIR)
        _threads.tagger = fugashi.Tagger(shlex.join(["-d", str(folder), "-r", str(folder / "mecabrc")]))
    return _threads.tagger
