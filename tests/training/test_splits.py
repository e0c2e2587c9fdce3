"""A whole copy of a corpus holds its dev and test data, which training must not read."""

import json

import pytest

from dialogue.errors import InputError
from tests.helpers import ROOT, write
from training.corpora.chats import chats_in, read_chats
from training.corpora.folder import CorpusFolder
from training.corpora.splits import SOURCES, split_of_chat, split_of_travel_dialogue
from training.corpora.tool_calls import read_requests
from training.corpora.travel_desk import read_travel_desk
from training.corpora.written_replies import WRITTEN, rows_of

TRAVEL_IDS = {"train": "dialogue_12", "dev": "dialogue_0049uaHQ", "test": "dialogue_7"}


def write_chats(folder, *names):
    chat = {"interlocutors": ["AA"], "utterances": [{"interlocutor_id": "AA", "text": "こんにちは"}]}
    for name in names:
        write(folder / f"corpus/dialogues/{name}.json", json.dumps(chat))


@pytest.fixture
def travel_desk(tmp_path):
    asked = [
        {"data_id": f"{name}-0", "dialogue_id": name, "question": [{"role": "user", "content": "月見荘を予約して"}]}
        for name in TRAVEL_IDS.values()
    ]
    booking = {"ground_truth": [{"name": "Booking_hotel", "arguments": {"name": "月見荘"}}]}
    write(tmp_path / "jmultiwoz_tc_input.json", "\n".join(map(json.dumps, asked)))
    write(tmp_path / "jmultiwoz_tc_ground.json", f"{json.dumps(booking)}\n" * len(asked))
    return tmp_path


def test_training_reads_no_held_out_chat(tmp_path):
    write_chats(tmp_path / "real-persona-chat", "00001", "00002", "00049", "00050", "13951", "14000")
    write_chats(tmp_path / "multi-party-chat", "A00101", "B10100")
    corpora = CorpusFolder(data=tmp_path, work=tmp_path)
    assert list(chats_in(corpora, "real-persona-chat")) == ["00002", "00049"]
    assert list(chats_in(corpora, "multi-party-chat")) == ["A00101", "B10100"]
    assert list(read_chats(tmp_path / "real-persona-chat", "dev")) == ["00001", "13951"]


def test_the_analyser_learns_from_no_held_out_booking(travel_desk):
    assert len(list(read_travel_desk(travel_desk))) == 1


def test_travel_dialogues_are_read_by_split(travel_desk):
    assert [request.dialogue for request in read_requests(travel_desk)] == [TRAVEL_IDS["train"]]
    for split, name in TRAVEL_IDS.items():
        assert [request.dialogue for request in read_requests(travel_desk, split)] == [name]


def test_the_labels_that_are_trained_on_point_into_the_training_split():
    paths = [*WRITTEN.glob("*/real-persona-chat*.tsv")]
    assert {split_of_chat(row[0].partition(":")[0]) for path in paths for row in rows_of(path)} == {"train"}
    assert {split_of_travel_dialogue(row[0]) for row in rows_of(WRITTEN / "turn_labels/jmultiwoz-tc.tsv")} == {"train"}


def test_the_judged_replies_answer_dev_chats():
    places = [row[1] for row in rows_of(ROOT / "benchmarks/judging/labels.tsv") if ":" in row[1]]
    assert {split_of_chat(place.partition(":")[0]) for place in places} == {"dev"}


def test_a_missing_corpus_names_its_repository_and_revision(tmp_path):
    with pytest.raises(InputError, match=r"megagonlabs/asdc on GitHub, at commit f37d6575.*--without asdc"):
        CorpusFolder(data=tmp_path, work=tmp_path).find("asdc")


def test_the_docs_give_each_revision():
    page = (ROOT / "docs/repeating-figures.md").read_text(encoding="utf-8")
    for name, source in SOURCES.items():
        assert f"| `{name}` | {source.repository} | `{source.revision}` |" in page
