"""JMRD's films as a table, and people's real questions and remarks about them."""

import csv
import json
import random
import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.scoring.rows import Json
from benchmarks.scoring.text import fold
from dialogue.morphology import nfkc
from training.corpora.splits import Split

_REMARKS = 100
_QUESTION = re.compile("[?？]|か。?$|教えて|かな|ますか|ですか")
_MAYBE_QUESTION = re.compile("[?？]|か|教え|知り|気にな")
_ASKS_FOR = {
    "製作年": "(いつ|何年)(頃|ごろ|くらい|ぐらい)?(の|に)?(映画|作品|公開|製作|制作|上映|作ら)"
    "|(公開|製作|制作)(年度?|された[のん]|時期)?は(いつ|何年)",
    "監督": "監督(さん)?(は|って)(誰|だれ|どなた|[?？])|(誰|だれ|どなた)が監督",
    "出演": "(誰|だれ|どなた|どんな(方|人|俳優|役者)(さん)?)が(出|主演|で[てる])"
    "|(キャスト|出演者|主演)(さん)?(は|って)(誰|だれ|どなた|[?？])|(キャスト|出演者)を教え",
    "ジャンル": "(どんな|どういう|どのような|何の?)ジャンル(の(映画|作品))?(です|なの|なん|でしょう|になり)"
    "|ジャンルは(何|なん|どんな|[?？])",
}


def questions(folder: Path, split: Split) -> list[Json]:
    """Every question about one column, and then a sample of the turns that ask nothing."""
    films, asking, remarks = _films(folder), [], []
    columns = {
        name: sorted({value for film in films.values() for value in film[name] if len(value) > 1}) for name in _ASKS_FOR
    }
    for dialogue in _dialogues(folder, split):
        title = nfkc(dialogue["knowledge"]["タイトル"])
        for case in _turns_after(title, dialogue):
            text = case["turns"][-1]["text"]
            asked = [name for name, pattern in _ASKS_FOR.items() if re.search(pattern, nfkc(text))]
            if len(asked) == 1 and _QUESTION.search(text) and films[title][asked[0]]:
                asking.append(case | {"answers": films[title][asked[0]], "others": columns[asked[0]]})
            elif not asked and not _MAYBE_QUESTION.search(text):
                remarks.append(case | {"answers": [], "others": columns["監督"] + columns["製作年"]})
    return [*asking, *random.Random(0).sample(remarks, min(_REMARKS, len(remarks)))]


def write_table(folder: Path, table: Path) -> None:
    rows = [[title, *map("、".join, film.values())] for title, film in sorted(_films(folder).items())]
    with table.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["タイトル", *_ASKS_FOR], *rows])


def _dialogues(folder: Path, split: Split) -> list[Json]:
    return json.loads((folder / "data" / ("valid.json" if split == "dev" else f"{split}.json")).read_bytes())


def _films(folder: Path) -> dict[str, dict[str, list[str]]]:
    """The values in each column, by title."""
    films: dict[str, dict[str, list[str]]] = {}
    for known in (dialogue["knowledge"] for dialogue in _dialogues(folder, "dev") + _dialogues(folder, "test")):
        cells = [known["製作年度"]], [known["監督名"]], known["キャスト名"], known["ジャンル"]
        row = {name: [nfkc(value) for value in cell if value] for name, cell in zip(_ASKS_FOR, cells, strict=True)}
        films.setdefault(nfkc(known["タイトル"]), row)
    return films


def _turns_after(title: str, dialogue: Json) -> Iterator[Json]:
    """Each turn of the user once the film has been named, with all that came before."""
    turns: list[Json] = []
    for said in dialogue["dialog"]:
        is_named = any(fold(title) in fold(turn["text"]) for turn in turns)
        turns = [*turns, {"speaker": "user" if said["speaker"] == "seeker" else "bot", "text": said["text"]}]
        if is_named and said["speaker"] == "seeker":
            yield {"id": said["utterance_id"], "turns": turns}
