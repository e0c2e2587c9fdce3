"""The recipe for the filter's bad-news model, a logistic regression on model-written messages."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import expit

from dialogue.morphology import split_words
from dialogue.safety.wordlist import shipped_list
from knowledge.generation.mood import FILE_NAME, mood_features
from training.corpora.judged_drafts import judged_drafts
from training.corpora.written_replies import REFLECTIONS, WRITTEN, free_exchanges, starter_exchanges

_SYMPATHETIC = re.compile("つら|心配|残念|悲し|寂し|悔し|悔やみ|ショック|腹が立|申し訳|困り|不安|お大事|ひどい|痛い")
_DECAY = 1.0


def labelled_messages() -> Iterator[tuple[str, bool]]:
    """Besides the messages that were written as bad news, a fitting reply shows the mood of what it answers."""
    for line in (WRITTEN / "bad-news.txt").read_text(encoding="utf-8").splitlines()[1:]:
        yield line, True
    written = (exchange[-2:] for exchange in (*starter_exchanges(), *free_exchanges(), *free_exchanges(REFLECTIONS)))
    judged = (
        (history[-1], "".join(draft for draft, fits in acceptable.items() if fits))
        for history, acceptable in judged_drafts("generator", {})
    )
    for message, reply in chain(written, judged):
        is_sympathetic = bool(_SYMPATHETIC.search(reply))
        if is_sympathetic != shipped_list("cheerful").found_in(split_words(reply)):
            yield message, is_sympathetic


def train_mood(output: Path) -> None:
    messages, labels = zip(*labelled_messages(), strict=True)
    rows = [mood_features(split_words(message)) for message in messages]
    cells = [(value, number, column) for number, row in enumerate(rows) for column, value in row.items()]
    values, *places = zip(*cells, strict=True)
    features, signs = csr_matrix((values, tuple(places))), np.where(labels, 1, -1)

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        margins = signs * (features @ weights)
        gradient = features.T @ (-signs * expit(-margins)) + _DECAY * weights
        return np.logaddexp(0, -margins).sum() + _DECAY / 2 * weights @ weights, gradient

    fitted = minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B")
    np.save(output / FILE_NAME, fitted.x.astype(np.float16))
