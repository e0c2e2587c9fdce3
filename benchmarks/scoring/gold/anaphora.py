"""The annotation of KWDLC, WAC and J-CRe3 in character offsets.

This follows rhoknp's own reading of the tags, and not training's labels, so that a fault in those cannot hide here.
"""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from rhoknp import BasePhrase, Document
from rhoknp.cohesion import ArgumentType, EndophoraArgument, ExophoraArgument

from benchmarks.scoring.rows import Json
from dialogue.turns import Speaker
from training.corpora.annotated import speakers_of
from training.corpora.splits import Split

_CASES = {"ガ": "NOM", "ヲ": "ACC", "ニ": "DAT"}
# In J-CRe3, 著者 is always the master and 読者 the robot, so both are restated by who speaks.
_EXOPHORS = {
    "user": {"著者": "speaker", "読者": "listener", "不特定:人": "general"},
    "bot": {"著者": "listener", "読者": "speaker", "不特定:人": "general"},
}
_DIRECT = (ArgumentType.CASE_EXPLICIT, ArgumentType.CASE_HIDDEN)
_NO_HEAD = ("接頭辞", "特殊")

# It warns of every tag that it cannot follow, which the corpora's user cannot mend.
logging.getLogger("rhoknp").setLevel(logging.CRITICAL)


def kwdlc(folder: Path, split: Split) -> Iterator[Json]:
    return _prose(folder / "knp", folder / f"id/split_for_pas/{split}.id")


def wac(folder: Path, split: Split) -> Iterator[Json]:
    return _prose(folder / "knp", folder / f"id/{split}.id")


def jcre3(folder: Path, split: Split) -> Iterator[Json]:
    ids = folder / "id" / ("valid.id" if split == "dev" else f"{split}.id")
    for name, document in _documents(folder / "textual_annotations", ids):
        speakers = speakers_of(document.sentences, max((folder / "transcriptions" / name).glob("*.txt")))
        yield _Annotation(document, speakers).row(name)


def _prose(knp: Path, ids: Path) -> Iterator[Json]:
    for name, document in _documents(knp, ids):
        yield _Annotation(document, ["user"] * len(document.sentences)).row(name)


def _documents(knp: Path, ids: Path) -> Iterator[tuple[str, Document]]:
    paths = {path.stem: path for path in knp.rglob("*.knp")}
    for name in ids.read_text(encoding="utf-8").split():
        yield name, Document.from_knp(paths[name].read_text(encoding="utf-8"))


class _Annotation:
    """A span is a turn, a start and an end."""

    def __init__(self, document: Document, speakers: Sequence[Speaker]) -> None:
        self._phrases, self._speakers = document.base_phrases, speakers
        self._turns: list[Json] = []
        self._spans: dict[int, list[int]] = {}
        for sentence, speaker in zip(document.sentences, speakers, strict=True):
            if not self._turns or self._turns[-1]["speaker"] != speaker:
                self._turns.append({"speaker": speaker, "text": ""})
            for morpheme in sentence.morphemes:
                start = len(self._turns[-1]["text"])
                self._turns[-1]["text"] += morpheme.text
                self._spans[morpheme.global_index] = [len(self._turns) - 1, start, start + len(morpheme.text)]

    def row(self, name: str) -> Json:
        predicates = [each for each in map(self._predicate, self._phrases) if each["arguments"] or each["verbal"]]
        return {"id": name, "turns": self._turns, "predicates": predicates}

    def _predicate(self, phrase: BasePhrase) -> Json:
        head = next((each for each in (phrase.head, *phrase.morphemes) if each.pos not in _NO_HEAD), phrase.head)
        return {
            "head": self._spans[head.global_index],
            "verbal": _is_verbal(phrase),
            "linked": [self._span(other) for other in (*phrase.children, phrase.parent) if other],
            "arguments": {name: slot for case, name in _CASES.items() if (slot := self._slot(phrase, case))},
        }

    def _slot(self, phrase: BasePhrase, case: str) -> Json | None:
        """The tagged arguments decide the kind. Whatever is coreferent with them is right too."""
        tagged, coreferent = (
            phrase.pas.get_arguments(case, relax=relax, include_optional=True) for relax in (False, True)
        )
        names = _EXOPHORS[self._speakers[phrase.sentence.index]]
        outside = [each.exophora_referent.text for each in coreferent if isinstance(each, ExophoraArgument)]
        inside = [each.base_phrase for each in coreferent if isinstance(each, EndophoraArgument)]
        mentions = [each for each in inside if each.sentence.index <= phrase.sentence.index and each != phrase]
        if mentions and (links := [each.type for each in tagged if isinstance(each, EndophoraArgument)]):
            kind = "dep" if any(link in _DIRECT for link in links) else "endophora"
        elif any(isinstance(each, ExophoraArgument) and each.exophora_referent.text in names for each in tagged):
            kind = "exophora"
        else:
            return None
        return {
            "kind": kind,
            "optional": any(each.optional for each in tagged),
            "phrases": list(map(self._span, mentions)),
            "exophors": [names[text] for text in outside if text in names],
            "noun": not all(map(_is_verbal, mentions)),
        }

    def _span(self, phrase: BasePhrase) -> list[int]:
        turn, start, _ = self._spans[phrase.morphemes[0].global_index]
        return [turn, start, self._spans[phrase.morphemes[-1].global_index][2]]


def _is_verbal(phrase: BasePhrase) -> bool:
    return any(morpheme.pos in ("動詞", "判定詞") for morpheme in phrase.morphemes) or phrase.head.pos == "形容詞"
