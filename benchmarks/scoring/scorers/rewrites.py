"""Completion of real people's turns, against what those turns meant. Only the last turn's `completed` text is read.

A gold row has `meaning`, the turn written out in full, and `needs`, the words of it that only earlier turns supply. A
change is right when it only adds, adds at most 50 characters, and 70% of the kanji, katakana, letters and digits that
it adds are in words of `meaning`. In a `strict` row, where the rival option differs by a word, all of them must be.

  precision  right changes, of all changes
  recall     right changes that bring in one of `needs`, of the turns that need something
  harm       wrong changes, of all turns

It checks words, not grammar or placement, and now and then refuses a true addition that the rewrite left out.
"""

from collections import Counter

from benchmarks.scoring.rows import Json, last_completed, last_text, show
from benchmarks.scoring.text import CONTENT, added_to, fold
from training.evaluation.completion import percent

_MOST_ADDED = 50
_LEAST_KNOWN = 0.7


def score(golds: list[Json], answers: list[Json]) -> Json:
    tally: Counter[str] = Counter()
    for gold, answer in zip(golds, answers, strict=True):
        typed, completed = fold(last_text(gold)), fold(last_completed(answer))
        tally.update(turns=1, needing=bool(gold["needs"]))
        if completed == typed:
            continue
        right = _is_right(gold, typed, completed)
        gained = any(completed.count(need) > typed.count(need) for need in map(fold, gold["needs"]))
        tally.update(changed=1, right=right, restored=right and gained)
        show("right" if right else "WRONG", last_completed(answer), gold["meaning"])
    return {
        "precision": percent(tally["right"], tally["changed"]),
        "recall": percent(tally["restored"], tally["needing"]),
        "harm": percent(tally["changed"] - tally["right"], tally["turns"]),
        **{key: tally[key] for key in ("turns", "needing", "changed")},
    }


def _is_right(gold: Json, typed: str, completed: str) -> bool:
    added, meaning = added_to(typed, completed), fold(gold["meaning"])
    if added is None or len(completed) - len(typed) > _MOST_ADDED:
        return False
    words = list((Counter(CONTENT.findall(completed)) - Counter(CONTENT.findall(typed))).elements()) or added
    known = sum(len(word) for word in words if word in meaning or _joins(word, typed, meaning))
    return known >= (1 if gold.get("strict") else _LEAST_KNOWN) * sum(map(len, words))


def _joins(word: str, typed: str, meaning: str) -> bool:
    """An insertion that touches a typed word makes one run of characters with it."""
    halves = ((word[:cut], word[cut:]) for cut in range(1, len(word)))
    return any(
        old in typed and new in meaning and len(new) > 1 for pair in halves for old, new in (pair, reversed(pair))
    )
