"""The recipe for the reply ranker, which learns from model-labelled judgements of the generator's own drafts."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from dialogue.turns import Turn
from knowledge import vectors
from knowledge.generation.builtin.files import DESCRIPTION, NETWORK, RANKER, VECTORS, vectors_in
from knowledge.generation.builtin.model import ReplyModel, Request
from knowledge.generation.builtin.ranker import FORMAT_VERSION
from knowledge.generation.builtin.relevance import TEXT_COLUMNS
from knowledge.generation.builtin.tokens import tokenise
from knowledge.generation.builtin.wording import BUCKETS, TurnWording
from knowledge.selection.selector import RANKER_FILE, FactSelector
from knowledge.sources.listing import STARTER
from knowledge.vectors import Vectors
from training.corpora.chats import chats_in
from training.corpora.folder import CorpusFolder
from training.corpora.judged_drafts import JudgedDrafts, judged_drafts
from training.corpora.written_replies import WRITTEN, starter_exchanges
from training.fact_ranker import build_selector
from training.manifest import write_manifest
from training.scorer import fit_scorer

# What an acceptable echo or stock reaction is worth, where a reply that says something is worth 1.
EMPTY_WORTH = 0.65
_FOLDS = 4
# Drafts count for more if an earlier ranker put them near the top, and most if that ranker had cues to choose from.
_NEAR_TOP_COUNTS_AS, _CHOICE_COUNTS_AS = 2, 12


class Wordings(NamedTuple):
    """The hashed wording of many drafts, a row for each, with the number of its turn."""

    reactions: csr_matrix
    follow_ups: csr_matrix
    acceptable: NDArray[np.bool_]
    turns: NDArray[np.int64]


def refit_reply_ranker(corpora: CorpusFolder, output: Path) -> None:
    """For the generator in `output`, or else the shipped one, which is copied there."""
    output.mkdir(parents=True, exist_ok=True)
    network = () if (output / DESCRIPTION).exists() else (*NETWORK, VECTORS)
    for name in (*network, vectors.FILE_NAME, RANKER_FILE):
        if not (output / name).exists():
            shutil.copy(vectors.WEIGHTS / name, output)
    train_reply_ranker(chats=chats_in(corpora, "real-persona-chat"), weights=output)
    built_on = [output / name for name in (*NETWORK, vectors_in(output))]
    write_manifest(output, "reply-ranker", corpora, read=["real-persona-chat"], files=[RANKER], built_on=built_on)


def train_reply_ranker(*, chats: Mapping[str, Sequence[str]], weights: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        selector = build_selector(STARTER, starter_exchanges(), Path(folder, "base"), weights)
    # Common openings of replies, for turns that the network cannot put in its own words.
    reactions = (WRITTEN / "reactions.txt").read_text(encoding="utf-8").split()
    choices = list(judged_drafts("choices", chats))
    judged = [*judged_drafts("ranker", chats), *choices]
    counts = counts_of(judged, len(choices))
    features = np.vstack(list(features_of(judged, ReplyModel(weights), selector, reactions)))
    # Wording owes nothing to the network, so the drafts that the network has learnt from can teach it too.
    wording, scores = fit_wording(wordings_in([*judged, *judged_drafts("generator", chats)]), counts)
    fit_ranker(judged, features, scores, weights / RANKER, counts=counts, wording=wording, reactions=reactions)


def counts_of(judged: Sequence[JudgedDrafts], choices: int) -> NDArray[np.int64]:
    """How much each draft counts, where the last turns are the `choices`."""
    first = len(judged) - choices
    return np.array(
        [
            _CHOICE_COUNTS_AS if number >= first else _NEAR_TOP_COUNTS_AS if draft in item.says_something else 1
            for number, item in enumerate(judged)
            for draft in item.acceptable
        ]
    )


def features_of(
    judged: Sequence[JudgedDrafts], model: ReplyModel, selector: FactSelector, reactions: Sequence[str]
) -> Iterator[Vectors]:
    for history, acceptable, _ in tqdm(judged, desc="Scoring drafts"):
        contexts, memory = model.read([Request(turns_of(history), selector.select(history).facts)])
        (weigher,) = model.weighers(contexts, memory, [list(acceptable)], [model.offers(contexts[0])], reactions)
        yield weigher.features(list(acceptable))


def wordings_in(judged: Sequence[JudgedDrafts]) -> Wordings:
    halves = [both for item in judged for both in map(TurnWording(tokenise(item.history[-1])).of, item.acceptable)]
    return Wordings(
        _matrix([reaction for reaction, _ in halves]),
        _matrix([follow_up for _, follow_up in halves]),
        np.array([label for item in judged for label in item.acceptable.values()]),
        np.repeat(np.arange(len(judged)), [len(item.acceptable) for item in judged]),
    )


def fit_wording(wordings: Wordings, counts: NDArray[np.int64]) -> tuple[Vectors, Vectors]:
    """A weight for each bucket; and each draft's two scores, by weights that were fitted without its turn."""
    both, scores = wordings.reactions + wordings.follow_ups, np.zeros((len(wordings.turns), 2), dtype=np.float32)
    fitted, weights = [], np.pad(np.sqrt(counts), (0, len(scores) - len(counts)), constant_values=1)
    for fold in range(_FOLDS):
        left_out = wordings.turns % _FOLDS == fold
        fit = LogisticRegression(C=0.05, solver="liblinear", dual=True, tol=0.1, random_state=0)
        fitted.append(fit.fit(both[~left_out], wordings.acceptable[~left_out], weights[~left_out]).coef_[0])
        scores[left_out] = np.column_stack([half[left_out] @ fitted[-1] for half in wordings[:2]])
    return np.mean(fitted, axis=0), scores


def fit_ranker(
    judged: Sequence[JudgedDrafts],
    features: Vectors,
    scores: Vectors,
    path: Path,
    *,
    counts: NDArray[np.int64],
    wording: Vectors,
    reactions: list[str],
) -> None:
    acceptable = np.array([label for item in judged for label in item.acceptable.values()])
    says = np.array([item.says_something.get(draft) for item in judged for draft in item.acceptable], dtype=float)
    known = ~np.isnan(says)
    saying = LogisticRegression(max_iter=1000).fit(features[known, -TEXT_COLUMNS:], says[known])
    rows = np.repeat(np.arange(len(counts)), counts)
    fit_scorer(
        np.hstack([features, scores[: len(features)]])[rows],
        acceptable[rows],
        path,
        hidden=32,
        decay=8e-3,
        version=FORMAT_VERSION,
        reactions=reactions,
        wording=wording.astype(np.float16),
        says=saying.coef_[0].astype(np.float32),
        says_bias=saying.intercept_[0],
        empty_worth=EMPTY_WORTH,
    )


def turns_of(history: Sequence[str]) -> list[Turn]:
    return [Turn("user" if (len(history) - number) % 2 else "bot", text) for number, text in enumerate(history)]


def _matrix(rows: Iterable[list[int]]) -> csr_matrix:
    listed = list(rows)
    columns, ends = np.fromiter(chain.from_iterable(listed), dtype=np.int32), np.cumsum([0, *map(len, listed)])
    return csr_matrix((np.ones(len(columns)), columns, ends), shape=(len(listed), BUCKETS))
