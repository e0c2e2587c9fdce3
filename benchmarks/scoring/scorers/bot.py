"""What completion does for a whole Rasa bot, on the labelled turns of real conversations.

plain, gyokan  intent accuracy without and with completion
fixed, broken  turns whose intent only gyokan, or only the plain bot, gets right
found          of the turns that leave a needed entity unsaid, those where it is inferred
misled         of all, those with an inferred entity that the turn's label does not allow
"""

from collections import Counter

from benchmarks.scoring.rows import Json, show
from benchmarks.scoring.text import fold
from training.evaluation.completion import percent


def score(golds: list[Json], plain: list[Json], completed: list[Json]) -> Json:
    """`plain` and `completed` hold a parse result for each labelled turn."""
    turns = [turn for gold in golds for turn in gold["turns"] if "intent" in turn]
    tally: Counter[str] = Counter()
    for turn, before, after in zip(turns, plain, completed, strict=True):
        was, now = (parse["intent"]["name"] == turn["intent"] for parse in (before, after))
        inferred = {fold(str(entity["value"])) for entity in after["entities"] if "inferred" in entity}
        misled = "allowed" in turn and bool(inferred - set(map(fold, turn["allowed"])))
        tally.update(plain=was, gyokan=now, fixed=now and not was, broken=was and not now, misled=misled)
        tally.update(unsaid="unsaid" in turn, found=fold(turn.get("unsaid", "")) in inferred)
        if misled or not now:
            kind = "misled" if misled else "broken" if was else "wrong"
            show(kind, turn["intent"], after["intent"]["name"], after["completion"]["text"])
    return {
        **{key: percent(tally[key], len(turns)) for key in ("plain", "gyokan", "misled")},
        "found": percent(tally["found"], tally["unsaid"]),
        **{key: tally[key] for key in ("fixed", "broken", "unsaid")},
        "turns": len(turns),
    }
