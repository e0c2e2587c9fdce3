"""Questions that describe a thing and ask for its name, such as 滑走路がある場所は？"""

import math
import re
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dialogue.morphology import split_words
from knowledge.answers.riddle_memory import RiddleMemory
from knowledge.concepts import concepts_in, phrase_keys
from knowledge.facts import Fact
from knowledge.graph.base import Edge, FactGraph
from knowledge.scorer import FeatureScorer
from knowledge.vectors import WEIGHTS, Vectors, WordVectors, shipped_vectors, unit_length

RANKER_FILE = "riddle-ranker.npz"
FACTS_READ = 200
# Chosen on training questions that the ranker was not fitted to, as training.riddles logs them.
THRESHOLD = 0.4

_ASKS = re.compile(
    r"(は|って|と[言い]えば|を|で)、?(何|なに|なん|どれ|どこ)?(と(言|い|呼)\w{1,5}|て[言い]う)?(です|でしょう)?か?\?$|"
    r"(何|なに|なん)と(言|い|呼)\w{1,5}[。?]?$"
)
# These make it a question about the speakers, or about what has been said.
_NOT_GENERAL = re.compile(
    "あなた|君|私|僕|俺|さん|好き|嫌い|苦手|得意|おすすめ|オススメ|お[勧薦]め|お気に入り|趣味|予定|ご予|ご出身|お住|お仕事|最近|今|昨日|明日|週末|普段|いつも|"
    "[そあ](の|れ|こ|ちら)|こ(の(?!中)|ちら)|一番|いちばん|たい|った|ちなみ|ところで|ます|です(?!か)|方は"
)
_CUES = [
    re.compile(cue)
    for cue in (
        "反対|対義|逆",
        "英語|カタカナ",
        "日本語",
        "場所|どこ|ところ|所は",
        "道具|使",
        "こと|事",
        "と[言い呼]",
        "どれ",
        "別|言い換",
    )
]
_RELATIONS = (
    "IsA",
    "AtLocation",
    "PartOf",
    "UsedFor",
    "HasProperty",
    "CapableOf",
    "Synonym",
    "Antonym",
    "DerivedFrom",
    "RelatedTo",
)
_FRAME = frozenset("反対 対義語 英語 日本語 言葉 名前 呼ぶ 場所 使う 意味 言い方 一般 主".split())


class Candidates(NamedTuple):
    """The terms that facts link to the question's words, each with those facts and a row of features."""

    keys: list[str]
    edges: list[list[Edge]]
    features: Vectors

    def with_memory(self, question: str, memory: RiddleMemory, *, without: int | None = None) -> "Candidates":
        if not self.keys:
            return self
        return self._replace(features=np.hstack([self.features, memory.features(question, self.keys, without=without)]))


class Solution(NamedTuple):
    term: str
    facts: list[Fact]
    confidence: float


