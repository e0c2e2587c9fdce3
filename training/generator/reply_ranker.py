"""The recipe for the reply ranker, which learns from model-labelled judgements of the generator's own drafts."""

import re
import tempfile
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
from tqdm import tqdm

from dialogue.turns import Turn
from knowledge.generation.builtin import ReplyModel, Request
from knowledge.generation.files import RANKER
from knowledge.generation.tokens import tokenise
from knowledge.sources.listing import STARTER
from knowledge.vectors import Vectors
from training.corpora.written_replies import WRITTEN, rows_of, starter_exchanges
from training.fact_ranker import build_selector
from training.scorer import fit_scorer

_IN_CORPUS = re.compile(r"(\d+):(\d+)")


def train_reply_ranker(*, chats: Mapping[str, Sequence[str]], weights: Path) -> None:
    judged = judged_features(chats, weights)
    features, labels = np.vstack([rows for rows, _ in judged]), np.concatenate([fit for _, fit in judged])
    fit_scorer(features, labels, weights / RANKER, hidden=24, decay=2e-3)


def judged_features(chats: Mapping[str, Sequence[str]], weights: Path) -> list[tuple[Vectors, list[bool]]]:
    """Each row of the files is a message, or a RealPersonaChat `chat:turn`; a draft; and 1 if it is acceptable."""
    with tempfile.TemporaryDirectory() as folder:
        selector = build_selector(STARTER, starter_exchanges(), Path(folder, "base"), weights)
    model, judged = ReplyModel(weights), []
    rows = [row for path in sorted((WRITTEN / "judgements").glob("*.tsv")) for row in rows_of(path)]
    for asked, group in groupby(tqdm(rows, desc="Scoring drafts"), key=lambda row: row[0]):
        if turns := turns_of(asked, chats):
            _, replies, labels = zip(*group, strict=True)
            facts = selector.select([turn.text for turn in turns]).facts
            [features] = model.features(*model.read([Request(turns, facts)]), [list(map(tokenise, replies))])
            judged.append((features, [label == "1" for label in labels]))
    return judged


def turns_of(asked: str, chats: Mapping[str, Sequence[str]]) -> list[Turn]:
    place = _IN_CORPUS.fullmatch(asked)
    if place is None:
        return [Turn("user", asked)]
    last = int(place[2])
    texts = chats.get(place[1], [])[max(last - 2, 0) : last + 1]
    return [Turn("user" if (len(texts) - number) % 2 else "bot", text) for number, text in enumerate(texts)]
