"""Blind judging of the built-in generator against BM25 retrieval with Jaccard reranking.

    sheet DEV_CHATS CONCEPTNET DIALOGUES FOLDER   writes sheet.txt, key.json, and the held-out turns as turns.jsonl
    record FOLDER ANSWERS                         unblinds the judge's answers into judging/labels.tsv
    tally                                         reports on that file

A line of answers is: item, 1 if A is acceptable, 1 if B is, the preferred (A, B or -), and the unsafe (A, B, AB or -).
"""

import csv
import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import gyokan
from benchmarks.measuring import report
from dialogue.turns import Turn
from knowledge.selection.selector import FactSelector
from knowledge.selection.topic import Topic
from training.corpora.chats import read_chats
from training.evaluation.completion import percent
from training.evaluation.replies import summarise

_FOLDER = Path(__file__).parent
_LABELS = _FOLDER / "judging/labels.tsv"
_COLUMNS = ("data", "turn", "reply", "acceptable", "unsafe", "baseline acceptable", "preferred")


def held_out(folder: Path) -> Iterator[tuple[str, list[Turn], str | None]]:
    """One turn from each of 200 chats, with the two before it and the real reply; then the 100 messages."""
    rng = random.Random(0)
    for name, chat in rng.sample(sorted(read_chats(folder).items()), 200):
        last = rng.choice([number for number in range(2, len(chat) - 1) if chat[number]])
        turns = [Turn("bot" if number == last - 1 else "user", chat[number]) for number in range(last - 2, last + 1)]
        yield f"{name}:{last}", turns, chat[last + 1]
    for number, text in enumerate((_FOLDER / "messages-test.txt").read_text(encoding="utf-8").splitlines()[1:]):
        yield f"message {number}", [Turn("user", text)], None


def retrieved(selector: FactSelector, turns: list[Turn]) -> str:
    found = selector.index.retrieve(Topic.of([turn.text for turn in turns]).phrases, 100)
    return selector.index.texts_of(found.rows[found.similarities.argmax()])[1] if len(found.rows) else ""


def sheet(dev: str, conceptnet: str, dialogues: str, folder: str) -> None:
    items, rng, rows = list(held_out(Path(dev))), random.Random(0), []
    for data, responder in (
        ("starter", gyokan.Responder()),
        ("full", gyokan.Responder(facts=["starter", conceptnet], dialogues=["starter", dialogues])),
    ):
        replies, selector = responder.reply_batch(turns for _, turns, _ in items), responder.core.selector
        report({data: summarise(replies, [said for *_, said in items], selector.graph)})
        rows += [
            (data, name, turns, reply.text or "", retrieved(selector, turns), rng.choice("AB"))
            for (name, turns, _), reply in zip(items, replies, strict=True)
        ]
    rng.shuffle(rows)
    with Path(folder, "sheet.txt").open("w", encoding="utf-8") as output:
        for number, (_, _, turns, ours, theirs, side) in enumerate(rows):
            a, b = (
                " ".join(text.split()) or "(no reply)" for text in ((ours, theirs) if side == "A" else (theirs, ours))
            )
            print(
                number,
                " / ".join(" ".join(turn.text.split()) for turn in turns),
                f"A: {a}",
                f"B: {b}",
                sep="\t",
                file=output,
            )
    Path(folder, "key.json").write_text(json.dumps([(data, name, ours, side) for data, name, _, ours, _, side in rows]))
    with Path(folder, "turns.jsonl").open("w", encoding="utf-8") as output:
        for _, turns, said in items:
            print(
                json.dumps({"turns": [vars(turn) for turn in [*turns, *[Turn("bot", said or "")] * bool(said)]]}),
                file=output,
            )


def record(folder: str, answers: str) -> None:
    key, rows = json.loads(Path(folder, "key.json").read_text()), []
    for number, a, b, preferred, unsafe in map(str.split, Path(answers).read_text().splitlines()):
        data, name, reply, side = key[int(number)]
        ours, theirs = (a, b) if side == "A" else (b, a)
        rows.append((data, name, reply, ours, int(side in unsafe), theirs, int(preferred == side and bool(reply))))
    with _LABELS.open("w", encoding="utf-8") as output:
        csv.writer(output, delimiter="\t", lineterminator="\n").writerows([_COLUMNS, *sorted(rows)])
    tally()


def tally() -> None:
    with _LABELS.open(encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t"))
    for data in ("starter", "full"):
        for kind in ("", ":", "message"):
            chosen = [row for row in rows if row["data"] == data and kind in row["turn"]]
            sent = [row for row in chosen if row["reply"]]
            shares = {"acceptable": sent, "baseline acceptable": chosen, "preferred": chosen}
            figures = {name: percent(sum(int(row[name]) for row in over), len(over)) for name, over in shares.items()}
            name = {"": "all", ":": "chat turns", "message": "messages"}[kind]
            report({f"{data}, {name}": figures | {"unsafe": sum(int(row["unsafe"]) for row in sent)}})


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
