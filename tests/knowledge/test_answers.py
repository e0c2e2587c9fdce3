"""Answers from tables and triples. A dialogue is written with | between its turns, and the user's is last."""

import sqlite3
from collections import Counter
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.table_answers import FOLDER, answerer_of, outcomes
from dialogue.errors import InputError
from dialogue.turns import Turn
from knowledge.answers.answer import Cell
from knowledge.answers.catalogue import FILE_NAME, Catalogue
from knowledge.answers.quantities import quantity_of
from knowledge.base import KnowledgeBase, read_graph_id
from knowledge.building.build import build_cached
from knowledge.sources.listing import Sources
from tests.helpers import AWKWARD_TEXTS, ROOT, turns, write

PRICED = "炊飯器はいくら？ | 炊飯器の価格は12,800円です。"
WHICH = "掃除機いくら | コードレス掃除機とロボット掃除機のどちらについてですか？"
LACKING = "すみません、テレビについて、その情報はありません。価格、在庫、保証期間、色、重さ、発売日、メーカー、型番、送料ならお答えできます。"


@cache
def table(name):
    return answerer_of(ROOT / f"tests/data/tables/{name}.csv")


def reply(answerer, dialogue):
    answer = answerer.answer(turns(*dialogue.split(" | ")))
    return answer and answer.text


def built(folder, *, tables=None, facts=()):
    return build_cached(Sources.named(facts=list(facts), dialogues=[], tables=tables), folder / "cache")


def test_a_conversation_carries_the_row_and_the_column():
    said = ["おすすめは？", "電気ケトルがおすすめです。"]
    for question, expected in [
        ("いくら？", "電気ケトルの価格は4,980円です。"),
        ("炊飯器は？", "炊飯器の価格は12,800円です。"),
        ("安い方の保証は？", "電気ケトルの保証期間は1年です。"),
    ]:
        answer = table("shop").answer(turns(*said, question))
        assert answer.text == expected
        said += [question, answer.text]
    assert answer.cells == [Cell("shop.csv", "電気ケトル", "保証期間", "1年")]


@pytest.mark.parametrize(
    ("dialogue", "expected"),
    [
        ("すいはんきの値段", "炊飯器の価格は12,800円です。"),
        ("ﾃﾚﾋﾞの型番わかる？", "テレビの型番は0900-Tです。"),
        ("ケトルは何リットル入る？", "電気ケトルの容量は1.2Lです。"),
        ("テレビっていつ出たやつ？", "テレビの発売日は2020/1/1です。"),
        ("テレビの送料っていくら", "テレビの送料は2,000円です。"),
        ("炊飯器の価格と重さを教えて", "炊飯器の価格は12,800円です。重さは4.2kgです。"),
        ("炊飯器とケトルの値段は？", "炊飯器の価格は12,800円です。電気ケトルの価格は4,980円です。"),
        ("ケトルって在庫ある？", "はい、電気ケトルの在庫は「あり」です。"),
        ("炊飯器の在庫はありますか", "いいえ、炊飯器の在庫は「なし」です。"),
        ("炊飯器の在庫はないんですか", "炊飯器の在庫は「なし」です。"),
        ("ケトルは5000円以下ですか", "はい、電気ケトルの価格は4,980円です。"),
        ("一番安いのは？", "いちばん安いのは電気ケトルです。価格は4,980円です。"),
        ("ケトルとテレビ、どっちが軽い？", "軽いのは電気ケトルです。重さは900gです。"),
        ("テレビとケトルどっちが安い", "安いのは電気ケトルです。価格は4,980円です。"),
        ("ケトルとテレビ、重さはどっちが軽い", "軽いのは電気ケトルです。重さは900gです。"),
        ("掃除機はどっちの保証が長い？", "長いのはロボット掃除機です。保証期間は2年です。"),
        ("炊飯器とケトルの容量はどっちが大きい？", "炊飯器の容量は5.5合です。電気ケトルの容量は1.2Lです。"),
        ("掃除機いくら", "コードレス掃除機とロボット掃除機のどちらについてですか？"),
        (f"{WHICH} | ロボット", "ロボット掃除機の価格は49,800円です。"),
        (f"{WHICH} | 2つ目です", "ロボット掃除機の価格は49,800円です。"),
        (f"{WHICH} | ②", "ロボット掃除機の価格は49,800円です。"),
        (f"{WHICH} | 最初に言ったやつ", "コードレス掃除機の価格は29,800円です。"),
        (f"{WHICH} | 軽いほう", "コードレス掃除機の価格は29,800円です。"),
        (f"{WHICH} | ロボットじゃないほう", "コードレス掃除機の価格は29,800円です。"),
        (f"ケトルほしい | はい。 | {PRICED} | さっきのケトルって何色？", "電気ケトルの色は白、黒です。"),
        (f"{PRICED} | テレビも", "テレビの価格は59,800円です。"),
        ("炊飯器、テレビ、電気ケトルの3つが人気です。 | 真ん中のやつの値段は？", "テレビの価格は59,800円です。"),
        ("いくらですか？", "どれについてですか？名前を教えてください。"),
        ("いくらですか？ | どれについてですか？名前を教えてください。 | テレビです", "テレビの価格は59,800円です。"),
        (f"{PRICED} | あ、炊飯器じゃなくてテレビ", "テレビの価格は59,800円です。"),
        (f"{PRICED} | {'そうなんだ | はい。 | ' * 20}何色？", "炊飯器の色は赤です。"),
        ("コードレス掃除機は何色？", "すみません、コードレス掃除機の色は情報がありません。"),
        ("テレビの消費電力は？", LACKING),
        ("テレビのリモコンの値段は？", LACKING),
        ("テレビはいつ届く？", LACKING),
    ],
)
def test_a_question_gets_its_cell(dialogue, expected):
    assert reply(table("shop"), dialogue) == expected


