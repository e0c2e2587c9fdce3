"""How often completion names what a customer is booking. Only the last turn's `completed` text is read.

Of the booking turns that leave the hotel, restaurant or taxi firm unnamed:
  right    it kept the typed text and gained the whole name, with at most 20 other characters
  wrong    it gained another name from the dialogue
  other    it changed in any other way, a part of the name included
Of the turns that open a new topic:
  stray    it gained a name from the old topic
  changed  it changed at all

The name is usually the latest one mentioned, so a rule for this corpus would score well and help nobody else.
"""

from collections import Counter

from benchmarks.scoring.rows import Json, last_completed, last_text
from benchmarks.scoring.text import fold, only_adds
from training.evaluation.completion import percent

_MOST_BESIDE_NAME = 20


def score(golds: list[Json], answers: list[Json]) -> Json:
    tally: Counter[str] = Counter()
    for gold, answer in zip(golds, answers, strict=True):
        typed, completed, name = fold(last_text(gold)), fold(last_completed(answer)), fold(gold["name"] or "")
        others = map(fold, gold["other_names"])
        gained_other = any(other in completed and other not in typed and other not in name for other in others)
        if not name:
            tally.update(new_topics=1, stray=gained_other, changed=completed != typed)
            continue
        tally["bookings"] += 1
        is_short = len(completed) <= len(typed) + len(name) + _MOST_BESIDE_NAME
        if gained_other:
            tally["wrong"] += 1
        elif name in completed and only_adds(typed, completed) and is_short:
            tally["right"] += 1
        elif completed != typed:
            tally["other"] += 1
    return {
        **{key: percent(tally[key], tally["bookings"]) for key in ("right", "wrong", "other")},
        **{key: percent(tally[key], tally["new_topics"]) for key in ("stray", "changed")},
        **{key: tally[key] for key in ("bookings", "new_topics")},
    }
