"""Gold files from tiny made-up corpora, and the command that scores them."""

import json
import shutil
import sys

import pytest
import yaml
from click.testing import CliRunner

from benchmarks.scoring.__main__ import main
from benchmarks.scoring.edges import edge_of
from benchmarks.scoring.gold import anaphora, bookings, facts, films, rewrites, travel
from benchmarks.scoring.rows import from_lines
from tests.helpers import ROOT, write

KWDLC = ROOT / "tests/data/corpora/kwdlc"
TRAINING, DEV = "dialogue_12", "dialogue_2"
ECHO = "import json, sys\nfor row in map(json.loads, sys.stdin.buffer): print(json.dumps({'id': row['id'], 'turns': [{'completed': '月見山荘を' + row['turns'][-1]['text']}]}))"


def write_rows(path, *rows):
    write(path, "".join(json.dumps(row) + "\n" for row in rows))


def scoring(figure, data, *arguments):
    arguments = [figure, "--data", data, "--work", data / "work", *arguments]
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def desk(tmp_path):
    steps = [
        ("宿を探しています", "Search_hotel", {}),
        ("予約します", "Booking_hotel", {"name": "月見山荘"}),
        ("天気を教えて", "Search_weather", {}),
    ]
    inputs, grounds = [], []
    for dialogue in (TRAINING, DEV):
        said = []
        for text, tool, arguments in steps:
            said = [*said, {"role": "user", "content": text}]
            inputs.append({"data_id": f"{dialogue}-{len(said)}", "dialogue_id": dialogue, "question": said})
            grounds.append({"ground_truth": [{"name": tool, "arguments": arguments}]})
            said = [*said, {"role": "assistant", "content": "月見山荘ですね"}]
    write_rows(tmp_path / "jmultiwoz-tc/jmultiwoz_tc_input.json", *inputs)
    write_rows(tmp_path / "jmultiwoz-tc/jmultiwoz_tc_ground.json", *grounds)
    return tmp_path / "jmultiwoz-tc"


def test_annotation_becomes_character_offsets():
    (row,) = anaphora.kwdlc(KWDLC, "train")
    assert row["turns"] == [{"speaker": "user", "text": "傘を買った。ご返品した。"}]
    bought, returned = (predicate["arguments"] for predicate in row["predicates"])
    assert (bought["ACC"]["kind"], returned["ACC"]["kind"]) == ("dep", "endophora")
    assert (returned["ACC"]["phrases"], returned["NOM"]["exophors"]) == ([[0, 0, 2]], ["speaker"])


def test_bookings_are_unnamed_places_and_new_topics(desk):
    rows = [(row["id"], row["name"], row["other_names"]) for row in bookings.bookings(desk, "dev")]
    assert rows == [(f"{DEV}-3", "月見山荘", []), (f"{DEV}-5", None, ["月見山荘"])]


def test_the_travel_bot_learns_only_turns_that_stand_alone(desk, tmp_path):
    travel.write_bot(desk, tmp_path / "bot")
    assert yaml.safe_load((tmp_path / "bot/data/nlu.yml").read_bytes())["nlu"] == [
        {"intent": "search_hotel", "examples": "- 宿を探しています\n"},
        {"intent": "search_weather", "examples": "- 天気を教えて\n"},
        {"lookup": "place", "examples": "- 月見山荘\n"},
    ]
    (row,) = travel.conversations(desk, "dev")
    assert (row["id"], row["turns"][2]["intent"], row["turns"][2]["unsaid"]) == (DEV, "booking_hotel", "月見山荘")


def test_a_training_dialogue_that_gave_the_bot_an_example_is_not_replayed(desk):
    assert list(travel.unused_conversations(desk, "dev")) == []


