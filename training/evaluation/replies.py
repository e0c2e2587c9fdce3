"""Automatic measures of replies against what was really said next."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from statistics import fmean
from typing import Any, Literal

from rapidfuzz.distance import LCSseq
from sacrebleu.metrics.bleu import BLEU

from dialogue.morphology import Word, split_words
from dialogue.turns import Turn
from knowledge.concepts import concepts_in, is_content, key_of
from knowledge.facts import SelectedFact
from knowledge.generation.interface import Draft, Generator
from knowledge.graph.base import FactGraph
from knowledge.responder import Reply
from knowledge.vectors import Vectors, shipped_vectors, unit_length
from training.evaluation.completion import percent

Ablation = Literal["prototype-facts", "entity-facts", "separate-sets"]


@dataclass
class Ablated:
    """A generator that is denied one fact set, or is given both as one."""

    generator: Generator
    without: Ablation
    attempts: int = 1

    def draft(self, turns: Sequence[Turn], facts: Sequence[SelectedFact], deadline: float) -> list[Draft]:
        if self.without == "separate-sets":
            given = [replace(selected, source="prototype") for selected in facts]
        else:
            given = [selected for selected in facts if f"{selected.source}-facts" != self.without]
        return self.generator.draft(turns, given, deadline)


def summarise(replies: Sequence[Reply], references: Sequence[str | None], graph: FactGraph) -> dict[str, Any]:
    """Words are UniDic's short units. Every figure but the first two is over the replies that were sent."""
    sent = [
        (reply, split_words(reply.text), said) for reply, said in zip(replies, references, strict=True) if reply.text
    ]
    report: dict[str, Any] = {"turns": len(replies), "answered %": percent(len(sent), len(replies))}
    if not sent:
        return report
    texts = [[word.text for word in words] for _, words, _ in sent]
    grams = {n: Counter(tuple(text[i : i + n]) for text in texts for i in range(len(text) - n + 1)) for n in (1, 2, 4)}
    report |= {
        "distinct replies %": percent(len(set(map(tuple, texts))), len(sent)),
        "distinct with nouns masked %": percent(len({_masked(words) for _, words, _ in sent}), len(sent)),
        "bring in a fact's term %": percent(sum(bool(reply.facts) for reply, _, _ in sent), len(sent)),
        "entities per reply": round(fmean(_entity_count(words, graph) for _, words, _ in sent), 2),
        "distinct-1 %": percent(len(grams[1]), grams[1].total()),
        "distinct-2 %": percent(len(grams[2]), grams[2].total()),
        "entropy of 4-grams": round(
            -sum(n / grams[4].total() * math.log(n / grams[4].total()) for n in grams[4].values()), 2
        ),
    }
    if pairs := [(words, split_words(said)) for _, words, said in sent if said]:
        ours, theirs = ([" ".join(word.text for word in pair[side]) for pair in pairs] for side in (0, 1))
        report |= {
            "BLEU": round(BLEU(tokenize="none", force=True).corpus_score(ours, [theirs]).score, 2),
            "ROUGE-L": round(100 * fmean(_rouge(a.split(), b.split()) for a, b in zip(ours, theirs, strict=True)), 1),
            "embedding similarity": round(fmean(float(_centre(a) @ _centre(b)) for a, b in pairs), 3),
        }
    return report


def _masked(words: Sequence[Word]) -> tuple[str, ...]:
    return tuple(text for text, _ in groupby("*" if word.pos == "名詞" else word.text for word in words))


def _entity_count(words: Sequence[Word], graph: FactGraph) -> int:
    nouns = {key for key, mention in concepts_in(words).items() if mention.is_noun and not mention.is_compound}
    return len(nouns & {key for edge in graph.lookup(keys=nouns, ids=()) for key in (edge.head_key, edge.tail_key)})


def _rouge(ours: Sequence[str], theirs: Sequence[str]) -> float:
    return 2 * LCSseq.similarity(ours, theirs) / (len(ours) + len(theirs))


def _centre(words: Sequence[Word]) -> Vectors:
    return unit_length(shipped_vectors().of(key_of([word]) for word in words if is_content(word)).sum(axis=0))
