"""The training splits of the three corpora that carry predicate-argument labels."""

import difflib
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from rhoknp import Sentence

from dialogue.turns import Speaker
from training.corpora.knp import label, read_sentences
from training.labels import LabelledDialogue

_JCRE3_SPEAKERS: dict[str, Speaker] = {"主人": "user", "ロボット": "bot"}


def read_kwdlc(folder: Path) -> Iterator[LabelledDialogue]:
    for sentences in _documents(folder / "knp", folder / "id/split_for_pas/train.id"):
        yield label([("user", sentences)])


def read_kwdlc_as_turns(folder: Path) -> Iterator[LabelledDialogue]:
    """KWDLC with each sentence as a turn, which teaches pointing across turns."""
    for sentences in _documents(folder / "knp", folder / "id/split_for_pas/train.id"):
        yield label([("user", [sentence]) for sentence in sentences])


def read_wac(folder: Path) -> Iterator[LabelledDialogue]:
    for sentences in _documents(folder / "knp", folder / "id/train.id"):
        yield label([("user", sentences)])


def read_jcre3(folder: Path) -> Iterator[LabelledDialogue]:
    for name in _ids(folder / "id/train.id"):
        sentences = read_sentences(folder / "textual_annotations" / f"{name}.knp")
        speakers = speakers_of(sentences, max((folder / "transcriptions" / name).glob("*.txt")))
        turns = groupby(zip(speakers, sentences, strict=True), key=lambda pair: pair[0])
        yield label([(speaker, [sentence for _, sentence in group]) for speaker, group in turns])


def _ids(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split()


def _documents(knp: Path, ids: Path) -> Iterator[list[Sentence]]:
    paths = {path.stem: path for path in knp.rglob("*.knp")}
    return (read_sentences(paths[name]) for name in _ids(ids))


def speakers_of(sentences: Sequence[Sentence], transcription: Path) -> list[Speaker]:
    """Speakers are only in the transcription, whose spelling differs a little, so the two are aligned."""
    rows = [line.split("\t") for line in transcription.read_text(encoding="utf-8").splitlines() if line.strip()]
    rows.sort(key=lambda row: float(row[3]))
    spoken = [(_JCRE3_SPEAKERS[row[0]], letter) for row in rows for letter in re.sub(r"\|[^}]*", "", row[-1])]
    written = [(number, letter) for number, sentence in enumerate(sentences) for letter in sentence.text]
    matcher = difflib.SequenceMatcher(None, [c for _, c in written], [c for _, c in spoken], autojunk=False)
    votes: list[list[Speaker]] = [[] for _ in sentences]
    for in_written, in_spoken, size in matcher.get_matching_blocks():
        for step in range(size):
            votes[written[in_written + step][0]].append(spoken[in_spoken + step][0])
    return ["bot" if vote.count("bot") > vote.count("user") else "user" for vote in votes]