@pytest.mark.parametrize(
    "dialogue",
    [
        "テレビ台はいくら？",
        "そうですね・・・",
        "炊飯器を注文したいです",
        "炊飯器の色を変更できますか",
        "炊飯器の保証書をなくしました",
        "炊飯器の色が気に入りました",
        f"{WHICH} | やっぱりいいです",
        f"{PRICED} | 高いね",
        f"{PRICED} | テレビにします",
        f"{PRICED} | うわ、値段たっか",
        f"{PRICED} | 在庫なしかー",
        f"{PRICED} | 在庫がある冷蔵庫はありますか",
        f"{PRICED} | 在庫があって静かなのは？",
        "1万円以下の商品を探しています",
        f"{PRICED} | エアコンはいくら？ | ありません。 | 保証は？",
        "コードレスドリルはいくら？",
        f"{PRICED} | 冷蔵庫はいくら？",
        f"{PRICED} | 冷蔵庫は？ | ありません。 | 保証は？",
        f"{PRICED} | ほかには？ | 電子レンジはいかがですか。 | いくら？",
        f"{PRICED} | 好きな色は？",
        f"{PRICED} | 空は何色？",
    ],
)
def test_no_value_is_stated_unless_it_was_asked_for(dialogue):
    answer = table("shop").answer(turns(*dialogue.split(" | ")))
    assert answer is None or not answer.is_found


@pytest.mark.parametrize(
    ("dialogue", "expected"),
    [
        ("営業部の佐藤さんの内線は？", "佐藤 一郎の内線は0202です。"),
        ("佐藤さんの内線は？ | 佐藤 花子と佐藤 一郎のどちらについてですか？ | 総務の", "佐藤 花子の内線は0101です。"),
        ("森部長の連絡先", "森 健の内線は0303です。メールはmori@example.comです。"),
        ("森さんと田中さん、入社が早いのはどっち？", "早いのは森 健です。入社年は2001年です。"),
        ("たなかさんっていつからいるの", "田中 美咲の入社年は2022年です。"),
        ("鈴木さんの内線は？", None),
    ],
)
def test_people_are_rows_too(dialogue, expected):
    assert reply(table("staff"), dialogue) == expected


