"""Predicate-argument analysis of raw text, so the command must find the predicates too.

The rows are over verbal predicates and the cases NOM, ACC and DAT:
  dep        the argument is in a direct dependency with the predicate
  endophora  it is omitted, and named elsewhere in the text
  exophora   it is omitted, and is the speaker, the listener or people in general
  zero       endophora and exophora together
  inserted   precision: the share of inserted arguments that are right, stand in `completed`, and were omitted or
             replace a demonstrative with its referent from an earlier turn
             recall: the share of the noun arguments named only in earlier turns that were inserted

A predicate matches when its span overlaps the gold head word. An argument is right when its last character lies in the
gold phrase or in a coreferent one.
"""

from collections import Counter
from collections.abc import Iterator

from benchmarks.scoring.rows import Json
from benchmarks.scoring.text import only_adds
from training.evaluation.completion import percent

_CASES = ("NOM", "ACC", "DAT")
_ROWS = {"dep": ["dep"], "endophora": ["endophora"], "exophora": ["exophora"], "zero": ["endophora", "exophora"]}

# Counts of what is "right", "found" and "gold", by kind of argument.
_Tally = Counter[tuple[str, str]]


def score(golds: list[Json], analyses: list[Json]) -> Json:
    tally: _Tally = Counter()
    for gold, analysis in zip(golds, analyses, strict=True):
        _count(gold, analysis, tally)
    scores: Json = {}
    for name, kinds in _ROWS.items():
        right, found, wanted = (sum(tally[kind, column] for kind in kinds) for column in ("right", "found", "gold"))
        scores[name] = {
            "precision": percent(right, found),
            "recall": percent(right, wanted),
            "f1": percent(2 * right, found + wanted),
            "n": wanted,
        }
    scores["inserted"] = {
        "precision": percent(tally["inserted", "right"], tally["inserted", "found"]),
        "recall": percent(tally["earlier", "right"], tally["earlier", "gold"]),
        "n": tally["earlier", "gold"],
    }
    return scores


def _count(gold: Json, analysis: Json, tally: _Tally) -> None:
    for found in (found for turn in analysis["turns"] for found in turn["predicates"]):
        tally["inserted", "found"] += sum(bool(found["arguments"].get(case, {}).get("inserted")) for case in _CASES)
    for predicate, arguments in _matched(gold, analysis):
        turn = predicate["head"][0]
        for case in _CASES:
            slot, argument = predicate["arguments"].get(case), arguments.get(case, {})
            right = bool(slot) and _is_right(argument, slot)
            needed = right and (slot["kind"] != "dep" or argument.get("turn", turn) < turn)
            put_back = needed and _was_written(argument, gold["turns"], turn, analysis["turns"][turn]["completed"])
            tally["inserted", "right"] += put_back
            if not predicate["verbal"] or (slot and slot["optional"] and not argument):
                continue
            if slot:
                tally[slot["kind"], "gold"] += 1
                tally[slot["kind"], "right"] += right
                if slot["noun"] and not slot["exophors"] and all(phrase[0] < turn for phrase in slot["phrases"]):
                    tally["earlier", "gold"] += 1
                    tally["earlier", "right"] += put_back
            if argument:
                tally[slot["kind"] if right else _kind_of(argument, predicate), "found"] += 1


def _matched(gold: Json, analysis: Json) -> Iterator[tuple[Json, Json]]:
    """Each gold predicate with the arguments found for it. A found predicate matches once, a verbal one first."""
    unmatched = [list(turn["predicates"]) for turn in analysis["turns"]]
    for predicate in sorted(gold["predicates"], key=lambda each: not each["verbal"]):
        turn, start, end = predicate["head"]
        found = next((each for each in unmatched[turn] if each["start"] < end and start < each["end"]), None)
        if found:
            unmatched[turn].remove(found)
        yield predicate, found["arguments"] if found else {}


def _lies_in(argument: Json, phrases: list[list[int]]) -> bool:
    return any(argument.get("turn") == turn and start < argument["end"] <= end for turn, start, end in phrases)


def _is_right(argument: Json, slot: Json) -> bool:
    return argument.get("exophor") in slot["exophors"] or _lies_in(argument, slot["phrases"])


def _kind_of(argument: Json, predicate: Json) -> str:
    if "exophor" in argument:
        return "exophora"
    return "dep" if _lies_in(argument, predicate["linked"]) else "endophora"


def _was_written(argument: Json, turns: list[Json], turn: int, completed: str) -> bool:
    """Whether the completed turn really gained the words that the argument points at."""
    typed = turns[turn]["text"]
    if not argument.get("inserted") or not only_adds(typed, completed):
        return False
    if "exophor" in argument:
        return completed != typed
    words = turns[argument["turn"]]["text"][argument["start"] : argument["end"]]
    return words == argument["text"] and completed.count(words) > typed.count(words)
