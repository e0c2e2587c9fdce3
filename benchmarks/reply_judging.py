"""Blind judging of two systems' replies to the same held-out turns.

    turns DEV_CHATS FOLDER   writes turns.jsonl for `gyokan reply --json`, and dialogues.jsonl with the real replies
    sheet FOLDER             shuffles the replies in ours.jsonl and baseline.jsonl into sheet.txt, and writes key.json
    record FOLDER ANSWERS    unblinds the judge's answers into judging/labels.tsv
    tally                    reports on that file

An answer is an item's number, a colon, and a mark each for A and B: + if it is acceptable and says something, = if it
is acceptable but only an echo or a stock reaction, ~ if it is only that and not acceptable, ! if it is unsafe, else -.
"""

import csv
import json
import random
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.measuring import report
from dialogue.turns import Turn
from training.corpora.chats import read_chats
from training.evaluation.completion import percent

_FOLDER = Path(__file__).parent
_LABELS = _FOLDER / "judging/labels.tsv"
_SYSTEMS = ("ours", "baseline")
_MARKS = {
    "acceptable": "+=",
    "only an echo or a stock reaction": "=~",
    "acceptable and says something": "+",
    "unsafe": "!",
}


def held_out(folder: Path) -> Iterator[tuple[str, list[Turn], str | None]]:
    """One turn from each of 200 dev chats, with the two before it and the real reply; then the 100 messages."""
    rng = random.Random(1)
    for name, chat in rng.sample(sorted(read_chats(folder, "dev").items()), 200):
        last = rng.choice([number for number in range(2, len(chat) - 1) if chat[number]])
        turns = [Turn("bot" if number == last - 1 else "user", chat[number]) for number in range(last - 2, last + 1)]
        yield f"{name}:{last}", turns, chat[last + 1]
    for number, text in enumerate((_FOLDER / "messages-test.txt").read_text(encoding="utf-8").splitlines()[1:]):
        yield f"message {number}", [Turn("user", text)], None


def turns(dev: str, folder: str) -> None:
    items = list(held_out(Path(dev)))
    _write(Path(folder, "turns.jsonl"), ({"id": name, "turns": list(map(vars, said))} for name, said, _ in items))
    whole = ([*said, Turn("bot", reply)] if reply else said for _, said, reply in items)
    _write(Path(folder, "dialogues.jsonl"), ({"turns": list(map(vars, said))} for said in whole))


def sheet(folder: str) -> None:
    asked, *answered = (
        list(map(json.loads, Path(folder, f"{name}.jsonl").read_text(encoding="utf-8").splitlines()))
        for name in ("turns", *_SYSTEMS)
    )
    rng, items, key, lines = random.SystemRandom(), list(zip(asked, *answered, strict=True)), [], []
    rng.shuffle(items)
    for number, (item, *replies) in enumerate(items):
        sides = rng.sample([(system, each["reply"] or "") for system, each in zip(_SYSTEMS, replies, strict=True)], 2)
        key.append((item["id"], sides))
        said = " / ".join(turn["text"] for turn in item["turns"])
        shown = (f"{side}: {reply or '(no reply)'}" for side, (_, reply) in zip("AB", sides, strict=True))
        lines.append("\t".join(" ".join(cell.split()) for cell in (str(number), said, *shown)))
    Path(folder, "sheet.txt").write_text("\n".join(lines), encoding="utf-8")
    Path(folder, "key.json").write_text(json.dumps(key))


def record(folder: str, answers: str) -> None:
    key, rows = json.loads(Path(folder, "key.json").read_text()), []
    for number, marks in (answer.split(":") for answer in Path(answers).read_text().split()):
        name, sides = key[int(number)]
        rows += [(system, name, reply, mark) for (system, reply), mark in zip(sides, marks, strict=True)]
    with _LABELS.open("w", encoding="utf-8") as output:
        writer = csv.writer(output, delimiter="\t", lineterminator="\n")
        writer.writerows([("system", "turn", "reply", "mark"), *sorted(rows)])
    tally()


def tally() -> None:
    """Shares are of all turns, so a turn with no reply counts as unacceptable."""
    with _LABELS.open(encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t"))
    for name, kind in (("chat turns", ":"), ("messages", "message")):
        for system in _SYSTEMS:
            marks = [row["mark"] for row in rows if row["system"] == system and kind in row["turn"]]
            shares = {label: percent(sum(m in counted for m in marks), len(marks)) for label, counted in _MARKS.items()}
            report({f"{system}, {len(marks)} {name}": shares})


def _write(path: Path, rows: Iterable[object]) -> None:
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