class RiddleSolver:
    """`ranker` was fitted to `vectors`. By default both are the shipped ones."""

    def __init__(
        self, graph: FactGraph, *, vectors: WordVectors | None = None, ranker: FeatureScorer | None = None
    ) -> None:
        self._graph, self._vectors = graph, vectors or shipped_vectors()
        self._scorer = ranker or FeatureScorer(WEIGHTS / RANKER_FILE)

    @cached_property
    def _memory(self) -> RiddleMemory:
        return RiddleMemory(self._scorer.stored)

    def solve(self, question: str) -> Solution | None:
        solution = self.best(self.candidates(question)) if is_riddle(question) else None
        # 髪 does not answer a question about 髪の毛.
        is_new = solution and solution.term not in question
        return solution if solution and is_new and solution.confidence >= THRESHOLD else None

    def best(self, candidates: Candidates) -> Solution | None:
        if not candidates.keys:
            return None
        chances = self._scorer(candidates.features)
        number = int(chances.argmax())
        key, edges = candidates.keys[number], candidates.edges[number]
        spellings = [edge.head if edge.head_key == key else edge.tail for edge in edges]
        # Only one can be the answer, so rivals take from its chance.
        odds = chances / (1.001 - chances)
        term = max(spellings, key=lambda spelling: (spelling == key, spellings.count(spelling)))
        runner_up = np.delete(chances, number).max(initial=0)
        return Solution(term, [edge.fact for edge in edges[:3]], float(odds[number] / (1 + odds.sum()) - runner_up))

    def candidates(self, question: str) -> Candidates:
        return self.linked(question).with_memory(question, self._memory)

    def linked(self, question: str) -> Candidates:
        """With only the features that the graph and the vectors give."""
        words = split_words(question)
        mentions = concepts_in(words)
        said = list(dict.fromkeys([*mentions, *phrase_keys(words)]))
        links: dict[str, dict[str, list[Edge]]] = defaultdict(lambda: defaultdict(list))
        degrees: dict[str, int] = defaultdict(int)
        for edge in self._graph.lookup(keys=said, ids=(), limit=FACTS_READ):
            for origin, far in ((edge.head_key, edge.tail_key), (edge.tail_key, edge.head_key)):
                if origin in said and far not in said and origin not in _FRAME:
                    links[far][origin].append(edge)
                    degrees[origin] += 1
        simple = [key for key, mention in mentions.items() if not mention.is_compound and key not in _FRAME]
        if not links or not simple:
            return Candidates([], [], np.zeros((0, 0), np.float32))
        vectors = self._vectors
        cosines = vectors.of(links) @ np.vstack([vectors.of(simple), unit_length(vectors.of(simple).sum(axis=0))]).T
        shared = [len(simple), math.log(len(links)), *(bool(cue.search(question)) for cue in _CUES)]
        rows = []
        for (key, near), cosine in zip(links.items(), cosines, strict=True):
            covered = [any(word in other for other in near) for word in simple]
            unlinked = cosine[:-1][np.logical_not(covered)]
            ways = {(edge.relation, edge.head_key == key) for edges in near.values() for edge in edges}
            to_last = {
                (e.relation, e.head_key == key) for other, edges in near.items() if simple[-1] in other for e in edges
            }
            weights = [min(edge.weight, 3) for edges in near.values() for edge in edges]
            row = [sum(covered), sum(covered) / len(simple), sum(degrees[other] ** -0.5 for other in near), cosine[-1]]
            row += [cosine[:-1].min(), cosine[:-1].max(), cosine[-2], unlinked.mean() if len(unlinked) else 0.7]
            row += [covered[0], covered[-1], len(weights), max(weights), max(map(len, near)), len(key)]
            row += [math.log(min(degrees[other] for other in near)), math.log(vectors.row_of(key) or 50_000)]
            row += [sum(letter in question for letter in key) / len(key), any(other in key for other in near)]
            row += [bool(re.fullmatch("[ァ-ー]+", key)), "ぁ" <= key[-1] <= "ん", key.isascii()]
            row += [("IsA", True) in to_last, ("IsA", False) in to_last]
            rows.append(row + [(name, way) in ways for name in _RELATIONS for way in (True, False)] + shared)
        features = np.array(rows, np.float32)
        # How each stands against the best of its rivals on the first few features.
        ranked = np.sort(np.vstack([features[:, :8], np.zeros(8)]), axis=0)
        lead = features[:, :8] - np.where(features[:, :8] == ranked[-1], ranked[-2], ranked[-1])
        edges = [[edge for group in near.values() for edge in group] for near in links.values()]
        return Candidates(list(links), edges, np.hstack([features, lead]).astype(np.float32))


def is_riddle(question: str) -> bool:
    if not _ASKS.search(question) or _NOT_GENERAL.search(question):
        return False
    return sum(not mention.is_compound for mention in concepts_in(split_words(question)).values()) >= 2
