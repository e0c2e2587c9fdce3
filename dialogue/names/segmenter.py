"""Tokens that keep a bot's names whole and part words where its entities end, alike in training and in use."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from dialogue.morphology import Word, fold, split_words
from dialogue.names.lookup import Lookup, Name

_NAME = "name"
_HIRAGANA = regex.compile(r"\p{Hiragana}")


class Piece(NamedTuple):
    start: int
    end: int
    pos: str
    lemma: str
    is_name: bool = False


class Cut(NamedTuple):
    """Parts a token of this `sort` and `length` at `offset`, if it starts with `before` and ends with `after`.

    Only the side outside the entity is given, so `[月](day)曜` teaches the cut in 火曜 too.
    """

    sort: str
    length: int
    offset: int
    before: str
    after: str


class Segmenter:
    def __init__(self, names: Iterable[str] = (), cuts: Iterable[Cut] = ()) -> None:
        self._lookup = Lookup(Name(name, _NAME, name) for name in names)
        self._cuts: dict[tuple[str, int], list[Cut]] = defaultdict(list)
        for cut in cuts:
            self._cuts[cut.sort, cut.length].append(cut)

    def split(self, text: str) -> list[Piece]:
        pieces = []
        for piece in self._uncut(text):
            typed = text[piece.start : piece.end]
            offsets = {
                piece.start + cut.offset
                for cut in self._cuts.get((_sort(piece), len(typed)), ())
                if cut.before in ("", fold(typed[: cut.offset])) and cut.after in ("", fold(typed[cut.offset :]))
            }
            spans = pairwise([piece.start, *sorted(offsets), piece.end])
            pieces += [_part(text, start, end, piece.pos) for start, end in spans] if offsets else [piece]
        return pieces

    def cuts_for(self, text: str, start: int, end: int) -> Iterator[Cut]:
        """The cuts that make an entity at these offsets start and end with a token. Rasa ignores it otherwise."""
        for piece in self._uncut(text):
            length = piece.end - piece.start
            if piece.start < start < piece.end:
                yield Cut(_sort(piece), length, start - piece.start, fold(text[piece.start : start]), "")
            if piece.start < end < piece.end:
                yield Cut(_sort(piece), length, end - piece.start, "", fold(text[end : piece.end]))

    def _uncut(self, text: str) -> list[Piece]:
        words = split_words(text)
        mentions = self._lookup.occurrences(text, words)
        pieces = [Piece(start, end, "名詞", fold(name.value), is_name=True) for start, end, name in mentions]
        # From the end of each name to the start of the next.
        gap_starts, gap_ends = [0, *(m.end for m in mentions)], [*(m.start for m in mentions), len(text)]
        for word in words:
            for gap in range(bisect_right(gap_ends, word.start), bisect_right(gap_starts, word.end - 1)):
                start, end = max(word.start, gap_starts[gap]), min(word.end, gap_ends[gap])
                if (start, end) == (word.start, word.end):
                    pieces.append(Piece(start, end, word.pos, fold(word.base)))
                elif start < end:
                    pieces.append(_part(text, start, end, word.pos))
        return sorted(pieces)


def _sort(piece: Piece) -> str:
    return _NAME if piece.is_name else piece.pos


def _part(text: str, start: int, end: int, pos: str) -> Piece:
    return Piece(start, end, pos, fold(text[start:end]))


def misread(values: Collection[str]) -> list[str]:
    """Those of one entity's values that the dictionary takes for verbs, adverbs or particles, as it does ほっともっと.

    Compounds such as 電気ケトル stay in parts: an extractor that only ever saw names of one token finds no new ones.
    For that reason too, nothing is returned when most values are phrases, such as 電源が入らない.
    """
    found = [value for value in values if len(value.split()) == 1 and _is_misread(split_words(value))]
    return found if len(found) <= max(len(values) // 2, 3) else []


def _is_misread(words: Sequence[Word]) -> bool:
    return len(words) > 1 and any(
        _HIRAGANA.search(word.text) and word.text != "の" and word.pos not in ("名詞", "接頭辞", "接尾辞", "形状詞")
        for word in words
    )
