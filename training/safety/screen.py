"""Fitting the screen, which tells what might be an alarm from ordinary talk."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from dialogue.safety.screen import BUCKET_BITS, screen_features

# The share of real turns that go on to the network.
_READ_SHARE = 0.1


def fit_screen(alarms: Sequence[str], others: Sequence[str], *, unseen: Sequence[str], path: Path) -> None:
    """All are passages. The threshold is set on the `unseen` real ones, and folded into the constant."""
    model = LogisticRegression(C=3, class_weight="balanced", solver="liblinear", dual=True, tol=1e-2, random_state=0)
    model.fit(_matrix([*alarms, *others]), [True] * len(alarms) + [False] * len(others))
    threshold = np.quantile(model.decision_function(_matrix(unseen)), 1 - _READ_SHARE)
    path.parent.mkdir(parents=True, exist_ok=True)
    np.save(path, np.append(model.coef_[0], model.intercept_ - threshold).astype(np.float16))


def _matrix(passages: Sequence[str]) -> csr_matrix:
    buckets, values = zip(*map(screen_features, passages), strict=True)
    lengths = list(map(len, buckets))
    parts = np.repeat(values, lengths), np.concatenate(buckets).astype(np.int32), np.cumsum([0, *lengths])
    return csr_matrix(parts, (len(passages), 1 << BUCKET_BITS))
