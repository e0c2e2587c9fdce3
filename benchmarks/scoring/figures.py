"""Each figure's gold file, the command that answers it, and its scorer."""

import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks.scoring.edges import Edge, read_edges
from benchmarks.scoring.gold import anaphora, bookings, facts, films, rewrites, travel
from benchmarks.scoring.rows import Json, as_lines, from_lines, write_gold
from benchmarks.scoring.scorers import anaphora as anaphora_scorer
from benchmarks.scoring.scorers import answers as answers_scorer
from benchmarks.scoring.scorers import bookings as bookings_scorer
from benchmarks.scoring.scorers import facts as facts_scorer
from benchmarks.scoring.scorers import rewrites as rewrites_scorer
from benchmarks.scoring.scorers import safety as safety_scorer
from dialogue.errors import InputError
from training.corpora.folder import CorpusFolder
from training.corpora.splits import Split

# The checksums of the gold files behind the published figures.
PUBLISHED = {
    "bookings-dev": "1dfa4be011bf84b7",
    "choices-dev": "5a5daca088d005c0",
    "facts-dev": "0e084645e8854505",
    "films-dev": "ee7a7159306de830",
    "jcre3-dev": "eaab37fded2420c2",
    "kwdlc-dev": "ae534ab8b451279d",
    "kwdlc-test": "6dd8dd9546860fef",
    "lodging-dev": "9959eb75b0a2f468",
    "safety-dev": "0419144521cdcd18",
    "travel-dev": "e6f44755a9993d69",
    "wac-dev": "1b31e061f5a9e9db",
    "wac-test": "08cdcf5a5a0c4f12",
}


@dataclass
class Run:
    """What is made from the corpora is kept in their work folder. A `command` takes the place of gyokan's."""

    corpora: CorpusFolder
    split: Split
    command: Sequence[str] = ()

    @cached_property
    def edges(self) -> set[Edge]:
        return read_edges(self.corpora.require("conceptnet-ja"))

    def made(self, name: str, corpus: str, write: Callable[[Path, Path], None]) -> Path:
        """`name` in the work folder, written from `corpus` unless it is there. A run cut short leaves no half file."""
        path = self.corpora.work / name
        if not path.exists():
            folder, unfinished = self.corpora.require(corpus), path.with_name(f"{name}.part")
            path.parent.mkdir(parents=True, exist_ok=True)
            write(folder, unfinished)
            unfinished.rename(path)
        return path

    def answers(self, golds: list[Json], *arguments: str | Path) -> list[Json]:
        """The command is shown ids, speakers and text only."""
        command = self.command or [str(Path(sys.executable).with_name("gyokan")), *map(str, arguments), "--json"]
        asked = as_lines({"id": gold["id"], "turns": gold["turns"]} for gold in golds)
        answers = from_lines(subprocess.run(command, input=asked, stdout=subprocess.PIPE, check=True).stdout)
        if [answer["id"] for answer in answers] != [gold["id"] for gold in golds]:
            raise InputError(f"Expected {len(golds)} answers with the input's ids in order, and got {len(answers)}.")
        return answers


@dataclass(frozen=True)
class Figure:
    """With no `build`, the gold file must be in the work folder already."""

    measure: Callable[[list[Json], Run], Json]
    corpus: str = ""
    build: Callable[[Path, Run], Iterable[Json]] | None = None


def gold_file(name: str, run: Run) -> Path:
    path, build = run.corpora.work / f"{name}-{run.split}.jsonl.gz", FIGURES[name].build
    if path.exists():
        return path
    if build is None:
        raise InputError(f"No corpus gives the gold file of {name}. Put one at {path}.")

    def write(folder: Path, output: Path) -> None:
        if not (rows := list(build(folder, run))):
            raise InputError(f"{folder} holds nothing of the {run.split} split. Use a whole copy of the corpus.")
        write_gold(output, rows)

    return run.made(path.name, FIGURES[name].corpus, write)


def _completion(
    corpus: str, build: Callable[[Path, Split], Iterable[Json]], score: Callable[[list[Json], list[Json]], Json]
) -> Figure:
    return Figure(
        lambda golds, run: score(golds, run.answers(golds, "complete")),
        corpus,
        lambda folder, run: build(folder, run.split),
    )


def _facts(golds: list[Json], run: Run) -> Json:
    chats = run.made("training-chats.jsonl", "real-persona-chat", facts.write_training_chats)
    sources = "--conceptnet", run.corpora.require("conceptnet-ja"), "--dialogues", chats
    return facts_scorer.score(golds, run.answers(golds, "facts", "--top", "50", *sources), run.edges)


def _films(golds: list[Json], run: Run) -> Json:
    table = run.made("films.csv", "jmrd", films.write_table)
    return answers_scorer.score(golds, run.answers(golds, "reply", "--table", table))


def _travel(golds: list[Json], run: Run) -> Json:
    if run.command:
        raise InputError("The travel figure trains and replays a bot, and takes no command.")
    bot = run.made("travel-bot", "jmultiwoz-tc", travel.write_bot)
    # Only this figure needs Rasa.
    from benchmarks.scoring.replay import with_and_without

    return with_and_without(bot, golds)


FIGURES = {
    "kwdlc": _completion("kwdlc", anaphora.kwdlc, anaphora_scorer.score),
    "wac": _completion("wac", anaphora.wac, anaphora_scorer.score),
    "jcre3": _completion("jcre3", anaphora.jcre3, anaphora_scorer.score),
    "bookings": _completion("jmultiwoz-tc", bookings.bookings, bookings_scorer.score),
    "lodging": _completion("asdc", rewrites.lodging, rewrites_scorer.score),
    "choices": _completion("asdc", rewrites.choices, rewrites_scorer.score),
    "travel": Figure(_travel, "jmultiwoz-tc", lambda folder, run: travel.conversations(folder, run.split)),
    "travel-unused": Figure(
        _travel, "jmultiwoz-tc", lambda folder, run: travel.unused_conversations(folder, run.split)
    ),
    "facts": Figure(_facts, "real-persona-chat", lambda folder, run: facts.new_nouns(folder, run.split, run.edges)),
    "films": Figure(_films, "jmrd", lambda folder, run: films.questions(folder, run.split)),
    "safety": Figure(lambda golds, run: safety_scorer.score(golds, run.answers(golds, "reply"))),
}
