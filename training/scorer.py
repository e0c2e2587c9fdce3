"""Fitting a `knowledge.scorer.FeatureScorer`."""

from pathlib import Path

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray

from knowledge.vectors import Vectors


def fit_scorer(
    features: Vectors, labels: NDArray[np.bool_], path: Path, *, hidden: int, decay: float, **beside: ArrayLike
) -> None:
    """`beside` is stored with the weights."""
    torch.manual_seed(0)
    mean, scale = features.mean(axis=0), features.std(axis=0) + 1e-3
    inputs, targets = torch.from_numpy((features - mean) / scale), torch.from_numpy(labels).float()
    first, second = torch.nn.Linear(features.shape[1], hidden), torch.nn.Linear(hidden, 1)
    network = torch.nn.Sequential(first, torch.nn.ReLU(), second)
    optimizer = torch.optim.Adam(network.parameters(), weight_decay=decay)
    steps = 3000
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.01, total_steps=steps)
    for _ in range(steps):
        rows = torch.randint(len(inputs), (min(len(inputs), 8192),))
        loss = torch.nn.functional.binary_cross_entropy_with_logits(network(inputs[rows])[:, 0], targets[rows])
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        optimizer.step()
        schedule.step()
    w1, b1, w2, b2 = (parameter.detach().numpy().T for parameter in network.parameters())
    np.savez(path, mean=mean, scale=scale, w1=w1, b1=b1, w2=w2, b2=b2, **beside)
