"""Fitting the screen: which passages might be an alarm, and the odds of each alarm."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from dialogue.safety.screen import BUCKET_BITS, screen_features
from dialogue.safety.verdict import ALARMS
from training.safety.encoding import first_passage
from training.safety.material import Material, some
from training.safety.respelling import respelt

# The share of real turns that go on to the network.
_READ_SHARE = 0.1
_SPELLINGS, _REAL_TURNS = 6, 160_000


def train_screen(material: Material, path: Path) -> None:
    rng = random.Random(0)
    # Without the moods among the others, it would learn to tell written messages from real ones.
    repeated = [*(m for m in material.written if not (m.previous or m.is_draft)), *material.moods] * _SPELLINGS
    messages = (*repeated, *some(material.real, _REAL_TURNS, rng))
    spellings = dict.fromkeys((first_passage(respelt(m.text, rng)), m.labels[0]) for m in messages)
    passages, labels = zip(*spellings, strict=True)
    _fit(passages, labels, unseen=[first_passage(message.text) for message in material.held_out], path=path)


def _fit(passages: Sequence[str], labels: Sequence[str], *, unseen: Sequence[str], path: Path) -> None:
    """The first column's threshold is set on the `unseen` real passages, and folded into its constant."""
    features = _matrix(passages)

    def fitted(alarms: Sequence[str], class_weight: str | None = None) -> LogisticRegression:
        model = LogisticRegression(
            C=3, class_weight=class_weight, solver="liblinear", dual=True, tol=1e-2, random_state=0
        )
        return model.fit(features, np.isin(labels, alarms))

    models = [fitted(ALARMS, "balanced"), *(fitted([alarm]) for alarm in ALARMS)]
    weights = np.array([np.append(model.coef_, model.intercept_) for model in models]).T
    weights[-1, 0] -= np.quantile(models[0].decision_function(_matrix(unseen)), 1 - _READ_SHARE)
    path.parent.mkdir(parents=True, exist_ok=True)
    np.save(path, np.ascontiguousarray(weights, dtype=np.float16))


def _matrix(passages: Sequence[str]) -> csr_matrix:
    buckets, values = zip(*map(screen_features, passages), strict=True)
    lengths = list(map(len, buckets))
    parts = np.repeat(values, lengths), np.concatenate(buckets).astype(np.int32), np.cumsum([0, *lengths])
    return csr_matrix(parts, (len(passages), 1 << BUCKET_BITS))
