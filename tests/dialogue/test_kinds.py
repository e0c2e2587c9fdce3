"""Each kind of completion, and each kind of insertion that must not be made."""

import pytest

from dialogue.completion.grammar import mentions, nouns, parse
from dialogue.completion.guards import is_refusal
from dialogue.completion.result import POINTING
from dialogue.turns import Span, Turn
from tests.helpers import turns

PRICE = ("炊飯器の値段を教えて", "炊飯器は12,800円です。")
THREE = ("何がある？", "本日は緑茶、ほうじ茶、麦茶がございます。")
PASS = ("定期券はいくら", "定期券の料金は1万円です。窓口では学生証をご提示ください。")
BROKEN = ("ミシンが壊れました", "申し訳ございません。", "アイロンの在庫はありますか", "ございます。")

KINDS = {
    "predicate": [
        ((*PRICE, "掃除機は？"), "掃除機の値段は？"),
        ((*PRICE, "掃除機も"), "掃除機の値段も教えて"),
        ((*PRICE, "掃除機は？", "9,800円です。", "じゃあ冷蔵庫は"), "じゃあ冷蔵庫の値段は"),
        (("毛布は洗えますか", "はい、洗えます。", "カーテンは？"), "カーテンは洗えますか？"),
        (("パスポートを更新したい", "窓口へお越しください。", "免許証も"), "免許証も更新したい"),
    ],
    "correction": [
        ((*PRICE, "それじゃなくて掃除機"), "それじゃなくて掃除機の値段を教えて"),
        (("灯油を配達してください", "承知しました。", "ごめん、軽油"), "ごめん、軽油を配達してください"),
        ((*PRICE, "違います、掃除機です"), "違います、掃除機の値段です"),
    ],
    "choice": [
        ((*THREE, "2つ目ので"), "2つ目の（ほうじ茶）で"),
        ((*THREE, "真ん中のやつ"), "真ん中のやつ（ほうじ茶）"),
        ((*THREE, "最後のをください"), "最後の（麦茶）をください"),
        (("和室（8畳）と洋室（12畳）のどちらになさいますか？", "広いほうで"), "広いほう（洋室）で"),
        ((*THREE, "一番下"), "一番下（麦茶）"),
        (("金曜日、土曜日、日曜日のどれがよろしいですか？", "真ん中の日で"), "真ん中の日（土曜日）で"),
        (("軽量の脚立と、頑丈な踏み台がございます。", "頑丈なやつをください"), "頑丈なやつ（頑丈な踏み台）をください"),
        ((*THREE, "1つ目はいくら", "500円です。送料と手数料は無料です。", "2つ目は？"), "2つ目（ほうじ茶）は？"),
        (
            (*THREE, "1つ目はいくら", "500円です。", "2つ目は？", "400円です。", "産地は？", "静岡です。", "3つ目は？"),
            "3つ目（麦茶）は？",
        ),
        (("普通預金と定期預金のどちらですか？", "後者"), "後者（定期預金）"),
        (("普通預金と定期預金のどちらですか？", "両方"), "両方（普通預金と定期預金）"),
        (("1. 鉛筆 80円\n2. 万年筆 3,000円", "高い方で"), "高い方（万年筆）で"),
        (("鍋と包丁が届きました", "ありがとうございます。", "両方返品したいです"), "両方（鍋と包丁）返品したいです"),
    ],
    "answer": [
        (("ご予算は？", "5000円くらい"), "予算は5000円くらい"),
        (("ご予算はおいくらでしょうか。", "3万円くらいです"), "予算は3万円くらいです"),
        (("口座番号を教えてください。", "1234567です"), "口座番号は1234567です"),
        (("お引っ越しの時期はいつ頃ですか？", "来月の中旬です"), "引っ越しの時期は来月の中旬です"),
        (("車種は何ですか？", "軽トラックです"), "車種は軽トラックです"),
    ],
    "offer": [
        (("送迎のある宿を探しましょうか？", "お願いします"), "送迎のある宿をお願いします"),
        (
            ("日曜も開いている歯医者をお調べしましょうか？", "はい、お願いします"),
            "はい、日曜も開いている歯医者をお願いします",
        ),
        (("見積もりを作成されますか？", "お願いします"), "見積もりの作成をお願いします"),
        (("お席をおとりしましょうか？", "お願いします"), "お席をお願いします"),
        (("予約を取り消しましょうか？", "お願いします"), "予約を取り消すようお願いします"),
        (("バッテリーを交換しましょうか？", "お願いします"), "バッテリーの交換をお願いします"),
        (("防水のリュックはいかがですか？", "それにします"), "それ（防水のリュック）にします"),
    ],
    "return": [
        ((*BROKEN, "壊れたのは返品したい"), "壊れたの（ミシン）は返品したい"),
        ((*BROKEN, "さっきのやつを修理して"), "さっきのやつ（ミシン）を修理して"),
        (
            (*PRICE, "別件ですが、営業時間は？", "10時からです。", "さっきのやつください"),
            "さっきのやつ（炊飯器）ください",
        ),
    ],
    "topic": [
        (
            ("ホテルを探しています", "その条件では見つかりませんでした。", "駐車場はなくても大丈夫です"),
            "ホテルは、駐車場はなくても大丈夫です",
        ),
        (
            ("保育園を探しています", "該当する施設がございません。", "では園庭はなくても構いません"),
            "では保育園は、園庭はなくても構いません",
        ),
    ],
    "argument": [
        ((*PASS, "じゃあ申し込みます"), "じゃあ定期券を申し込みます"),
        ((*PRICE, "在庫は？"), "炊飯器の在庫は？"),
        (
            ("陶芸講座について教えて", "毎週水曜日に開いています。エプロンをお持ちください。", "参加費はいくらですか"),
            "陶芸講座の参加費はいくらですか",
        ),
        (("がん保険に入っています", "ご契約ありがとうございます。", "解約したいです"), "がん保険を解約したいです"),
    ],
}


