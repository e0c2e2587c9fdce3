"""The recipe for the reply ranker, which learns from model-labelled judgements of the generator's own drafts."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from dialogue.turns import Turn
from knowledge.generation.builtin.files import RANKER
from knowledge.generation.builtin.generator import ReplyModel, Request
from knowledge.generation.builtin.ranker import FORMAT_VERSION
from knowledge.generation.builtin.tokens import tokenise
from knowledge.sources.listing import STARTER
from training.corpora.judged_drafts import judged_drafts
from training.corpora.written_replies import WRITTEN, starter_exchanges
from training.fact_ranker import build_selector
from training.scorer import fit_scorer


def train_reply_ranker(*, chats: Mapping[str, Sequence[str]], weights: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        selector = build_selector(STARTER, starter_exchanges(), Path(folder, "base"), weights)
    # Common openings of replies, for turns that the network cannot put in its own words.
    reactions = (WRITTEN / "reactions.txt").read_text(encoding="utf-8").split()
    model, features, labels = ReplyModel(weights), [], list[bool]()
    for history, acceptable in tqdm(list(judged_drafts("ranker", chats)), desc="Scoring drafts"):
        request = Request(turns_of(history), selector.select(history).facts)
        features += model.features(*model.read([request]), [list(map(tokenise, acceptable))], reactions)
        labels += acceptable.values()
    fit_scorer(
        np.vstack(features),
        np.array(labels),
        weights / RANKER,
        hidden=32,
        decay=3e-3,
        version=FORMAT_VERSION,
        reactions=reactions,
    )


def turns_of(history: Sequence[str]) -> list[Turn]:
    return [Turn("user" if (len(history) - number) % 2 else "bot", text) for number, text in enumerate(history)]
