"""How the scorers and the gold builders compare text."""

import re
import unicodedata
from collections.abc import Iterable

from benchmarks.scoring.rows import Json

# A run of kanji, of katakana, or of letters and digits, in folded text.
CONTENT = re.compile(r"[一-鿿々]+|[ァ-ヶー]+|[a-z0-9]+")


def fold(text: str) -> str:
    """Unlike the product's `fold`, this keeps line breaks, so that no term matches across two turns."""
    return unicodedata.normalize("NFKC", text).lower().replace("_", "").replace(" ", "")


def said_in(turns: Iterable[Json]) -> str:
    return fold("\n".join(turn["text"] for turn in turns))


def added_to(typed: str, completed: str) -> list[str] | None:
    """The pieces that were added, or None if typed text was lost."""
    added, matched = [], 0
    for character in completed:
        is_typed = typed[matched : matched + 1] == character
        matched += is_typed
        added.append(" " if is_typed else character)
    return "".join(added).split() if matched == len(typed) else None


def only_adds(typed: str, completed: str) -> bool:
    return added_to(typed, completed) is not None
