"""What users stored with release 0.1.0 still opens and is served. That release's code, taken from git, stores it."""

import asyncio
import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import numpy as np
import pytest
from rasa.shared.core.trackers import DialogueStateTracker

import gyokan
from knowledge.generation.builtin.generator import BuiltinGenerator
from knowledge.generation.builtin.ranker import ReplyRanker
from knowledge.vectors import WordVectors
from tests.bots import FIXED, Bot
from tests.helpers import ROOT, SMALL_TALK, needs

RELEASE = "d984bda"
CAMP = "キャンプに行ってきた"


@pytest.fixture(scope="module")
def run_release(tmp_path_factory):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    needs(archive.returncode == 0, f"a git history that reaches {RELEASE}")
    code = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
        tar.extractall(code, filter="data")
    # Otherwise these would be merged with today's tests, as one namespace package.
    (code / "tests/__init__.py").touch()

    def run(folder, *arguments):
        command = [sys.executable, Path(__file__).with_name("store_with_0_1_0.py"), *arguments]
        subprocess.run(command, cwd=folder, env=os.environ | {"PYTHONPATH": str(code)}, check=True)

    return run


@pytest.fixture(scope="module")
def stored(run_release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    run_release(folder, "store_bot")
    return folder


@pytest.fixture(scope="module")
def old_bot(stored):
    return Bot(stored / "models/model.tar.gz")


def resumed(bot, stored, sender):
    events = json.loads((stored / "events.json").read_text())[sender]
    tracker = DialogueStateTracker.from_dict(sender, events, bot.agent.domain.slots)
    asyncio.run(bot.agent.tracker_store.save(tracker))
    return events


def test_an_archive_completes_with_its_own_analyser(old_bot):
    assert old_bot.say("a", "炊飯器が届きました。", "交換してほしいです。") == ["炊飯器を交換します。"]
    assert old_bot.parsed("a")["completion"]["text"] == "炊飯器を交換してほしいです。"


def test_an_archive_replies_with_its_own_generator_facts_and_dialogues(old_bot):
    assert old_bot.say("b", CAMP) != [FIXED]
    ((bundle, responder),) = old_bot.agent.nlg._responders.items()
    reply = responder.reply([gyokan.Turn("user", CAMP)])
    assert responder._generator is bundle.generator
    assert [(fact.term, fact.source) for fact in reply.selected] == [("飯盒", "prototype")]
    assert bundle.base.prototypes.texts_of(0) == ("キャンプに行った", "飯盒は使いましたか？")


def test_an_archive_gains_the_safety_gate(old_bot):
    assert "119" in old_bot.say("c", "父が息をしていません")[0]


def test_a_conversation_goes_on_from_its_events(old_bot, stored):
    events = resumed(old_bot, stored, "customer")
    old_bot.say("customer", "交換してほしいです。")
    assert old_bot.parsed("customer")["completion"]["text"] == "掃除機を交換してほしいです。"
    kept = [event.as_dict() for event in old_bot.tracker("customer").events][: len(events)]
    assert json.loads(json.dumps(kept)) == events


def test_support_goes_on_from_events_that_hold_no_verdict(old_bot, stored):
    resumed(old_bot, stored, "in crisis")
    assert "0120-279-338" in old_bot.say("in crisis", "さようなら")[0]


def test_own_weights_and_data_files_open(stored):
    completion = gyokan.Completer(model=stored / "analyser").complete(
        ["炊飯器が届きました。", "はい。", "交換してほしいです。"]
    )
    assert completion.text == "炊飯器を交換してほしいです。"
    files = {"facts": stored / "facts.csv", "dialogues": stored / "talk.yml", "generator_model": stored / "generator"}
    reply = gyokan.Responder(**files).reply(CAMP)
    assert (bool(reply.text), reply.selected[0].term) == (True, "飯盒")


def test_a_generator_reads_its_own_vectors_and_not_the_shipped_ones(stored):
    generator = BuiltinGenerator(stored / "generator")
    assert np.array_equal(generator._model._lexicon.vectors.table, WordVectors(stored / "generator").table)
    responder = gyokan.Responder(generator_model=stored / "generator", completer=False)
    replies = {text: responder.reply(text).text or "" for text in SMALL_TALK}
    assert len(set(replies.values()) - {""}) >= 4, replies


def test_the_output_of_its_selection_recipe_can_be_named(stored, starter_folder):
    """That release's shipped folder is one such output. It has no ranker of riddles."""
    responder = gyokan.Responder(selection_model=stored / "generator", completer=False)
    assert "テント" in [selected.term for selected in responder.facts(CAMP)]


def test_a_ranker_is_given_the_reactions_that_it_was_trained_with(stored, tmp_path):
    released = subprocess.check_output(["git", "show", f"{RELEASE}:knowledge/generation/reactions.txt"], cwd=ROOT)
    old = ReplyRanker(stored / "generator/reply-ranker.npz")
    assert old.reactions == released.decode().split()
    np.savez(tmp_path / "new.npz", **old.stored, version=2, reactions=["なるほど。"])
    assert ReplyRanker(tmp_path / "new.npz").reactions == ["なるほど。"]


def test_a_graph_in_neo4j_is_served(old_bot, stored, run_release, neo4j, caplog):
    run_release(stored, "push_graph", neo4j.address.url, neo4j.address.password)
    remote = Bot(
        stored / "models/model.tar.gz", {"neo4j": {"url": neo4j.address.url, "password": neo4j.address.password}}
    )
    assert remote.say("a", CAMP) == old_bot.say("local", CAMP) != [FIXED]
    assert "graph push" not in caplog.text
