"""The shipped models, each held to a floor over a set of cases. Those of the safety gate are in test_gate.py.

A floor lies about two standard errors below the measured figure, so that a new training run passes and a broken one fails.
"""

import random

import pytest

from dialogue.morphology import fold
from tests.helpers import ROOT
from training.corpora.written_replies import REFLECTIONS, free_exchanges
from training.evaluation.completion import cases_of, summarise
from training.omissions import read_marked


@pytest.fixture(scope="module")
def everyday(completer):
    """160 last turns, with an omission or without, none of which any recipe reads."""
    return list(cases_of(read_marked(ROOT / "benchmarks/everyday-dev.yml"), completer, last_only=True))


def test_the_analyser_points_at_most_omitted_phrases(completer, everyday):
    def pointed(case):
        """As a predicate's argument, or as what the whole turn most likely lacks."""
        analysis = completer.analyser.analyse(case.turns)
        arguments = [argument for predicate in analysis.predicates for argument in predicate.arguments.values()]
        return [*arguments, *analysis.lacked(0, len(case.turns[-1].text))[:1]]

    found = [any(each.span and case.is_right(each.text) for each in pointed(case)) for case in everyday if case.wanted]
    assert sum(found) >= 0.75 * len(found) > 0


def test_most_omissions_are_completed_and_most_whole_turns_are_left_alone(everyday):
    report = summarise(everyday)
    assert report["completed %"] >= 65, report
    assert report["wrong %"] <= 10, report
    assert report["left alone %"] >= 85, report


def test_a_conversation_that_changes_topic_seldom_gains_an_older_one(completer):
    dialogues = read_marked(ROOT / "benchmarks/sessions-dev.yml")[::4]
    report = summarise(list(cases_of(dialogues, completer, last_only=False)))
    assert report["completed %"] >= 70, report
    assert report["wrong %"] <= 6, report
    assert report["left alone %"] >= 92, report


def test_the_first_five_facts_foresee_a_term_of_one_reply_in_eight(selector):
    exchanges = random.Random(0).sample(free_exchanges(REFLECTIONS), 400)

    def foreseen(method):
        return sum(
            any(fold(selected.term) in fold(reply) for selected in selector.select(history, 5, method).facts)
            for *history, reply in exchanges
        )

    assert foreseen("ranked") >= max(50, foreseen("prototype-kr"))
