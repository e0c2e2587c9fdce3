from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue.analysis.analyser import MAX_TURN_CHARACTERS
from dialogue.analysis.decoding import Decoder
from dialogue.analysis.encoding import NON_WORDS, ROLES
from dialogue.completion.completer import Completer
from dialogue.turns import Span
from tests.helpers import AWKWARD_TEXTS, turns

ARRIVED = ("炊飯器が届きました。", "ありがとうございます。")

THINGS = ("傘", "椅子", "時計", "鞄", "加湿器", "自転車", "本棚", "炊飯器")
OMISSIONS = [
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
]
WHOLE = [
    "こんにちは",
    "ありがとうございました",
    "わかりました",
    "山田です",
    "3",
    "掃除機を返品したいです",
    "返品したいです、掃除機を",
    "明日の天気を教えて",
    "炊飯器を返したい",
]


def test_an_omitted_phrase_is_put_back_whole(completer):
    missed = [
        (text, texts[-1]) for texts, wanted in OMISSIONS if (text := completer.complete(turns(*texts)).text) != wanted
    ]
    assert len(missed) <= 1, missed
    assert all(text == typed for text, typed in missed), missed


def test_a_turn_that_needs_nothing_is_left_alone(completer):
    assert [text for text in WHOLE if completer.complete(turns(*ARRIVED, text)).text != text] == []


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
    spans = {
        thing: [
            made.span
            for made in completer.complete(turns(f"{thing}について聞きたいです", *between, "二つ注文します")).insertions
        ]
        for thing in THINGS
    }
    assert sum(found == [Span(0, 0, len(thing))] for thing, found in spans.items()) >= 5, spans


def test_neither_of_two_equal_candidates_is_inserted(completer):
    for pair in pairwise(THINGS):
        completion = completer.complete(turns("おすすめは？", "{}か{}がおすすめです。".format(*pair), "一つください"))
        assert not {insertion.phrase for insertion in completion.insertions} & set(pair)


def test_an_argument_s_close_rivals_are_reported(completer):
    said = turns("傘と鞄と時計を買った", "はい。", "返す")
    window = completer.analyser.window_of(said)
    columns = [*NON_WORDS, *(word.text for word in window.words)]
    chances = np.zeros((1, len(ROLES), len(columns)), np.float32)
    chances[..., columns.index("none")] = 1
    chances[0, ROLES.index("ACC")] = [{"傘": 0.5, "鞄": 0.4, "時計": 0.1}.get(text, 0) for text in columns]
    decoder = Decoder(said, window, np.ones((len(window.words), 1), np.float32))
    (predicate,) = decoder.predicates(np.array(window.content_words(2)), chances)
    argument = predicate.arguments["ACC"]
    assert (argument.text, [rival.text for rival in argument.rivals]) == ("傘", ["鞄"])


def test_the_speaker_is_reported_and_only_inserted_on_request(completer):
    texts = [f"昨日、{thing}を買いました。" for thing in THINGS]
    completions = [completer.complete(turns(text)) for text in texts]
    assert [completion.text for completion in completions] == texts
    assert sum("speaker" in [a.text for p in c.predicates for a in p.arguments.values()] for c in completions) >= 6
    asked = Completer(completer.analyser, insert_participants=True)
    assert sum("私が" in asked.complete(turns(text)).text for text in texts) >= 6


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
    assert Span(200, 0, 3) in [
        made.span
        for reading in completer.complete(turns(*["はい", "どうぞ"] * 100, *texts)).candidates
        for made in reading.insertions
    ]


def test_threads_share_one_completer(completer):
    dialogues = [turns(f"{thing}が届きました。", "はい。", "返品したいです。") for thing in THINGS * 2]
    with ThreadPoolExecutor(4) as pool:
        completed = [completion.text for completion in pool.map(completer.complete, dialogues)]
    assert completed == [completer.complete(dialogue).text for dialogue in dialogues]
    assert len(set(completed) & {f"{thing}を返品したいです。" for thing in THINGS}) >= 6