@pytest.mark.parametrize("network", [True, False], ids=["with the network", "without"])
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_completed_in_grammatical_japanese(completer, kind, network):
    completions = {expected: completer.complete(turns(*texts), network=network) for texts, expected in KINDS[kind]}
    changed = {expected: completion.text for expected, completion in completions.items() if completion.insertions}
    assert list(changed.values()) == list(changed)
    assert len(changed) >= 0.75 * len(completions)
    assert {made.to_json()["kind"] for completion in completions.values() for made in completion.insertions} == {kind}


@pytest.mark.parametrize("network", [True, False], ids=["with the network", "without"])
@pytest.mark.parametrize(
    "texts",
    [
        ("送迎のある宿を探しましょうか？", "はい"),
        ("送迎のある宿を探しましょうか？", "いいえ、結構です"),
        (*PRICE, "ありがとうございます！"),
        ("注文したいです", "どの商品ですか？炊飯器、掃除機などがございます。", "注文したいです"),
        ("注文したいです", "商品名を教えてください（例：炊飯器）。", "注文したいです"),
        ("注文したいです", "「炊飯器を注文」のように入力してください。", "注文したいです"),
        (*PRICE, "高いので買いません"),
        (*PRICE, "高いので買いません", "承知しました。", "注文したいです"),
        ("炊飯器はいりません", "承知しました。", "注文します"),
        ("炊飯器は大丈夫でした", "よかったです。", "返品したいです"),
        (*PRICE, "別件ですが、返品したいです"),
        (*PRICE, "ほかにも注文したいです"),
        (*PRICE, "元気ですか？"),
        ("ソファが届きました", "ありがとうございます。", "担当者につないで"),
        ("炊飯器が届きました", "ありがとうございます。", "プリンターを返品したいです"),
        ("炊飯器と掃除機が届きました", "ありがとうございます。", "交換してほしいです"),
        ("お食事はいかがなさいますか？", "食事はいりません", "お部屋はいくつですか？", "2部屋でお願いします"),
        ("I would like to order a rice cooker", "Sorry, we only speak Japanese here", "注文したいです"),
        (*THREE, "最初の注文を取り消したい"),
        (*THREE, "4つ目で"),
        (*THREE, "緑茶で", "ご用件をどうぞ。", "2つ目の口座を作りたい"),
        (*THREE, "その下のは？"),
        (*THREE, "3年前のもある？"),
        ("パソコンを借りられますか", "三台ございます。", "イヤホン借りたいんですけど"),
        (*PRICE, "いや、いいです"),
        ("家電はある？", "テレビや冷蔵庫などは扱っておりません。", "2つ目で"),
        ("ルーターが届きました", "ありがとうございます。", "オペレーターに代わってください"),
    ],
    ids=lambda texts: texts[-1],
)
def test_a_wrong_insertion_is_not_made(completer, texts, network):
    assert completer.complete(turns(*texts), network=network).text == texts[-1]


