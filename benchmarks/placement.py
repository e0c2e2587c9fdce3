"""Take a real argument out of its sentence, and see whether each placer puts it back where it was.

Arguments: a completion gold file, and a masked language model's name.
"""

import sys
import time
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from benchmarks.measuring import read_gold, report
from dialogue.completion.likelihood_placement import LikelihoodPlacer
from dialogue.completion.placement import PARTICLES, Placer, place_by_grammar
from dialogue.morphology import Word, split_words

_CASES = 150


class Removal(NamedTuple):
    words: list[Word]
    predicate: int
    role: str
    phrase: str
    offset: int


def removals(gold: dict[str, Any]) -> Iterator[Removal]:
    """Arguments that bear their own case's particle and that nothing modifies."""
    for predicate in (predicate for predicate in gold["predicates"] if predicate["verbal"]):
        turn, head, _ = predicate["head"]
        text = gold["turns"][turn]["text"]
        for role, slot in predicate["arguments"].items():
            for _, start, end in (phrase for phrase in slot["phrases"] if phrase in predicate["linked"]):
                before = split_words(text[:start])[-1:]
                is_whole = all(w.is_symbol or (w.pos in ("助詞", "接続詞") and w.text not in "のとや") for w in before)
                if is_whole and slot["noun"] and end <= head and text[end - 1] == PARTICLES[role]:
                    opening = text.rfind("。", 0, start) + 1
                    words = split_words(text[opening:start] + text[end:])
                    place = head - (end - start) - opening
                    index = next(number for number, word in enumerate(words) if word.end > place)
                    yield Removal(words, index, role, text[start : end - 1], start - opening)


def main(gold: str, model: str) -> None:
    cases = list(islice((case for item in read_gold(gold) for case in removals(item)), _CASES))
    placers: dict[str, Placer] = {"grammar": place_by_grammar, model: LikelihoodPlacer.load(model)}
    for name, placer in placers.items():
        started = time.perf_counter()
        right = sum(placer(*case[:4]).offset == case.offset for case in cases)
        spent = 1000 * (time.perf_counter() - started) / len(cases)
        report(
            {"placer": name, "cases": len(cases), "right %": round(100 * right / len(cases), 1), "ms": round(spent, 2)}
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
