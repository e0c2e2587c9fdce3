"""Fact selection, by how well it foresees what a person really said next.

recall@k is the share of the human reply's new nouns among the first k new terms of the ranked facts. "New" means absent
from the turns given. A fact that is not in ConceptNet is skipped, and counted under `invented`. `anchored` is the share
of the first five facts that have one end in the turns given.
"""

from collections.abc import Container

from benchmarks.scoring.edges import Edge, edge_of
from benchmarks.scoring.rows import Json
from benchmarks.scoring.text import fold, said_in
from training.evaluation.completion import percent


def score(golds: list[Json], answers: list[Json], edges: Container[Edge]) -> Json:
    invented, anchored, recall = 0, list[bool](), {5: 0.0, 20: 0.0}
    for gold, answer in zip(golds, answers, strict=True):
        said = said_in(gold["turns"])
        real = [
            (fold(fact["head"]), fold(fact["tail"]))
            for fact in answer["facts"]
            if edge_of(fact["head"], fact["relation"], fact["tail"]) in edges
        ]
        invented += len(answer["facts"]) - len(real)
        anchored += [head in said or tail in said for head, tail in real[:5]]
        terms = list(dict.fromkeys(term for pair in real for term in pair if term not in said))
        for k in recall:
            recall[k] += len(set(terms[:k]) & set(gold["nouns"])) / len(gold["nouns"])
    shares = {f"recall@{k}": percent(found, len(golds)) for k, found in recall.items()}
    return {**shares, "anchored": percent(sum(anchored), len(anchored)), "invented": invented, "n": len(golds)}
