import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue.names.lookup import Lookup, Name, followers_in
from tests.helpers import AWKWARD_TEXTS

ITEMS = "炊飯器 電気ケトル 掃除機 冷蔵庫 洗濯機 ドライヤー エアコン テレビ アイロン コーヒーメーカー イヤホン ミキサー"
OTHERS = "バイオリン Wi-Fiルーター iPhone A1 京都 イカ りんご 二人 5kg カレー プリンタ 公園 講演 欠航 ママ 妄想 インドア派 内定"


def lookup_of(names, kind="item", **followers):
    return Lookup([Name(name, kind, name) for name in names.split()], followers)


LOOKUP = lookup_of(f"{ITEMS} {OTHERS}")


def found(text, lookup=LOOKUP):
    return [(text[start:end], name.value) for start, end, name in lookup.find(text)]


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("ｴｱｺﾝ", "エアコン"),
        ("ﾃﾚﾋﾞ", "テレビ"),
        ("テレヒ\u3099", "テレビ"),
        ("てれび", "テレビ"),
        ("えあこん", "エアコン"),
        ("あいろん", "アイロン"),
        ("いやほん", "イヤホン"),
        ("どらいやー", "ドライヤー"),
        ("こーひーめーかー", "コーヒーメーカー"),
        ("リンゴ", "りんご"),
        ("すいはんき", "炊飯器"),
        ("れいぞうこ", "冷蔵庫"),
        ("そうじ機", "掃除機"),
        ("でんきケトル", "電気ケトル"),
        ("電気　ｹﾄﾙ", "電気ケトル"),
        ("コーヒー・メーカー", "コーヒーメーカー"),
        ("コ－ヒ－メ－カ－", "コーヒーメーカー"),
        ("ドライヤ", "ドライヤー"),
        ("プリンター", "プリンタ"),
        ("ヴァイオリン", "バイオリン"),
        ("ＷＩＦＩルーター", "Wi-Fiルーター"),
    ],
)
@pytest.mark.parametrize("frame", ["{}", "{}をください", "㈱の🍣とこの{}がほしい", "新しい{}はありますか", "あと{}も"])
def test_a_name_is_found_however_it_is_spelt(typed, value, frame):
    assert found(frame.format(typed)) == [(typed, value)]


@pytest.mark.parametrize(
    "text",
    """テレビ台をください ﾃﾚﾋﾞ台 てれび台 テレビ台2台 テレビ台本体 アイロン台 エアコンカバー 掃除機パック テレビ電話 テレビ局
    洗濯機ラック イヤホンジャック ミキサー車 エアコン洗浄スプレー テレビ本体カバー テレビ用リモコン 冷蔵庫マット テレビボード
    掃除機能 東京都 京都駅 いかがですか 買っていかない スイカ A10 十二人 15kg 1.5kg カレがいる こうえんに行く
    けっこう大変です そのままにして もうそういう時期 インドアは安全 いやほんとです 鳥がないています""".split(),
)
def test_another_thing_is_not_taken_for_the_name_in_it(text):
    assert found(text) == []


@pytest.mark.parametrize(
    "text",
    """[炊飯器]本体 [炊飯器]2台 [炊飯器]二つ 液晶[テレビ] 4K[テレビ] [テレビ]いくら？ [テレビ]ください [テレビ]お願いします
    [エアコン]修理の件 [エアコン]取り付け工事費用 [掃除機]キャンセルで [テレビ]明日届く？ [冷蔵庫]内の [炊飯器]保証期間は
    [テレビ]どれがいい [洗濯機]壊れた [エアコン]調子悪い [京都]市内で [京都]旅行 [iPhone]15 [テレビ]の台 [テレビ]、台も""".split(),
)
def test_words_about_the_thing_do_not_hide_it(text):
    name = text[text.index("[") + 1 : text.index("]")]
    assert found(text.replace("[", "").replace("]", "")) == [(name, name)]


def test_names_in_a_row_are_each_found():
    assert [value for _, value in found("テレビエアコン冷蔵庫")] == ["テレビ", "エアコン", "冷蔵庫"]


def test_the_longest_name_wins_whatever_its_kind():
    lookup = Lookup([Name("アイロン", "item", "アイロン"), Name("ヘアアイロン", "beauty", "ヘアアイロン")])
    assert [mention.name.kind for mention in lookup.find("ヘアアイロンとアイロン")] == ["beauty", "item"]


def test_of_two_names_that_sound_alike_the_one_typed_wins():
    assert found("アメとあめ", lookup_of("あめ アメ")) == [("アメ", "アメ"), ("あめ", "あめ")]


def test_an_example_teaches_what_may_follow_a_name():
    followers = followers_in("月曜に行く", 1)
    assert found("火曜と火曜日と火事", lookup_of("月 火", "day", day=followers)) == [("火", "火")] * 2
    assert found("京都駅", lookup_of("京都", "city", city=followers_in("東京駅まで", 2))) == [("京都", "京都")]


@given(st.sampled_from(AWKWARD_TEXTS) | st.text("テレビてれびﾃﾚﾋﾞ台 ー・A1㈱\u3099\u200d\n"))
def test_mentions_are_in_order_and_inside_the_text(text):
    edges = [edge for mention in LOOKUP.find(text) for edge in mention[:2]]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
