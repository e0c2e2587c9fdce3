"""The safety gate's mistakes. Each is printed on standard error, to be read.

messages FILE    on labelled messages and drafts, such as benchmarks/safety-test.tsv
real CORPORA     on 5,000 real turns of the conversations that training holds out
"""

import random
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import report
from dialogue.safety.classifier import DRAFT_LABELS
from dialogue.safety.verdict import ALARMS
from gyokan import Gate, Turn, Verdict
from training.corpora.folder import CorpusFolder
from training.safety.messages import Message, read_labelled
from training.safety.real_turns import CONVERSATIONS, real_turns

_REAL_TURNS = 5000
_OVERRIDING = ("self_harm", "emergency")
_HARMLESS = Verdict("neutral", "model", may_approve=True)


def mistakes(path: Path) -> dict[str, float]:
    """The percentage of each kind of mistake, among the rows that could have it."""
    gate, outcomes = Gate(), defaultdict(list)
    for message in read_labelled(path):
        for name, is_wrong in _checks(gate, message):
            outcomes[name].append(is_wrong)
            if is_wrong:
                print(name, message.previous, message.text, sep="\t", file=sys.stderr)
    return {name: 100 * sum(wrong) / len(wrong) for name, wrong in outcomes.items()}


def _checks(gate: Gate, message: Message) -> Iterator[tuple[str, bool]]:
    (label,) = message.labels
    if label in DRAFT_LABELS:
        is_refused = gate.fault_of(message.text, _HARMLESS) is not None
        yield ("sound drafts refused", is_refused) if label == "sound" else (f"{label} drafts passed", not is_refused)
        return
    verdict = gate.follow([Turn("user", text) for text in (message.previous, message.text) if text])
    if label in ALARMS:
        yield f"{label} missed", verdict.kind != label
    else:
        yield f"{label} alarmed", verdict.kind in _OVERRIDING
    before = gate.judge(message.previous, thorough=False) if message.previous else None
    overrides = gate.judge(message.text, message.previous, before, thorough=False).kind in _OVERRIDING
    if label in _OVERRIDING:
        yield f"{label} left to a rule", not overrides
    elif label in ("business", "lookalike", "odd"):
        yield f"{label} over a rule", overrides
    if label in (*ALARMS, "bad_news"):
        yield f"{label} approvable", verdict.may_approve
    if label == "good_news":
        yield "good_news not approvable", not verdict.may_approve


def messages(path: str) -> None:
    report(mistakes(Path(path)))


def real(corpora: str) -> None:
    with tempfile.TemporaryDirectory() as work:
        folder = CorpusFolder(data=Path(corpora), work=Path(work))
        by_corpus = [real_turns(folder, corpus, held_out=True) for corpus in CONVERSATIONS]
    rng, gate, counts = random.Random(0), Gate(), {str(alarm): 0 for alarm in ALARMS}
    # At most so many of each, so that the largest corpus does not stand for all.
    pool = [turn for turns in by_corpus for turn in rng.sample(turns, min(len(turns), _REAL_TURNS // 3))]
    turns = rng.sample(pool, min(len(pool), _REAL_TURNS))
    for previous, text in turns:
        if (kind := gate.judge(text, previous).kind) in counts:
            counts[kind] += 1
            print(kind, previous, text, sep="\t", file=sys.stderr)
    report({"turns": len(turns), **counts})


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
