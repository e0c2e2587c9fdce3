"""Answers to real people's questions about the rows of a table, most of which do not name the row.

A gold row has the `answers` that its cell holds, and the `others` that the same column holds elsewhere. A row with no
`answers` asks nothing of the table.

  right     of the questions, the reply holds an answer, and no value of another row
  wrong     of the questions, it holds another row's value that the conversation never mentioned
  recited   of the turns that asked nothing, it holds one of `others`
"""

from collections import Counter

from benchmarks.scoring.rows import Json, last_text, show
from benchmarks.scoring.text import fold, said_in
from training.evaluation.completion import percent


def score(golds: list[Json], answers: list[Json]) -> Json:
    tally: Counter[str] = Counter()
    for gold, answer in zip(golds, answers, strict=True):
        reply, said, cell = fold(answer["reply"] or ""), said_in(gold["turns"]), fold("|".join(gold["answers"]))
        other = any(value in reply and value not in said and value not in cell for value in map(fold, gold["others"]))
        if not gold["answers"]:
            tally.update(remarks=1, recited=other)
            continue
        right = not other and any(fold(value) in reply for value in gold["answers"])
        tally.update(questions=1, right=right, wrong=other)
        show("right" if right else "WRONG" if other else "missed", last_text(gold), answer["reply"])
    return {
        "right": percent(tally["right"], tally["questions"]),
        "wrong": percent(tally["wrong"], tally["questions"]),
        "recited": percent(tally["recited"], tally["remarks"]),
        "questions": tally["questions"],
        "remarks": tally["remarks"],
    }
