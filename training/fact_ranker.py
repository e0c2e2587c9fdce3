"""The recipe for the fact ranker: foresee the nouns that a reply brings in, in dialogues that are not indexed."""

import random
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from dialogue.morphology import fold, split_words
from knowledge.base import KnowledgeBase
from knowledge.building.build import write_base
from knowledge.concepts import concepts_in
from knowledge.scorer import FeatureScorer
from knowledge.selection.selector import DEFAULT_TOP, RANKER_FILE, FactSelector
from knowledge.selection.topic import Topic
from knowledge.sources.dialogue_files import SourcedDialogue
from knowledge.sources.fact_files import read_facts
from knowledge.sources.listing import STARTER, Sources
from knowledge.vectors import Vectors, WordVectors
from training.corpora.written_replies import Exchange, free_exchanges, starter_exchanges
from training.scorer import fit_scorer

_HELD_OUT_SHARE = 0.07
_EXCHANGES = 9000
# A noun that one reply in 600 brings in, such as 今日 or 人, says nothing about the topic.
_COMMONEST_RATE = 1 / 600


def train_fact_ranker(*, chats: Mapping[str, list[str]], conceptnet: Path | None, weights: Path) -> None:
    """Trains on a large knowledge base and on the starter one, since users have both."""
    rng = random.Random(0)
    held_out = set(rng.sample(sorted(chats), int(len(chats) * _HELD_OUT_SHARE)))
    asked = [tuple(chats[name][:end]) for name in sorted(held_out) for end in range(2, len(chats[name]) + 1)]
    rng.shuffle(asked)
    rows = list(_rows(STARTER, starter_exchanges(), free_exchanges(), weights))
    if conceptnet and chats:
        rows += _rows(conceptnet, (chat for name, chat in chats.items() if name not in held_out), asked, weights)
    features, labels = np.vstack([row for row, _ in rows]), np.concatenate([right for _, right in rows])
    fit_scorer(features, labels, weights / RANKER_FILE, hidden=48, decay=1e-6)


def build_selector(
    facts: object, dialogues: Iterable[Sequence[str]], folder: Path, weights: Path, *, by_response: bool = False
) -> FactSelector:
    """A selector over `dialogues`, built in `folder` unless it is there already."""
    if not folder.exists():
        sourced = (fact for file in Sources.named(facts=facts).facts for fact in read_facts(file))
        prototypes = (SourcedDialogue(list(texts), own=False) for texts in tqdm(dialogues, desc="Reading dialogues"))
        with tempfile.TemporaryDirectory(dir=folder.parent) as partial:
            write_base(sourced, prototypes, Path(partial, "base"), by_response=by_response)
            Path(partial, "base").rename(folder)
    base = KnowledgeBase(folder)
    # While the ranker is being fitted, a selector only gathers features.
    ranker = FeatureScorer(weights / RANKER_FILE) if (weights / RANKER_FILE).exists() else None
    return FactSelector(graph=base.graph, index=base.prototypes, vectors=WordVectors(weights), ranker=ranker)


def _rows(
    facts: object, indexed: Iterable[Sequence[str]], asked: Sequence[Exchange], weights: Path
) -> Iterator[tuple[Vectors, list[bool]]]:
    with tempfile.TemporaryDirectory() as folder:
        selector = build_selector(facts, indexed, Path(folder, "base"), weights)
    nouns = [_new_nouns(exchange) for exchange in asked]
    counts = Counter(noun for found in nouns for noun in found)
    common = {noun for noun, count in counts.items() if count > max(_COMMONEST_RATE * len(asked), 30)}
    targets = [(exchange, found - common) for exchange, found in zip(asked, nouns, strict=True) if found - common]
    for exchange, wanted in tqdm(targets[:_EXCHANGES], desc="Gathering candidates"):
        offer = selector.gather(Topic.of(exchange[:-1]), DEFAULT_TOP, "ranked")
        if offer.candidates.edges:
            yield selector.features(offer), [fold(term) in wanted for term in offer.candidates.terms]


def _new_nouns(exchange: Exchange) -> set[str]:
    said = fold("|".join(exchange[-4:-1]))
    mentions = concepts_in(split_words(exchange[-1])).values()
    return {mention.spelling for mention in mentions if mention.is_noun and mention.spelling not in said}
