"""Real turns of public corpora as cases, and the report on them.

The reported turns are model-labelled by id and offset, and no model learns from their conversations.
Each row of written/turn_labels/CORPUS.tsv is a conversation's id, the index of a turn, and what that turn leaves out.
`0-12<3:5-9` says that characters 5 to 9 of turn 3 belong somewhere in characters 0 to 12 of the turn. After `?`, a
phrase is true but not needed. A row with neither is a turn to leave alone.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from dialogue.analysis.arguments import Analysis
from dialogue.completion.grammar.parse import parse
from dialogue.completion.guards import is_bare
from dialogue.completion.judge import Judge
from dialogue.completion.scene import Scene
from dialogue.completion.selection import chosen, weighed
from training.completion.cases import Case, Labelled, Wanted, wanted_at
from training.corpora.conversations import TURN_LABELS, as_met, read_talks, reported_on
from training.corpora.links import read_linked
from training.corpora.tool_calls import read_requests
from training.evaluation.completion import percent

_THRESHOLDS = (0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7)
_LABEL = re.compile(r"(\??)(\d+)-(\d+)<(\d+):(\d+)-(\d+)")


def reported_cases(corpus: str, folder: Path) -> Iterator[Labelled]:
    lines = (TURN_LABELS / f"{corpus}.tsv").read_text(encoding="utf-8").splitlines()
    rows = [[*line.split("\t"), ""] for line in lines if not line.startswith("#")]
    talks = read_talks(corpus, folder, {row[0] for row in rows})
    for name, number, labels, *_ in (row for row in rows if row[0] in talks):
        turns = as_met(talks[name], int(number))
        yield Labelled(
            turns,
            [
                Wanted(int(start), int(end), turns[int(source)].text[int(first) : int(last)], needed=not optional)
                for optional, start, end, source, first, last in _LABEL.findall(labels)
            ],
        )


def linked_cases(corpus: str, folder: Path) -> Iterator[tuple[str, Labelled]]:
    """Each labelled turn after the first, with its conversation's id."""
    for linked in read_linked(corpus, folder):
        for number in filter(None, linked.labelled):
            turns = as_met(linked.talk, number)
            wanted = [
                wanted_at(turns[-1], anchor.start, turns[said.turn].text[said.start : said.end], needed=needed)
                for anchor, _, said, needed in linked.omissions
                if anchor.turn == number
            ]
            # A phrase is labelled once in a turn, and is no less true in another of its sentences.
            elsewhere = [Wanted(0, len(turns[-1].text), each.phrase, needed=False) for each in wanted]
            yield linked.id, Labelled(turns, [*wanted, *elsewhere])


def booking_cases(folder: Path) -> Iterator[tuple[str, Labelled]]:
    """JMultiWOZ-TC's turns that book a thing without naming it. The tool call has the name."""
    reported = reported_on("jmultiwoz-tc")
    for request in (request for request in read_requests(folder) if request.dialogue not in reported):
        *earlier, turn = request.turns
        is_booking = len(request.calls) == 1 and request.calls[0]["name"].startswith("Booking")
        name = request.calls[0]["arguments"].get("name") if is_booking else None
        sentences = [sentence for sentence in parse(turn).sentences if not is_bare(sentence.text)] if name else []
        if name and sentences and name not in turn.text and any(name in other.text for other in earlier):
            words, booking = parse(turn).words, next((s for s in sentences if "予約" in s.text), sentences[0])
            wanted = Wanted(words[booking.first].start, words[booking.stop - 1].end, name)
            yield (
                request.dialogue,
                Labelled(
                    request.turns, [wanted, Wanted(0, len(turn.text), name, needed=False)], unlabelled=("answer",)
                ),
            )


def real_turn_report(analysed: Sequence[tuple[Case, Analysis]], judge: Judge) -> dict[str, dict[str, float | None]]:
    """Precision is the share of changed turns with no wrong insertion. Recall is of the turns that need something."""
    tallies: dict[float, Counter[str]] = {threshold: Counter() for threshold in _THRESHOLDS}
    for case, analysis in analysed:
        scene = Scene(case.turns, analysis=analysis)
        proposals = weighed(scene, judge)
        for threshold, tally in tallies.items():
            verdicts = [case.verdict(made) for kept in chosen(scene, proposals, threshold) for made in kept.insertions]
            is_right = bool(verdicts) and False not in verdicts
            tally.update(changed=bool(verdicts), right=is_right, restored=is_right and True in verdicts)
    needing = sum(isinstance(case, Labelled) and any(each.needed for each in case.wanted) for case, _ in analysed)
    return {
        str(threshold): {
            "precision": percent(tally["right"], tally["changed"]),
            "recall": percent(tally["restored"], needing),
        }
        for threshold, tally in tallies.items()
    }