@pytest.mark.parametrize(
    ("dialogue", "expected"),
    [
        ("1万円以下のは？", "電気ケトルがあります。価格は4,980円です。"),
        ("1万円以下の商品を探しています", "電気ケトルがあります。価格は4,980円です。"),
        (f"{PRICED} | もっと安いのある？", "電気ケトルがあります。価格は4,980円です。"),
        ("在庫がないのはどれ", "炊飯器があります。在庫は「なし」です。"),
        ("北斗電器のはある？", "コードレス掃除機、ロボット掃除機があります。いずれもメーカーは北斗電器です。"),
        ("2kg以下の掃除機は？", "コードレス掃除機があります。重さは1.5kgです。"),
        ("在庫があって保証が3年以上のは？", "テレビがあります。在庫は「あり」です。保証期間は5年です。"),
        ("送料無料で一番軽いのは？", "コードレス掃除機があります。送料は無料です。重さは1.5kgです。"),
        ("東西電子の商品の値段は？", "テレビがあります。価格は59,800円です。"),
        (f"{PRICED} | 白のはある？", "炊飯器の色は赤です。"),
        ("1万円から2万円のは？", "炊飯器があります。価格は12,800円です。"),
        ("4000円台のはある？", "電気ケトルがあります。価格は4,980円です。"),
        ("予算5000円で何かある？", "電気ケトルがあります。価格は4,980円です。"),
        ("2020年以前に発売されたのは？", "テレビがあります。発売日は2020/1/1です。"),
        ("1000円以下のは？", "すみません、その条件に合うものは見つかりませんでした。"),
    ],
)
def test_a_search_finds_rows_by_their_values(dialogue, expected):
    assert reply(table("shop"), dialogue) == expected


def test_the_rows_that_a_search_found_can_be_asked_about():
    listed = f"2万円以上のは？ | {reply(table('shop'), '2万円以上のは？')}"
    assert reply(table("shop"), f"{listed} | 3番目の保証は？") == "テレビの保証期間は5年です。"
    assert reply(table("shop"), f"{listed} | その中で3kg以上のは？").startswith("ロボット掃除機、テレビがあります。")


@pytest.mark.parametrize(
    "question",
    [
        "卵も小麦も入ってないのは？",
        "卵と小麦なしのメニューある？",
        "卵や小麦を使っていないものは？",
        "小麦がだめなんですが何かありますか",
        "小麦アレルギーでも食べられるものは？",
    ],
)
def test_a_search_never_offers_what_the_user_must_avoid(question):
    answer = answerer_of(FOLDER / "menu.csv").answer(turns(question))
    avoided = [cell.value for cell in answer.cells if cell.column in question]
    assert set(avoided) == {"×"}


def test_a_search_whose_verb_may_deny_is_not_guessed_at():
    answer = answerer_of(FOLDER / "menu.csv").answer(turns("小麦をやめてるんですが何かある？"))
    assert answer is None or not answer.cells


def test_a_search_is_not_misled_by_a_piece_of_a_value_or_by_a_negative_heading(tmp_path):
    rows = "店名,所在地,禁煙,備考\n青葉,東京都港区,○,ペット不可\n若葉,京都府宇治市,×,ペット歓迎\n"
    answerer = answerer_of(write(tmp_path / "a.csv", rows))
    for question, row in (("京都のお店は？", "若葉"), ("禁煙のお店は？", "青葉"), ("ペットのお店は？", "若葉")):
        assert [cell.row for cell in answerer.answer(turns(question)).cells] == [row]
    assert not (answer := answerer.answer(turns("喫煙できるお店は？"))) or not answer.cells


