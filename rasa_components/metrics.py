"""Counts and timings for Prometheus. Nothing serves them unless credentials.yml lists the metrics channel."""

from collections.abc import Mapping
from typing import Literal

from prometheus_client import CollectorRegistry, Counter, Histogram

REGISTRY = CollectorRegistry()

_OUTCOMES = {
    "completion": Counter("gyokan_completions", "User turns seen by the completer.", ["outcome"], registry=REGISTRY),
    "reply": Counter("gyokan_replies", "Turns that asked for a generated reply.", ["outcome"], registry=REGISTRY),
    "verdict": Counter("gyokan_verdicts", "User turns judged by the safety gate.", ["outcome"], registry=REGISTRY),
}
_SECONDS = Histogram("gyokan_stage_seconds", "Time spent in each stage.", ["stage"], registry=REGISTRY)


def record(
    kind: Literal["completion", "reply", "verdict"], outcome: str, seconds: Mapping[str, float] | None = None
) -> None:
    _OUTCOMES[kind].labels(outcome).inc()
    for stage, spent in (seconds or {}).items():
        _SECONDS.labels(stage).observe(spent)