def test_a_rewrite_needs_the_words_that_only_earlier_turns_hold(tmp_path):
    said = [{"id": {"id": "a.0"}, "name": "operator_1", "text": "宿の朝食は和食と洋食のどちらですか"}]
    said.append({"id": {"id": "a.1"}, "name": "customer_1", "text": "後者で"})
    rewrite, sentence = "【customer】は宿の洋食が良い。", {"id": "a.1-0"}
    write_rows(tmp_path / "data/main/dialog/json/a.json", {"meta": {"purpose": "dev"}, "utterances": said})
    write_rows(tmp_path / "data/main/scud/a.jsonl", {"sid": sentence, "text": "後者で", "scud": rewrite})
    exchange = {"sid": sentence, "purpose": "dev", "context": said[:1], "sources": ["後者で"], "targets": [rewrite]}
    write_rows(tmp_path / "data/supplemental/scud/2turn_choices.Example.jsonl", exchange)
    for build in (rewrites.lodging, rewrites.choices):
        assert [(row["id"][:3], row["needs"]) for row in build(tmp_path, "dev")] == [("a.1", ["洋食"])]
        assert not list(build(tmp_path, "test"))


def test_facts_come_from_dev_chats_and_are_selected_from_training_chats(tmp_path):
    for number, reply in ((1, "犬と公園で散歩します"), (2, "公園です")):
        texts = ["犬がいます", "いいですね", "休みは何を？", reply]
        said = [{"interlocutor_id": "AB"[turn % 2], "text": text} for turn, text in enumerate(texts)]
        write_rows(tmp_path / f"dialogues/{number:05}.json", {"dialogue_id": number, "utterances": said})
    (row,) = facts.new_nouns(tmp_path, "dev", {edge_of("犬", "RelatedTo", term) for term in ("公園", "散歩")})
    assert (row["id"], row["nouns"]) == ("1-3", ["散歩"])
    facts.write_training_chats(tmp_path, tmp_path / "chats.jsonl")
    assert [chat["dialogue_id"] for chat in from_lines((tmp_path / "chats.jsonl").read_bytes())] == [2]


def test_film_questions_follow_the_film_s_name(tmp_path):
    film = {
        "タイトル": "青い傘",
        "製作年度": "１９９９年",
        "監督名": "山田",
        "キャスト名": ["甲", "乙"],
        "ジャンル": [],
    }
    texts = ["監督は誰ですか？", "青い傘です", "いつの映画ですか？", "昔です", "見てみます"]
    said = [{"utterance_id": n, "speaker": ("seeker", "recommender")[n % 2], "text": t} for n, t in enumerate(texts)]
    write_rows(tmp_path / "data/valid.json", [{"knowledge": film, "dialog": said}])
    write_rows(tmp_path / "data/test.json", [])
    assert [(row["id"], row["answers"]) for row in films.questions(tmp_path, "dev")] == [(2, ["1999年"]), (4, [])]
    films.write_table(tmp_path, tmp_path / "films.csv")
    assert (tmp_path / "films.csv").read_text(encoding="utf-8").splitlines()[1] == "青い傘,1999年,山田,甲、乙,"


def test_one_command_scores_gyokan_on_a_corpus(tmp_path):
    folder = shutil.copytree(KWDLC, tmp_path / "kwdlc")
    (folder / "id/split_for_pas/train.id").rename(folder / "id/split_for_pas/test.id")
    figures = json.loads(scoring("kwdlc", tmp_path, "--split", "test").stdout)
    assert (figures["dep"]["recall"], figures["zero"]["n"], figures["gold_as_published"]) == (100, 3, False)


def test_another_command_can_be_scored(desk):
    figures = json.loads(scoring("bookings", desk.parent, "--", sys.executable, "-c", ECHO).stdout)
    assert (figures["right"], figures["stray"]) == (100, 100)
    assert "Expected 2 answers" in scoring("bookings", desk.parent, "--", sys.executable, "-c", "").stderr


@pytest.mark.parametrize(
    ("figure", "message"),
    [("bookings", "holds nothing of the test split"), ("films", "ku-nlp/JMRD"), ("safety", "safety-test.jsonl.gz")],
)
def test_a_gold_file_that_cannot_be_built_is_explained(desk, figure, message):
    assert message in scoring(figure, desk.parent, "--split", "test").stderr
    assert not list(desk.parent.glob("work/*"))
