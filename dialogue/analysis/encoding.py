"""Turns as the arrays that the analyser's network reads, the same in training and in use."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from dialogue.morphology import Word, split_words
from dialogue.turns import SPEAKERS, Turn

Indices = NDArray[np.int64]

# For each role, a word points at one of NON_WORDS or at another word. HEAD only aids training. OMITTED is the
# earlier phrase that the word's whole sentence lacks, in whatever relation. An analyser of format 1 has no such role.
ROLES = ("NOM", "ACC", "DAT", "COREF", "GEN", "HEAD", "OMITTED")
NON_WORDS = ("none", "speaker", "listener", "general")

MAX_TURN_PIECES = 500
HISTORY_PIECES = 380
HISTORY_TURNS = 18

_WORD_DISTANCES = np.array([-16, -8, -4, -2, -1, 0, 1, 2, 3, 4, 5, 7, 10, 16, 32, 64])
_TURN_DISTANCES = np.array([1, 2, 3, 4, 5, 7])
PAIR_FEATURE_SIZES = (len(_WORD_DISTANCES) + 1, len(_TURN_DISTANCES) + 1, 2, 2, 2, 2)

_FUNCTION_POS = ("助詞", "助動詞", "補助記号", "接頭辞", "接続詞", "空白")


def tag_of(word: Word) -> str:
    """A word's grammatical class. Particles and auxiliaries are each a class of their own."""
    detail = word.lemma if word.pos in ("助詞", "助動詞") else word.usage
    return f"{word.pos}/{word.subpos}/{detail}/{word.inflection}"


def spell(words: Sequence[Word]) -> tuple[str, list[int]]:
    """The normalised text of `words`, and where each one ends in it."""
    parts = [(" " if i and words[i - 1].end < word.start else "") + word.text for i, word in enumerate(words)]
    return "".join(parts), list(accumulate(map(len, parts)))


@dataclass(frozen=True)
class EncodedTurn:
    speaker: int
    words: list[Word]
    pieces: list[int]
    piece_tags: list[tuple[int, int]]
    word_pieces: list[tuple[int, int]]
    word_tags: list[int]


class Vocabulary:
    """Subword pieces and grammatical classes."""

    def __init__(self, *, tokenizer: Tokenizer, tags: Sequence[str]) -> None:
        self.tokenizer = tokenizer
        self.tags = list(tags)
        self._tag_ids = {tag: number for number, tag in enumerate(tags, start=1)}
        self.opening, self._closing = tokenizer.encode("").ids
        # Otherwise a user could type a turn boundary.
        tokenizer.encode_special_tokens = True

    def encode(self, turn: Turn) -> EncodedTurn:
        words = split_words(turn.text)
        text, word_ends = spell(words)
        encoding = self.tokenizer.encode(text, add_special_tokens=False)
        offsets = encoding.offsets
        word_tags = [self._tag_ids.get(tag_of(word), 0) for word in words]
        piece_ends = [end for _, end in offsets]
        piece_starts = [start for start, _ in offsets]

        def tag_at(position: int) -> int:
            return word_tags[min(bisect_right(word_ends, position), len(words) - 1)]

        return EncodedTurn(
            speaker=SPEAKERS.index(turn.speaker),
            words=words,
            pieces=[*encoding.ids, self._closing],
            piece_tags=[*((tag_at(start), tag_at(end - 1)) for start, end in offsets), (0, 0)],
            word_pieces=[
                (bisect_right(piece_ends, end - len(word.text)), max(bisect_right(piece_starts, end - 1) - 1, 0))
                for word, end in zip(words, word_ends, strict=True)
            ],
            word_tags=word_tags,
        )


class Window:
    """Consecutive turns that the network reads in one pass."""

    def __init__(self, turns: Sequence[EncodedTurn], opening: int) -> None:
        self.turn_count = len(turns)
        self.words = [word for turn in turns for word in turn.words]
        self.word_turns = _indices([number for number, turn in enumerate(turns) for _ in turn.words])
        piece_rows = [(opening, 0, 0, turns[0].speaker, 0)]
        word_rows = []
        for number, turn in enumerate(turns):
            base = len(piece_rows)
            word_rows += [
                (base + first, base + last, tag)
                for (first, last), tag in zip(turn.word_pieces, turn.word_tags, strict=True)
            ]
            piece_rows += [
                (piece, *tags, turn.speaker, number) for piece, tags in zip(turn.pieces, turn.piece_tags, strict=True)
            ]
        # Columns: id, class of the first character, class of the last, speaker, turn.
        self.piece_table = _indices(piece_rows)
        # Columns: first piece, last piece, class.
        self.word_table = _indices(word_rows).reshape(-1, 3)
        self._speakers = _indices([turn.speaker for turn in turns])[self.word_turns]

    def content_words(self, turn: int) -> list[int]:
        """The words of a turn that may take arguments or have a referent."""
        return [
            int(index)
            for index in np.flatnonzero(self.word_turns == turn)
            if self.words[index].pos not in _FUNCTION_POS and not self.words[index].is_symbol
        ]

    def inputs(self, queries: Indices) -> dict[str, Indices]:
        """What the network is given to analyse the words `queries`."""
        tables = {"pieces": self.piece_table, "words": self.word_table}
        return tables | {"queries": queries, "features": self.pair_features(queries)}

    def pair_features(self, queries: Indices) -> Indices:
        """How each of `queries` stands to every word, as one index into each of PAIR_FEATURE_SIZES."""
        ids = {text: number for number, text in enumerate(Counter(word.text for word in self.words))}
        spellings = _indices([ids[word.text] for word in self.words])
        stops = [False, *(word.subpos == "句点" for word in self.words[:-1])]
        sentences = np.cumsum(stops) + self.word_turns
        turn_gaps = self.word_turns[queries, None] - self.word_turns
        said_in_turn = np.zeros((self.word_turns[-1] + 1, len(ids)), dtype=bool)
        said_in_turn[self.word_turns, spellings] = True
        features = [
            np.digitize(queries[:, None] - np.arange(len(self.words)), _WORD_DISTANCES),
            np.digitize(turn_gaps, _TURN_DISTANCES),
            sentences[queries, None] == sentences,
            self._speakers[queries, None] == self._speakers,
            spellings[queries, None] == spellings,
            said_in_turn[self.word_turns[queries]][:, spellings],
        ]
        return np.stack(features, axis=-1).astype(np.int64)


def within_window(latest_first: Iterable[EncodedTurn]) -> list[EncodedTurn]:
    """The turns that are read with the latest, in order. A speaker's consecutive messages count as one turn back."""
    kept: list[EncodedTurn] = []
    pieces = turns_back = 0
    for turn in latest_first:
        pieces += len(turn.pieces)
        turns_back += bool(kept) and turn.speaker != kept[-1].speaker
        if kept and (turns_back > HISTORY_TURNS or pieces > HISTORY_PIECES):
            break
        kept.append(turn)
    return kept[::-1]


def _indices(values: object) -> Indices:
    return np.array(values, dtype=np.int64)
