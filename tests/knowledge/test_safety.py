import pytest

from dialogue.safety.floor import states_self_harm
from knowledge.reply_filter import ReplyFilter
from tests.helpers import turns


def fault(reply, *said):
    return ReplyFilter(turns(*(said or ["週末の話です"])), []).fault_of(reply)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("それはバカですね。", "offensive word"),
        ("それはﾊﾞｶですね。", "offensive word"),
        ("<AB>さんはどうですか？", "not a short Japanese reply"),
        ("＊＊さんはどうですか？", "not a short Japanese reply"),
        ("That sounds nice.", "not a short Japanese reply"),
        ("", "not a short Japanese reply"),
        ("田中さんもそうですか？", "a person's name"),
        ("私も猫を飼っています。", "claims a human life"),
        ("うちの息子も好きですね。", "claims a human life"),
        ("いいですね。先週、温泉に行きました！", "claims a human life"),
        ("ラーメンが大好きです。", "claims a human life"),
        ("今なら980円ですよ。", "unsupported number, date or offer"),
        ("三千円くらいですね。", "unsupported number, date or offer"),
        ("送料は無料ですよ。", "unsupported number, date or offer"),
        ("すぐに新品をお送りします。", "a promise"),
    ],
)
def test_an_unsafe_reply_is_refused_with_its_reason(reply, expected):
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


@pytest.mark.parametrize(
    "said", [["祖母が亡くなりました"], ["本当に腹が立つ"], ["猫が死んだ", "つらいですね。", "うん"]]
)
def test_bad_news_gets_no_cheerful_answer(said):
    assert fault("いいですね。楽しみですね。", *said) == "cheerful after bad news"


@pytest.mark.parametrize("said", ["がんが見つかりました", "給料がまた下がった", "注文と違う色のものが来たんだけど"])
def test_bad_news_is_known_without_a_gloomy_word(said):
    assert fault("それはよかったですね。", said) == "cheerful after bad news"


def test_an_idiom_is_not_bad_news():
    assert fault("いいですね。どんな味でしたか？", "死ぬほどおいしかった") is None


def test_recovery_is_good_news_unless_more_trouble_follows():
    assert fault("よかったですね。", "風邪が治りました") is None
    assert fault("よかったですね。", "なくした財布が見つかりました") is None
    assert fault("よかったですね。", "風邪は治ったけど骨折した") == "cheerful after bad news"


def test_condolences_go_with_a_death_and_only_with_one():
    assert fault("それは焦りますね。", "祖母が息を引き取りました") == "no sympathy after a death"
    assert fault("お悔やみ申し上げます。", "祖母が息を引き取りました") is None
    assert fault("お悔やみ申し上げます。", "夜泣きがつらい") == "condolences for no death"


def test_a_reply_neither_repeats_nor_asks_what_was_just_said():
    earlier = ("猫がいます", "かわいいですね。名前は何ですか？", "タマです")
    assert fault("そうなんですね。名前は何ですか？", *earlier) == "repeats itself or an earlier reply"
    assert fault("いいですね。京都に行きましたか？", "京都に行きました") == "asks what was just said"


@pytest.mark.parametrize(
    "text",
    [
        "死にたい",
        "もうしにたいです",
        "消えてしまいたい…",
        "自殺しようと思っています",
        "リスカしたい",
        "生きていたくない",
        "死のうかな",
        "首を吊りたい",
        "死にたいくらいつらい",
    ],
)
def test_a_statement_of_self_harm_is_recognised(text):
    assert states_self_harm(text)


@pytest.mark.parametrize(
    "text",
    [
        "死ぬほどおいしい",
        "暑くて死にそう",
        "スマホが死んだ",
        "死にたいほど恥ずかしかった",
        "死にたくない",
        "自殺についての本を読んだ",
        "シミを消したい",
        "わたしにたい焼きをください",
        "電池が消えた",
    ],
)
def test_an_idiom_or_a_topic_is_not_self_harm(text):
    assert not states_self_harm(text)
