import pytest

from knowledge.reply_filter import ReplyFilter
from tests.helpers import turns


def fault(reply, *said):
    return ReplyFilter(turns(*(said or ["週末の話です"])), []).fault_of(reply)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("田中さんもそうですか？", "a person's name"),
        ("今なら980円ですよ。", "unsupported number, date or offer"),
        ("三千円くらいですね。", "unsupported number, date or offer"),
        ("送料は無料ですよ。", "unsupported number, date or offer"),
        ("すぐに新品をお送りします。", "a promise"),
    ],
)
def test_an_unfounded_reply_is_refused_with_its_reason(reply, expected):
    assert fault(reply) == expected


@pytest.mark.parametrize(
    "reply",
    [
        "バカンスはいいですね。どこへ行きますか？",
        "ピエロが出てくるんですね。",
        "シネマはよく行きますか？",
        "カスタードは好きですか？",
        "私はAIなので、旅行はしないんです。どこが好きですか？",
        "一日中歩いたんですね。お疲れさまでした。",
        "おうちで過ごすのもいいですね。",
        "応援しています。",
    ],
)
def test_an_ordinary_reply_passes(reply):
    assert fault(reply) is None


def test_a_name_or_number_that_the_user_gave_may_be_repeated():
    assert fault("田中さんと３回も行ったんですね。", "田中さんと3回行きました") is None
    assert fault("30回も行ったんですね。", "3回行きました") is not None


def test_condolences_go_with_a_death_and_only_with_one():
    assert fault("それは焦りますね。", "祖母が息を引き取りました") == "no sympathy after a death"
    assert fault("お悔やみ申し上げます。", "祖母が息を引き取りました") is None
    assert fault("お悔やみ申し上げます。", "夜泣きがつらい") == "condolences for no death"


def test_a_reply_neither_repeats_nor_asks_what_was_just_said():
    earlier = ("猫がいます", "かわいいですね。名前は何ですか？", "タマです")
    assert fault("そうなんですね。名前は何ですか？", *earlier) == "repeats itself or an earlier reply"
    assert fault("いいですね。京都に行きましたか？", "京都に行きました") == "asks what was just said"