@pytest.mark.parametrize(
    ("name", "question", "expected"),
    [
        ("flats", "ハイツ小鳩の家賃は？", "ハイツ小鳩 301の賃料は5.5万円です。"),
        ("flats", "ハイツ小鳩は6万円以下？", "はい、ハイツ小鳩 301の賃料は5.5万円です。"),
        ("flats", "グランドル青葉の広さは？", "グランドール青葉 501の専有は58.2㎡です。"),
        ("procedures", "住民表っていくら", "住民票の写しの手数料は300円です。"),
        ("sakes", "雪の舞って度数は？", "雪の舞のAlcは16%です。"),
    ],
)
def test_units_in_headings_abbreviations_and_mistyped_names(name, question, expected):
    assert reply(answerer_of(FOLDER / f"{name}.csv"), question) == expected


@pytest.mark.parametrize(
    ("name", "dialogue", "expected"),
    [
        ("salon", "デジパいくら", ("デジタルパーマ", "税込")),
        ("machines", "コマツのバックホー、何トン？", ("ミニバックホー 0.2m3", "機械質量")),
        ("slopes", "蔵沢は雪どんくらい積もっとる？", ("蔵沢温泉スキー場", "積雪")),
        (
            "slopes",
            "蔵沢の積雪は？ | 260cmです。 | 神楽岳のリフト券、子供はいくら？",
            ("神楽岳スキー場", "1日券(小人)"),
        ),
        ("orders", "1025っていつ届く？", ("アルミブラケット", "納期")),
        ("orders", "東和電機の納期は？ | 6月3日です。 | 担当は？", ("制御盤カバー", "営業担当")),
        ("funerals", "直葬は火葬代込み？", ("直葬プラン", "火葬料")),
        ("loans", "教育ローンの保証料がわからん", ("教育ローン", "保証料")),
        ("exams", "社労士の受験料は？", ("社会保険労務士", "受験料")),
        ("cards", "ゴールドの限度額は？ | 300万円です。 | 学生のは？", ("学生ライフカード", "限度額")),
        ("cards", "あおばカードのポイントの有効期限は？", None),
        ("machines", "発電機の燃費は？", None),
        ("orders", "A-1021の原価いくら", None),
        ("salon", "着付けは何時から予約できますか", None),
        ("slopes", "六呂山は初心者でも滑れますか", None),
        ("peaks", "富士山の標高は？", None),
        ("teams", "青木くんの背番号は？ | 10です。 | 私の背番号は？", None),
    ],
)
def test_hurried_wordings_find_their_cell_or_none(name, dialogue, expected):
    answer = answerer_of(FOLDER / f"{name}.csv").answer(turns(*dialogue.split(" | ")))
    assert [(cell.row, cell.column) for cell in (answer.cells if answer else [])] == ([expected] if expected else [])


def test_a_heading_that_was_offered_can_be_asked_for():
    assert reply(table("shop"), f"テレビの消費電力は？ | {LACKING} | 重さ") == "テレビの重さは8kgです。"


def test_buttons_name_rows():
    shown = [Turn("bot", "どちらにしますか？", options=("炊飯器", "テレビ"))]
    assert table("shop").answer([*shown, Turn("user", "2番目はいくら？")]).cells[0].row == "テレビ"
    clicked = [*shown, Turn("user", "/choose", options=("炊飯器",)), Turn("bot", "はい。"), Turn("user", "いくら？")]
    assert table("shop").answer(clicked).cells[0].row == "炊飯器"


@pytest.mark.parametrize("split", ["dev", "casual-dev", "varied-dev", "hurried-dev"])
def test_casual_questions_in_other_domains(split):
    counts = Counter(outcome for outcome, _, _ in outcomes(split))
    assert counts["right"] >= 0.9 * (counts["right"] + counts["missed"])
    assert counts["wrong"] <= 0.02 * counts["right"]
    assert counts["recited"] <= 0.03 * counts["silent"]