@pytest.mark.parametrize(
    ("text", "asks"), [("まんなか", False), ("最初の", False), ("届くの", True), ("まんなか？", True)]
)
def test_a_noun_that_ends_like_a_question_is_none(text, asks):
    assert parse.parse(Turn("user", text)).sentences[0].is_question == asks


def test_a_question_word_takes_no_owner(completer):
    assert completer.complete(turns("昨日りんごを買った", "いいですね", "何色？")).text == "りんごは何色？"


@pytest.mark.parametrize("name", ["珈琲館すずらん", "The Little Blue Door Cafe"])
def test_a_name_that_is_followed_by_a_comma_is_not_one_of_several(completer, name):
    said = turns("喫茶店を探しています", f"駅前でしたら、{name}、こちらをおすすめします。", "予約したいです")
    assert name in completer.complete(said).text


def test_what_the_bot_only_requires_is_not_what_a_price_is_asked_of(completer):
    said = turns("住民票を取りたい", "本人確認書類が必要です。", "いくらかかりますか")
    assert {made.phrase for each in completer.complete(said).candidates for made in each.insertions} == {"住民票"}


def test_an_older_subject_is_not_even_a_candidate_once_another_is_raised(completer):
    said = turns(*PRICE, "プリンターの値段は？", "わかりません。", "じゃあ注文します")
    assert [reading.text for reading in completer.complete(said, known={"炊飯器"}).candidates] == [
        "じゃあプリンターを注文します"
    ]


@pytest.mark.parametrize(
    ("texts", "phrase"),
    [
        (("桂浜周辺はいかがでしょうか？", "どのあたりでしょうか？"), "どのあたり"),
        (("戸籍謄本はいくら", "450円です。", "安い方がいいです"), "安い方"),
        (("市民プールはいかがでしょうか？", "定休日があれば教えてください"), "あれば"),
    ],
)
def test_no_candidate_goes_inside_a_phrase(completer, texts, phrase):
    assert all(phrase in reading.text for reading in completer.complete(turns(*texts)).candidates)


@pytest.mark.parametrize(
    ("text", "refuses"),
    [
        ("興味あります", False),
        ("興味はありません", True),
        ("興味ないです", True),
        ("一つ目で結構です", False),
        ("高いので結構です", True),
    ],
)
def test_a_refusal_is_told_from_words_that_look_like_one(text, refuses):
    assert is_refusal(text) == refuses


def test_a_choice_among_buttons_points_into_what_was_shown(completer):
    asked = Turn("bot", "お選びください。", options=("店頭で受け取る", "自宅に配送", "コンビニ"))
    (made,) = completer.complete([asked, Turn("user", "二番目")]).insertions
    assert (made.span, asked.shown[made.span.start : made.span.end]) == (Span(0, 17, 22), "自宅に配送")


def test_a_form_can_ask_for_choices_and_references_alone(completer):
    assert completer.complete(turns("ご予算は？", "5000円くらい"), kinds=POINTING).candidates == ()
    assert completer.complete(turns(*THREE, "2つ目ので"), kinds=POINTING).insertions


def test_finding_the_nouns_of_a_long_run_takes_linear_work(monkeypatch):
    steps, leans_on = [], nouns._leans_on
    monkeypatch.setattr(nouns, "_leans_on", lambda *words: steps.append(1) or leans_on(*words))
    said = parse.Parse(turns("1" * 1400)[0])
    assert mentions.mentions_in(said)
    assert len(steps) < 20 * len(said.words)
