"""The ranker that picks a riddle's answer among ConceptNet's terms, fitted to JCommonsenseQA without its choices."""

import json
import logging
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from tqdm import tqdm

from dialogue.morphology import nfkc, split_words
from knowledge.answers.riddle_memory import RiddleMemory, remembered
from knowledge.answers.riddles import RANKER_FILE, RiddleSolver, is_riddle
from knowledge.building.edges import make_edges, rank_edges
from knowledge.concepts import key_of
from knowledge.graph.sqlite import SqliteGraph, write_graph
from knowledge.scorer import FeatureScorer
from knowledge.sources.fact_files import read_facts
from knowledge.sources.listing import STARTER, Sources
from knowledge.vectors import WordVectors
from training.scorer import fit_scorer

logger = logging.getLogger(__name__)

_HELD_OUT_EVERY = 4


def read_questions(folder: Path, split: str) -> Iterator[tuple[str, str]]:
    """Each question with its right choice."""
    for line in next(folder.glob(f"{split}-*.json")).read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        yield nfkc(record["question"]), record[f"choice{record['label']}"]


def graph_of(conceptnet: Path) -> SqliteGraph:
    edges = make_edges(fact for file in Sources.named(facts=[STARTER, conceptnet]).facts for fact in read_facts(file))
    with tempfile.TemporaryDirectory() as folder:
        write_graph(Path(folder, "graph"), rank_edges(edges, lambda *_: 0))
        return SqliteGraph(Path(folder, "graph"))


def train_riddle_ranker(questions: Path, conceptnet: Path, weights: Path) -> None:
    """Reads the vectors in `weights`. Logs the held-out answers at each confidence, by which `THRESHOLD` is chosen."""
    graph, vectors = graph_of(conceptnet), WordVectors(weights)
    solver = RiddleSolver(graph, vectors=vectors)
    solved = [(question, key_of(split_words(answer))) for question, answer in read_questions(questions, "train")]
    memory = RiddleMemory(arrays := remembered(solved))
    cases = [
        (solver.linked(question).with_memory(question, memory, without=number), answer, is_riddle(question))
        for number, (question, answer) in enumerate(tqdm(solved, desc="Finding candidates"))
    ]
    fitted = [case for number, case in enumerate(cases) if number % _HELD_OUT_EVERY and case[0].keys]
    features = np.vstack([candidates.features for candidates, _, _ in fitted])
    labels = np.array([key == answer for candidates, answer, _ in fitted for key in candidates.keys])
    fit_scorer(features, labels, weights / RANKER_FILE, hidden=32, decay=2e-5, **arrays)
    solver = RiddleSolver(graph, vectors=vectors, ranker=FeatureScorer(weights / RANKER_FILE))
    held_out = [(solver.best(candidates), answer) for candidates, answer, asks in cases[::_HELD_OUT_EVERY] if asks]
    for threshold in (0.2, 0.25, 0.3, 0.35, 0.4, 0.5):
        right = [key_of(split_words(s.term)) == answer for s, answer in held_out if s and s.confidence >= threshold]
        logger.info("At %.2f, %d answers, of which %d are the question's own", threshold, len(right), sum(right))