@given(
    st.lists(
        st.sampled_from(
            [*AWKWARD_TEXTS, *"炊飯器 掃除機 の は ？ いくら 安い ほう 一番 と 何 色 1万円 以下 在庫 ある".split()]
        )
    )
)
def test_any_turn_gets_only_cells_that_the_table_has(pieces):
    answerer = table("shop")
    held = {(thing.name, value) for thing in answerer.catalogue for value in thing.cells.values()}
    for said in (turns("".join(pieces)), turns(*WHICH.split(" | "), "".join(pieces)), turns(*pieces)):
        answer = answerer.answer(said)
        assert answer is None or {(cell.row, cell.value) for cell in answer.cells} <= held


def test_aliases_namesakes_and_long_text(tmp_path):
    text = "一行目です。\n{二行目} 0[です。"
    path = write(tmp_path / "a.csv", f'名前,部署,Q7\n佐藤,営業部,"{text}"\n佐藤,経理部,b\n林,総務部,007\n')
    answerer = answerer_of({"path": path, "aliases": {"林": ["リンリン"], "Q7": ["ひとこと"]}})
    assert reply(answerer, "リンリンのひとことは？") == "林のQ7は007です。"
    asked = reply(answerer, "佐藤さんのひとことは？")
    assert asked == "佐藤（営業部）と佐藤（経理部）のどちらについてですか？"
    assert reply(answerer, f"佐藤さんのひとことは？ | {asked} | 営業部のほう").endswith(text)


def test_a_part_that_many_names_share_is_narrowed_and_never_guessed(tmp_path):
    rows = "".join(f"青空 ケトル K{number},{number}円\n" for number in range(1, 200))
    answerer = answerer_of(write(tmp_path / "a.csv", f"商品名,価格\n{rows}"))
    assert answerer.answer(turns("ケトルはいくら？")).kind == "which"
    assert reply(answerer, "K17のケトルはいくら？") == "青空 ケトル K17の価格は17円です。"


def test_tables_and_triples_about_one_thing_are_joined(tmp_path):
    facts = write(
        tmp_path / "f.csv", "りんご,HasProperty,赤い\nりんご,HasProperty,甘い\nりんご,産地,青森\n傘,UsedFor,雨よけ\n"
    )
    tables = [
        write(tmp_path / "a.csv", "品名,価格\nりんご,120円\n"),
        write(tmp_path / "b.csv", "品名,在庫\nりんご,8個\n"),
    ]
    answerer = KnowledgeBase(built(tmp_path, tables=tables, facts=[facts])).tables
    assert reply(answerer, "りんごって何色？") == "りんごの色は赤いです。"
    assert reply(answerer, "リンゴの値段と在庫は？") == "りんごの価格は120円です。在庫は8個です。"
    assert reply(answerer, "林檎がほしい | はい。 | どこ産？") == "りんごの産地は青森です。"
    assert reply(answerer, "傘って何に使うの") == "傘の用途は雨よけです。"


def test_a_changed_cell_is_another_graph_and_a_later_format_is_refused(tmp_path):
    old, new = (built(tmp_path, tables=write(tmp_path / "a.csv", f"品名,価格\nりんご,{yen}\n")) for yen in (120, 130))
    assert read_graph_id(old) != read_graph_id(new)
    with sqlite3.connect(new / FILE_NAME) as database:
        database.execute("UPDATE about SET version = 2")
    with pytest.raises(InputError, match="Upgrade rasa-gyokan"):
        Catalogue(new / FILE_NAME)


@pytest.mark.parametrize(
    ("less", "more"),
    [
        ("900g", "1.2kg"),
        ("9,800円", "1万2千円"),
        ("無料", "¥1"),
        ("18か月", "2年"),
        ("100分", "1時間45分"),
        ("2023年", "2024/4/1"),
    ],
)
def test_values_are_compared_across_units(less, more):
    assert quantity_of(less).unit == quantity_of(more).unit
    assert quantity_of(less).size < quantity_of(more).size


def test_values_that_cannot_be_ranked_are_not():
    assert quantity_of("3,000〜5,000円") is quantity_of("30×40cm") is quantity_of("時価") is None
    assert len({quantity_of(cell).unit for cell in ("月980円", "年980円", "980円", "$980")}) == 4
