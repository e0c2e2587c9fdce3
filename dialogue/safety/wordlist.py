"""Lists of words and phrases, matched as whole words so that バカンス does not count as バカ."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from dialogue.morphology import Word, fold

_FOLDER = Path(__file__).parent / "wordlists"


class WordList:
    def __init__(self, entries: Iterable[str]) -> None:
        self._entries = frozenset(filter(None, map(fold, entries)))
        self._beginnings = frozenset(entry[:end] for entry in self._entries for end in range(1, len(entry)))

    def found_in(self, words: Sequence[Word]) -> bool:
        """Whether a run of `words` spells an entry, with its last word inflected or not."""
        runs: list[str] = []
        for word in words:
            text = word.text.lower()
            if any(run + ending in self._entries for run in ("", *runs) for ending in (text, word.base)):
                return True
            runs = [run + text for run in ("", *runs) if run + text in self._beginnings]
        return False


@cache
def shipped_list(name: str) -> WordList:
    lines = (_FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return WordList(line for line in lines if not line.startswith("#"))
