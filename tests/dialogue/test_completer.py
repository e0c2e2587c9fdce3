from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue.analysis.analyser import MAX_TURN_CHARACTERS
from dialogue.completion.completer import Completer
from dialogue.turns import Span
from tests.helpers import AWKWARD_TEXTS, turns

ARRIVED = ("炊飯器が届きました。", "ありがとうございます。")


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ((*ARRIVED, "交換してほしいです。"), "炊飯器を交換してほしいです。"),
        ((*ARRIVED, "それを返品したいです"), "それ（炊飯器）を返品したいです"),
        (("おすすめは？", "電気ケトルがおすすめです。", "在庫は？"), "電気ケトルの在庫は？"),
        (("おすすめは？", "電気ケトルがおすすめです。", "二つください"), "電気ケトルを二つください"),
        (
            ("タクシーを探しています", "若葉交通株式会社はいかがですか。", "予約できますか"),
            "若葉交通株式会社を予約できますか",
        ),
        (
            ("宿を探しています", "Hotel Aoba 仙台駅前はいかがでしょうか。", "予約をお願いします。"),
            "Hotel Aoba 仙台駅前の予約をお願いします。",
        ),
    ],
)
def test_an_omitted_phrase_is_put_back_whole(completer, texts, expected):
    assert completer.complete(turns(*texts)).text == expected


@pytest.mark.parametrize(
    "text",
    [
        "こんにちは",
        "ありがとうございました",
        "わかりました",
        "山田です",
        "3",
        "掃除機を返品したいです",
        "返品したいです、掃除機を",
        "明日の天気を教えて",
        "炊飯器を返したい",
    ],
)
def test_a_turn_that_needs_nothing_is_left_alone(completer, text):
    assert completer.complete(turns(*ARRIVED, text)).text == text


def test_an_antecedent_is_found_eight_turns_back(completer):
    between = [
        "はい、どうぞ。",
        "ちょっと待ってください",
        "かしこまりました。",
        "お待たせしました",
        "いえいえ。",
        "決めました",
        "はい。",
    ]
    completion = completer.complete(turns("加湿器について聞きたいです", *between, "二つ注文します"))
    assert [insertion.argument.span for insertion in completion.insertions] == [Span(0, 0, 3)]


def test_two_equal_candidates_are_reported_and_neither_is_inserted(completer):
    completion = completer.complete(turns("おすすめは？", "炊飯器か掃除機がおすすめです。", "一つください"))
    argument = next(p.arguments["ACC"] for p in completion.predicates if "ACC" in p.arguments)
    assert not completion.insertions
    assert {argument.text, *(rival.text for rival in argument.rivals)} >= {"炊飯器", "掃除機"}


def test_the_speaker_is_reported_and_only_inserted_on_request(completer):
    said = turns("昨日、京都に行きました。")
    assert "speaker" in [a.text for p in completer.complete(said).predicates for a in p.arguments.values()]
    assert completer.complete(said).text == said[0].text
    assert "私が" in Completer(completer.analyser, insert_participants=True).complete(said).text


@pytest.mark.parametrize("text", ['/exchange{"item": "交換"}', "交換したい。" * MAX_TURN_CHARACTERS])
def test_a_payload_or_a_very_long_turn_passes_untouched(completer, text):
    completion = completer.complete(turns(*ARRIVED, text))
    assert (completion.text, completion.predicates) == (text, ())


def assert_consistent(completer, texts):
    completion = completer.complete(turns(*texts))
    rest = iter(completion.text)
    assert all(character in rest for character in texts[-1])
    assert completion.typed_offset(len(completion.text)) == len(texts[-1])
    for predicate in completion.predicates:
        assert 0 <= predicate.start < predicate.end <= len(texts[-1])
        for argument in predicate.arguments.values():
            if span := argument.span:
                assert texts[span.turn][span.start : span.end] == argument.text != ""


@pytest.mark.parametrize("text", AWKWARD_TEXTS, ids=ascii)
def test_awkward_text_comes_back_whole_with_right_offsets(completer, text):
    assert_consistent(completer, [text, "かしこまりました。", f"確認してください。{text}"])


@given(st.lists(st.text(max_size=12) | st.sampled_from([*ARRIVED, "返品したい", ""]), min_size=1, max_size=16))
def test_completion_only_ever_adds_to_any_text(completer, texts):
    assert_consistent(completer, texts)


def test_a_long_conversation_is_read_through_a_fixed_window(completer):
    texts = [*ARRIVED, "交換してほしいです。"]
    short, long = (completer.analyser.window_of(turns(*["はい", "どうぞ"] * count, *texts)) for count in (10, 1000))
    assert len(short.piece_table) == len(long.piece_table)
    assert completer.complete(turns(*["はい", "どうぞ"] * 100, *texts)).insertions[0].argument.span == Span(200, 0, 3)


def test_threads_share_one_completer(completer):
    dialogues = [
        turns(f"{thing}が届きました。", "はい。", "返品したいです。") for thing in ("傘", "椅子", "時計", "鞄") * 4
    ]
    with ThreadPoolExecutor(4) as pool:
        completed = [completion.text for completion in pool.map(completer.complete, dialogues)]
    assert completed == [f"{thing}を返品したいです。" for thing in ("傘", "椅子", "時計", "鞄") * 4]
