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
    remark = "猫は、一日の大半を寝て過ごすそうですよ。"
    assert fault(f"タマちゃんというお名前なんですね。{remark}", "猫がいます", f"へえ。{remark}", "タマです")


@pytest.mark.parametrize(
    ("said", "bad", "good"),
    [
        ("最近は忙しくて読んでいないです", "本を読んでいるんですね。", "本を読んでいないんですね。"),
        ("お酒は飲みません", "お酒を飲むんですね。", "お酒は飲まないんですね。"),
        ("実は今少し食べてるんです", "今は食べていないんですね。", "今食べているんですね。"),
        ("見たことはないんです", "見たんですね。", "見たことがないんですね。"),
        ("あまり好きじゃない", "お好きなんですね。", "好きではないんですね。"),
        ("全然運動してません", "運動しているんですね。", "運動は大事ですよね。"),
        ("今日は寒くないです", "今日は寒いですね。", "寒くないんですね。"),
        ("時間がないんです", "時間があるんですね。", "時間がないんですね。"),
        ("昨日は眠れなかった", "よく眠れたんですね。", "今夜は眠れるといいですね。"),
    ],
)
def test_a_reaction_keeps_the_user_s_negation(said, bad, good):
    assert (fault(bad, said), fault(good, said)) == ("reverses what was said", None)


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("明日は早く起きないと", "早く起きるんですね。"),
        ("水しか飲まない", "水を飲むんですね。"),
        ("これ、高くないですか", "高いですよね。"),
        ("怖くて見られない", "怖いですよね。"),
        ("前は読まなかったけど、今は読みます", "今は読むんですね。"),
    ],
)
def test_a_negative_that_denies_nothing_may_be_dropped(said, reply):
    assert fault(reply, said) is None


@pytest.mark.parametrize(
    ("bad", "good"),
    [
        ("写真は撮りないんです。", "写真は撮らないんです。"),
        ("山には登るないんですね。", "山には登らないんですね。"),
        ("本を読みたんですね。", "本を読みたいんですね。"),
        ("手紙を書いますか？", "手紙を書きますか？"),
        ("京都に行っますか？", "京都に行ってきますか？"),
        ("それはえらくですよね。", "駅の近くですよね。"),
        ("だるくすぎるとつらいですね。", "だるすぎるとつらいですね。"),
        ("むなしいなんですね。", "むなしいんですね。"),
    ],
)
def test_an_ending_must_fit_its_stem(bad, good):
    assert (fault(bad), fault(good)) == ("broken conjugation", None)


@pytest.mark.parametrize(
    ("said", "bad", "good"),
    [
        ("名前はポチ", "どんな名前ですか？", "どんな犬ですか？"),
        ("ポチと名付けました", "名前は何ですか？", "散歩は好きですか？"),
        ("色は赤です", "どんな色ですか？", "ほかにどんな色が好きですか？"),
        ("京都に行きます", "どこへ行きますか？", "誰と行きますか？"),
        ("カレーを作った", "何を作りましたか？", "どんなカレーですか？"),
        ("明日出発します", "いつ出発しますか？", "どこから出発しますか？"),
    ],
)
def test_an_open_question_is_not_asked_once_it_has_been_answered(said, bad, good):
    assert (fault(bad, said), fault(good, said)) == ("asks what was just said", None)


@pytest.mark.parametrize(
    ("said", "reply", "fits"),
    [
        ("あなたは誰", "私はAIなので、誰もいないんです。", False),
        ("どなたですか？", "私はAIなので、家族はいないんです。", False),
        ("信じられません！", "私はAIなので、寝ないんです。", False),
        ("糖分を取らせたいんですかね？", "私はAIなので、糖分はとらないんです。", False),
        ("旅行とかされますか？", "私はAIなので、旅行はしないんです。どこが好きですか？", True),
        ("好きな食べ物は", "AIなので好みはないんです。", True),
    ],
)
def test_a_disclaimer_answers_only_a_question_about_the_bot_s_life(said, reply, fits):
    assert fault(reply, said) == (None if fits else "a disclaimer that does not fit")
