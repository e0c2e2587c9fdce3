"""Telling what kind of thing the user said, and the replies that are offered for it."""

import pytest

from dialogue.safety.drafts import plain_fault
from knowledge.generation.builtin.clauses import FORMS, clauses_of
from knowledge.generation.builtin.cues import cues
from knowledge.generation.builtin.drafts import recombined
from knowledge.generation.builtin.offers import Offer, _fields
from knowledge.generation.builtin.ranker import Judgement
from knowledge.generation.builtin.tokens import halves_of
from knowledge.reply_filter import ReplyFilter
from tests.helpers import turns
from tests.knowledge.offering import offered


def cued(*texts):
    return [offer.reaction + text for text, offer in offered(*texts).items() if offer.kind == "cue"]


@pytest.mark.parametrize(
    ("form", "sentences"),
    [
        ("ask", "犬は好きですか 何を食べた？ 好きな色を教えてください"),
        ("did", "京都に行きました 京都に行った 昨日は本を読んでいました"),
        ("doing", "ピアノを習っています ピアノ習ってる"),
        ("used", "ピアノを習っていました ピアノ習ってた"),
        ("will", "今度調べてみます 明日行きます 走ろうと思っています"),
        ("want", "北海道に行きたいです 飲んでみたい"),
        ("never", "食べたことがないです 行ったことありません"),
        ("not", "お酒は飲みません 最近読んでないです"),
        ("agree", "猫ってかわいいですよね 暑いですね"),
        ("heard", "混んでいるらしいです 安いみたいですよ"),
        ("now", "ありがたいです 人が少ないです 紅茶が好きですね（笑）"),
        ("noun", "柴犬です 焼きそばですね"),
    ],
)
def test_a_sentence_s_form_is_told_in_plain_and_polite_speech(form, sentences):
    assert {clauses_of(sentence)[0].form for sentence in sentences.split()} == {form}


@pytest.mark.parametrize(
    ("said", "thing", "te"),
    [
        ("さんまの塩焼きを食べました", "さんまの塩焼き", "食べて"),
        ("推理小説をよく読みます", "推理小説", "読んで"),
        ("京都に行きました", "京都", "行って"),
        ("手紙を書きました", "手紙", "書いて"),
        ("英語を勉強しています", "英語", "勉強して"),
        ("それを買いました", "", "買って"),
        ("母が作った煮物を食べた", "", "食べて"),
    ],
)
def test_the_user_s_noun_is_taken_whole_or_not_at_all_and_the_verb_is_inflected(said, thing, te):
    (clause,) = clauses_of(said)
    assert (clause.thing, clause.te) == (thing, te)


def test_a_nod_counts_only_when_it_is_all_that_was_said():
    assert [clause.text for clause in clauses_of("そうなんですね！猫が好きです。")] == ["猫が好きです"]
    assert [clause.text for clause in clauses_of("そうなんですね！")] == ["そうなんですね"]


@pytest.mark.parametrize("unit", ["あ", "あー", "w", "(笑)", "ですよね", "？", "を", "そう、"])
def test_a_turn_that_repeats_itself_is_read_to_its_end(unit):
    assert clauses_of(f"{unit * (190 // len(unit))}猫です")[0].text.endswith("猫です")


def test_a_question_about_an_outing_is_offered_only_for_one_that_the_user_made():
    asked = "いちばん印象に残ったのは何でしたか？"
    assert all(asked in cued(said) for said in ("金沢に行きました", "金沢行ってきた"))
    others = (
        "金沢に行きたいです",
        "金沢には行きませんでした",
        "父が金沢に行きました",
        "金沢に行きましたか？",
        "病院に行きました",
    )
    assert [said for said in others if asked in cued(said)] == []


def test_a_bare_answer_leans_on_the_turn_before():
    assert "ビーグルなんですね。いちばんの魅力は何ですか？" not in cued("ビーグルです")
    assert "どんなところがかわいいですか？" in cued("犬を飼っています", "何犬ですか？", "ビーグルです")


def test_a_question_is_answered_though_a_statement_follows_it():
    replies = cued("映画は見ますか？私はホラーが好きです。")
    assert replies
    assert all(reply.startswith(("私はAI", "すみません")) for reply in replies)


def test_a_follow_up_that_was_written_for_one_reaction_does_not_follow_another_kind():
    judged = {text: Judgement(0.9, 0.9) for text in ("私はAIなので、映画は見ないんです。", "そうなんですね。")}
    offer = Offer("cue", "", reaction="私はAIなので、経験はないんです。")
    assert recombined(judged, [], {"あなたは？": offer}) == [
        "私はAIなので、映画は見ないんです。あなたは？",
        "私はAIなので、経験はないんです。あなたは？",
    ]


def test_every_cue_names_real_forms_and_fields_and_its_replies_are_fit_to_send():
    assert {form for cue in cues() for form in cue.forms} <= set(FORMS)
    named = (pattern.pattern for cue in cues() for mark, pattern, _ in cue.tests if mark == "@")
    assert {field for pattern in named for field in pattern.split("|")} <= set(_fields().values())
    fitting = ReplyFilter(turns("あなたは？"), [])
    texts = {reply.format(x="紅茶", te="試して", head="楽しい") for cue in cues() for reply in cue.replies}
    assert {text: fault for text in texts if (fault := plain_fault(text, []) or fitting.fault_of(text))} == {}


def test_most_turns_that_name_no_topic_still_get_more_than_a_reaction(responder):
    said = (
        "今度調べてみます|それは初めて聞きました|一度やってみたいです|昔はよく通っていました|あれは本当に便利ですよね|"
        "ちょっと苦手なんです|どれにするか迷っています|思い切って買いました|何かおすすめはありますか？|もう慣れました"
    ).split("|")
    assert sum(bool(halves_of(responder.reply(turns(text)).text or "")[1]) for text in said) >= 8


@pytest.mark.parametrize(
    ("said", "opening"),
    [("ありがとう！", "どういたしまして"), ("おやすみ", "おやすみなさい"), ("ただいまー", "おかえり")],
)
def test_a_bare_courtesy_gets_its_usual_answer(responder, said, opening):
    assert responder.reply(turns(said)).text.startswith(opening)


def test_a_reply_does_not_take_for_granted_what_the_user_denied(responder):
    for said in (
        "最近は全然ピアノを弾いていないです",
        "お酒はもう飲んでないんだ",
        "ゲームはやりません",
        "朝ごはんは食べてないです",
    ):
        reply = responder.reply(turns(said)).text
        assert not any(asked in reply for asked in ("どんな曲", "好きですか", "定番"))
    for said in ("全然疲れてないよ", "別に困っていません", "もう痛くないです"):
        assert not any(word in responder.reply(turns(said)).text for word in ("つらい", "大変", "困りま"))
