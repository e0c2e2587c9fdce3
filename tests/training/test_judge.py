import json
import shutil

import pytest

from dialogue.analysis import analyser
from dialogue.completion.judge import Judge
from gyokan import Completer
from tests.helpers import gyokan, turns, write
from training.completion.cases import Paraphrased, marked_cases
from training.completion.real_turns import TURN_LABELS, reported_cases
from training.omissions import KINDS, read_marked

TAUGHT = """
- names: {A: [並盛, 小盛], B: [大盛, 中盛], C: [特盛, 山盛]}
  turns: [user: 注文します, bot: <A>、<B>、<C>がございます。, user: 松コース【=<C>】で]
- names: {A: [傘, 本棚], B: [時計, 椅子]}
  turns: [user: <A>の値段を教えて, bot: 千円です。, user: <B>【+の値段】やったらなんぼ]
- turns: [user: 予約します, bot: ご予算は？, user: 【予算は】お任せで]
"""


def test_examples_teach_new_kinds_and_leave_other_turns_as_they_were(tmp_path, monkeypatch, completer):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    taught = Completer(examples=write(tmp_path / "omissions.yml", TAUGHT))
    for texts, expected in (
        (("何がある？", "緑茶、紅茶、麦茶がございます。", "松コースで"), "松コース（麦茶）で"),
        (("鍋の在庫を教えて", "あります。", "包丁やったらなんぼ"), "包丁の在庫やったらなんぼ"),
        (("お願いがあります", "ご予算は？", "お任せで"), "予算はお任せで"),
    ):
        assert taught.complete(texts).text == expected
    assert completer.complete(turns("緑茶、紅茶、麦茶がございます。", "松コースで")).text == "松コースで"
    others = [case.turns for each in read_marked(KINDS / "offers.yml") if not each.names for case in marked_cases(each)]
    assert [taught.complete(said).text for said in others] == [completer.complete(said).text for said in others]


def test_an_analyser_of_format_1_is_taken_at_its_word(tmp_path):
    for name in analyser.FILES:
        shutil.copy(analyser.WEIGHTS / name, tmp_path)
    description = json.loads((tmp_path / analyser.DESCRIPTION).read_bytes())
    write(tmp_path / analyser.DESCRIPTION, json.dumps(description | {"version": 1}))
    completion = Completer(model=tmp_path).complete(["炊飯器が届きました。", "はい。", "交換したい"])
    assert completion.text == "炊飯器を交換したい"
    assert completion.confidence >= completion.predicates[0].arguments["ACC"].confidence


def test_the_recipe_writes_an_analyser_that_holds_a_judge_fitted_to_it(tmp_path, monkeypatch):
    monkeypatch.setattr("training.completion.sources.WRITTEN", KINDS / "subjects.yml")
    left_out = [f"--without={name}" for name in ("asdc", "jmultiwoz-tc", "real-persona-chat", "multi-party-chat")]
    folders = ("--data", tmp_path, "--work", tmp_path / "work", "--output", tmp_path / "out")
    assert gyokan("train", "completion", *folders, "--share", 0.1, *left_out).exit_code == 0
    judge = Judge(json.loads((tmp_path / "out" / analyser.DESCRIPTION).read_bytes())["judge"])
    assert judge(["kind:answer", "gap:answer/", "fits:True"]) > judge(["kind:topic", "gap:topic/TOPIC"])


@pytest.mark.parametrize(("rewrite", "verdict"), [("予算は5000円くらいだ。", True), ("5000円くらいが良い。", False)])
def test_an_insertion_is_right_if_the_rewrite_has_its_words(completer, rewrite, verdict):
    said = turns("ご予算は？", "5000円くらい")
    (made,) = completer.complete(said).insertions
    assert Paraphrased(said, [(said[-1].text, rewrite)]).verdict(made) is verdict


def test_labels_hold_only_ids_and_offsets_and_are_read_against_the_corpus(tmp_path, monkeypatch):
    assert all(path.read_bytes().isascii() for path in TURN_LABELS.glob("*.tsv"))
    said = [{"interlocutor_id": who, "text": text} for who, text in (("a", "梨が好き"), ("b", "@a 甘いよね"))]
    write(tmp_path / "dialogues/1.json", json.dumps({"utterances": said}))
    monkeypatch.setattr(
        "training.completion.real_turns.TURN_LABELS", write(tmp_path / "chat.tsv", "1\t1\t3-7<0:0-1\n").parent
    )
    (case,) = reported_cases("chat", tmp_path)
    assert (case.turns[-1].text, [wanted.phrase for wanted in case.wanted]) == ("   甘いよね", ["梨"])
