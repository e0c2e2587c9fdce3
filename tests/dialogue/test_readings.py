"""A small model-written office's vocabulary, with no Rasa. The verdicts stand for what any classifier might say."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue.errors import InputError
from dialogue.names.lookup import Name
from dialogue.readings.choosing import choose, takes
from dialogue.readings.learning import Example, learn
from dialogue.readings.names import Named, Thing
from dialogue.readings.reader import Reader
from dialogue.readings.reading import Heard, Verdict, Waiting
from dialogue.readings.vocabulary import Taking, Vocabulary
from dialogue.turns import Turn
from tests.helpers import AWKWARD_TEXTS

EXAMPLES = {
    "apply": "<定期券>を申し込みます|<回数券>を申し込みたい|<学生証>の申し込みをお願いします|<定期券>を買います|<定期券>と回数券を申し込みます",
    "price": "<定期券>はいくら|<回数券>の料金は？|<学生証>の料金を教えて|<回数券>はいくらですか",
    "recommend": "おすすめは？|おすすめを教えて|何がおすすめですか",
    "faq/locker_fee": "ロッカーの使用料はいくらですか|ロッカーは無料ですか|ロッカーの使用料を教えて",
    "faq/locker_hours": "ロッカーは何時まで使えますか|ロッカーの利用時間は|ロッカーは夜も使える？",
    "faq/pool_fee": "プールの使用料はいくらですか|プールは無料ですか|プールの使用料を教えて",
    "faq/pool_hours": "プールは何時まで使えますか|プールの利用時間は|プールは夜も使える？",
    "affirm": "はい|お願いします|はい、お願いします",
    "deny": "いりません|やめておきます|買いません",
    "post": "郵送してください|郵送を頼みたい|郵送で受け取りたい",
    "find_room": "会議室を探しています|会議室を借りたい|広い会議室はありますか|安い会議室がいいです",
    "find_shop": "売店を探しています|売店はありますか|広い売店がいいです|売店に行きたい|静かで広い売店",
    "human": "担当者につないで|担当者と話したい|人につないでください",
    "chitchat": "元気ですか|いい天気ですね|犬を飼っています",
}


def example(marked, label):
    found = re.match("<(.+)>", marked)
    named = (Named(0, len(found[1]), Thing("ticket", found[1])),) if found else ()
    return Example(re.sub("[<>]", "", marked), label, named, ("",) * len(named))


@pytest.fixture(scope="module")
def vocabulary():
    examples = [example(text, label) for label, texts in EXAMPLES.items() for text in texts.split("|")]
    listed = [Name(text, "tickets", text) for text in ("定期券", "一日券")]
    return learn(examples, listed=listed, synonyms={"パス": "定期券"})


@pytest.fixture(scope="module")
def plan(vocabulary, completer):
    def planned(*said, waiting=None, stock=()):
        """The user's earlier turns are `text=label`, and the bot's have no label."""
        *earlier, typed = (text.partition("=") for text in said)
        heard = [Heard(Turn("user" if label else "bot", text), label or None) for text, _, label in earlier]
        return Reader(completer, vocabulary.extended((), (), stock), threshold=0.55).plan(heard, typed[0], waiting)

    return planned


def inferred(plan, label):
    """What is inferred if the classifier gives every reading this label."""
    verdict = Verdict(label, 0.9)
    used = [plan.readings[number] for number in choose(plan, verdict, [verdict] * len(plan.readings)).used]
    return [each.thing.value for r in used for each in r.things if takes(plan.turn, r, verdict, each.thing.kind)]


def test_the_vocabulary_holds_key_terms_things_and_what_each_label_takes(vocabulary, tmp_path):
    vocabulary.save(tmp_path / "v.json")
    loaded = Vocabulary.from_json((tmp_path / "v.json").read_text())
    assert loaded.keyed_by("プール") == {"faq/pool_fee", "faq/pool_hours"}
    assert [named.thing for named in loaded.names.find("一日券とパス")] == [("ticket", "一日券"), ("ticket", "定期券")]
    assert [label for label in EXAMPLES if loaded.needs(label, "ticket")] == ["apply", "price"]


def test_a_later_format_is_refused_with_the_remedy():
    with pytest.raises(InputError, match="Upgrade"):
        Vocabulary.from_json('{"version": 2}')


ASKED = ("定期券はいくら=price", "定期券の料金は1万円です。窓口では学生証をご提示ください。")
OFFERED = ("おすすめは？=recommend", "回数券がおすすめです。")


@pytest.mark.parametrize(
    ("said", "label", "things"),
    [
        ((*ASKED, "じゃあ申し込みます"), "apply", ["定期券"]),
        (("定期券はいくら=price", "1万円です。学生証があれば半額になります。", "申し込みます"), "apply", ["定期券"]),
        ((*ASKED, *OFFERED, "それを買います"), "apply", ["回数券"]),
        ((*ASKED, "ありがとう=chitchat", "どういたしまして。", "申し込みたいです"), "apply", ["定期券"]),
        (("定期券と回数券を申し込みたい=apply", "承りました。", "両方でいくら？"), "price", ["定期券", "回数券"]),
        (("定期券と回数券を申し込みたい=apply", "承りました。", "いくら？"), "price", []),
        (("申し込みたい=apply", "どれですか？（例：定期券）", "申し込みたい"), "apply", []),
        ((*ASKED, "定期券はいらないです=deny", "承知しました。", "申し込みます"), "apply", []),
        ((*OFFERED, "いえ、結構です=deny", "承知しました。", "申し込みます"), "apply", []),
        ((*ASKED, "別件ですが、申し込みたいです"), "apply", []),
        ((*ASKED, "ほかにも申し込みたいです"), "apply", []),
        ((*ASKED, "タブレットはいくら=price", "わかりません。", "申し込みます"), "apply", []),
        ((*ASKED, "タブレットを買います"), "apply", []),
        ((*ASKED, "おすすめは？=chitchat", "青葉プランはいかがですか。", "申し込みます"), "apply", []),
        ((*OFFERED, "高いので買いません"), "apply", []),
        ((*OFFERED, "買ったほうがいいかな？"), "apply", []),
        ((*ASKED, "担当者につないで"), "human", []),
        ((*ASKED, "それじゃなくてタブレットを"), "apply", []),
        ((*ASKED, "申し込めるのかな？"), "apply", []),
        ((*ASKED, "タブレットはいくら=price", "定期券の料金は1万円です。", "申し込みます"), "apply", []),
        ((*ASKED, "回数券は？=price", "千円です。", "高い方はいくら"), "price", []),
        ((*ASKED, "安い方は？=price", "回数券の料金は千円です。", "それを買います"), "apply", ["回数券"]),
        ((*ASKED, "しょうがないなあ、申し込みます"), "apply", ["定期券"]),
        ((*ASKED, "申し込みをお願いしたいのですが、空いていますか？"), "apply", ["定期券"]),
        (("定期券と回数券はいくら=price", "回数券の料金は千円です。", "前者を申し込みます"), "apply", ["定期券"]),
        (("定期券を買います=apply", "定期券でよろしいですか？", "回数券も"), "apply", ["定期券"]),
        (("定期券を買います=apply", "定期券でよろしいですか？", "あと回数券も申し込みます"), "apply", ["定期券"]),
        (("定期券を買います=apply", "定期券を承りました。ほかにございますか？", "回数券も"), "apply", []),
        (("定期券と回数券を買います=apply", "定期券と回数券ですか？", "回数券じゃなくて一日券"), "apply", ["定期券"]),
    ],
)
def test_only_the_thing_under_discussion_is_inferred(plan, said, label, things):
    assert inferred(plan(*said), label) == things


@pytest.mark.parametrize(
    ("typed", "label"), [("元気ですか？", "chitchat"), ("担当者につないで", "human"), ("はい", "affirm")]
)
def test_a_complete_turn_is_left_alone(plan, typed, label):
    planned, verdict = plan(*ASKED, typed), Verdict(label, 0.9)
    assert choose(planned, verdict, [verdict] * len(planned.readings)).completion.text == typed


@pytest.mark.parametrize(
    ("typed", "completed"), [("それの使い方は？", "それ（定期券）の使い方は？"), ("それ高い？", "それ（定期券）高い？")]
)
def test_a_turn_that_points_is_completed_even_if_the_bot_cannot_use_it(plan, typed, completed):
    planned, verdict = plan(*ASKED, typed), Verdict("chitchat", 0.2, fell_back=True)
    assert choose(planned, verdict, [verdict] * len(planned.readings)).completion.text == completed


POOL = ("プールは何時まで使えますか=faq/pool_hours", "プールは21時までです。ロッカーも同じです。")


@pytest.mark.parametrize(
    ("typed", "reading", "outcome"),
    [
        (Verdict("faq/locker_fee", 0.99), Verdict("faq/pool_fee", 0.95), "won"),
        (Verdict("faq/pool_fee", 0.3, fell_back=True), Verdict("faq/pool_fee", 0.7), "won"),
        (Verdict("faq/locker_fee", 0.99), Verdict("faq/pool_fee", 0.4), "not clearly better"),
        (Verdict("faq/locker_fee", 0.5), Verdict("faq/pool_fee", 0.55, fell_back=True), "fell back"),
        (Verdict("faq/locker_fee", 0.5), Verdict("human", 0.99), "question"),
        (Verdict("faq/locker_fee", 0.5), Verdict("price", 0.99), "unrelated"),
    ],
)
def test_a_topic_wins_only_where_it_explains_the_new_label(plan, typed, reading, outcome):
    planned = plan(*POOL, "使用料はいくらですか")
    assert [each.completion.text for each in planned.readings] == ["プールは、使用料はいくらですか"]
    assert choose(planned, typed, [reading]).outcomes == (outcome,)


@pytest.mark.parametrize("typed", ["ロッカーの使用料はいくらですか", "サウナは無料ですか", "別件ですが、使用料は？"])
def test_a_turn_with_a_subject_of_its_own_gets_no_topic(plan, typed):
    assert not any("プール" in reading.completion.text for reading in plan(*POOL, typed).readings)


def test_a_yes_to_the_bot_s_question_stays_a_yes(plan):
    planned = plan("定期券を申し込みます=apply", "定期券を申し込みますか？", "お願いします")
    assert choose(planned, Verdict("affirm", 0.9), [Verdict("apply", 0.99)] * len(planned.readings)).winner is None


@pytest.mark.parametrize(("typed", "things"), [("それで", ["定期券"]), ("申し込みます", [])])
def test_a_form_s_answer_is_completed_only_where_it_points(plan, typed, things):
    planned = plan(*ASKED, "どの券ですか？", typed, waiting=Waiting(frozenset({"ticket"})))
    assert inferred(planned, "affirm") == things


def test_a_synonym_gives_its_value_though_that_is_only_a_code():
    learnt = learn([example("<定期券>はいくら", "price")], synonyms={"定期券": "pass", "パス": "pass"})
    assert [named.thing for named in learnt.names.find("定期券とパス")] == [("ticket", "pass")] * 2


def test_a_request_needs_what_its_answer_uses_but_a_yes_or_a_no_does_not(vocabulary):
    labels = ("post", "affirm", "deny")
    extended = vocabulary.extended([], [Taking(label, "ticket", is_used=True) for label in labels])
    assert [(extended.takes(label, "ticket"), extended.needs(label, "ticket")) for label in labels] == [
        (True, True),
        (True, False),
        (True, False),
    ]


def test_another_subject_repeats_a_request_that_had_left_its_own_out(plan):
    planned = plan(*POOL, "夜も使える？=faq/pool_hours", "21時までです。", "ロッカーは？")
    assert planned.readings[0].completion.text == "ロッカーは夜も使える？"


def test_another_subject_takes_the_latest_question_and_not_an_older_one(plan):
    earlier = (*POOL, "夜も使える？=faq/pool_hours", "21時までです。", "使用料は？=faq/pool_fee", "300円です。")
    texts = [reading.completion.text for reading in plan(*earlier, "ロッカーは？").readings]
    assert "使用料" in texts[0]
    assert not any("夜" in text for text in texts)


def test_another_place_in_a_list_repeats_the_request(plan):
    listed = ("おすすめは？=recommend", "定期券、回数券、一日券がございます。")
    (reading,) = plan(*listed, "一日券はいくら=price", "500円です。", "1つ目は？").readings
    assert (reading.label, [each.thing.value for each in reading.things]) == ("price", ["定期券"])


@pytest.mark.parametrize(("has_entities", "outcome"), [(False, "unrelated"), (True, "won")])
def test_a_request_is_repeated_for_an_unknown_thing_only_if_it_was_extracted(plan, has_entities, outcome):
    planned = plan("定期券の料金を教えて=price", "1万円です。", "タブレットは？")
    read = [Verdict("price", 0.9, has_entities=has_entities)] * len(planned.readings)
    assert choose(planned, Verdict("chitchat", 0.2, fell_back=True), read).outcomes[0] == outcome


WHICH = ("申し込みたいです=apply", "どれになさいますか？定期券、回数券、一日券がございます。")


@pytest.mark.parametrize("typed", ["回数券", "回数券でお願いします", "2つ目で", "一日卷じゃなくて、えーと回数券"])
def test_a_name_or_a_pick_after_which_one_makes_the_request_again(plan, typed):
    planned = plan(*WHICH, typed)
    read = [Verdict(reading.label, 0.9) for reading in planned.readings]
    assert choose(planned, Verdict("price", 0.9), read).verdict.label == "apply"


@pytest.mark.parametrize(("stock", "label"), [((), "affirm"), (("affirm",), "apply")])
def test_a_yes_takes_an_offer_only_where_the_bot_has_no_use_for_a_yes(plan, stock, label):
    planned = plan(
        "回数券はいくら=price", "2千円です。申し込みの手順をご案内しましょうか？", "お願いします", stock=stock
    )
    assert planned.readings[0].text == "回数券の申し込みの手順をお願いします"
    read = [Verdict("apply", 0.7)] * len(planned.readings)
    assert choose(planned, Verdict("affirm", 0.97), read).verdict.label == label


def test_a_pick_that_keeps_the_typed_request_is_not_overruled_by_the_bare_name(plan):
    planned = plan("定期券と回数券はいくら=price", "1万円と2千円です。", "じゃあ後者ください")
    assert [reading.text for reading in planned.readings] == ["じゃあ後者（回数券）ください", "回数券"]
    choice = choose(planned, Verdict("apply", 0.7), [Verdict("apply", 0.75), Verdict("price", 0.8)])
    assert (choice.verdict.label, choice.completion.text) == ("apply", "じゃあ後者（回数券）ください")


def test_an_addition_to_a_pending_request_wins_over_a_label_for_bare_values(completer):
    texts = {**EXAMPLES, "inform": "<定期券>です|<回数券>で|<一日券>です"}
    vocabulary = learn([example(text, label) for label, own in texts.items() for text in own.split("|")])
    heard = [
        Heard(Turn("user", "回数券を申し込みます"), "apply"),
        Heard(Turn("bot", "回数券のお申し込みでよろしいですか？")),
    ]
    planned = Reader(completer, vocabulary, threshold=0.5).plan(heard, "あ、一日券も")
    choice = choose(planned, Verdict("inform", 0.94), [Verdict("apply", 0.93)] * len(planned.readings))
    assert (choice.verdict.label, choice.completion.text) == ("apply", "あ、回数券と一日券も")


def test_known_names_show_where_options_part(plan):
    listed = (
        "おすすめは？=recommend",
        "通学用の定期券、お得な回数券、観光向けの一日券の3つです。窓口と売店で買えます。",
    )
    assert inferred(plan(*listed, "2番目の申し込みたい"), "apply") == ["回数券"]


def test_a_tip_for_other_people_leaves_the_subject_as_it_was(plan):
    earlier = ("定期券はいくら=price", "定期券は1万円です。たまにお使いの方には回数券がおすすめです。")
    assert inferred(plan(*earlier, "申し込みます"), "apply") == ["定期券"]


def test_a_thing_that_the_bot_ends_by_asking_about_becomes_the_subject(plan):
    earlier = ("プールは何時まで使えますか=faq/pool_hours", "21時までです。回数券もお付けしますか？")
    assert inferred(plan(*earlier, "いくらですか"), "price") == ["回数券"]


def test_the_former_is_the_first_of_two_things_that_were_asked_about_one_by_one(plan):
    earlier = ("定期券はいくら=price", "1万円です。", "回数券はいくら=price", "2千円です。")
    assert inferred(plan(*earlier, "前者を申し込みます"), "apply") == ["定期券"]


def test_that_and_a_sort_of_thing_is_the_one_that_the_answer_named_in_passing(plan):
    earlier = ("プールは何時まで使えますか=faq/pool_hours", "21時までです。入場には一日券が必要です。")
    assert inferred(plan(*earlier, "その券はいくら"), "price") == ["一日券"]


@pytest.mark.parametrize("typed", ["よろしくお願いいたします", "いや、いいです"])
def test_taking_leave_or_saying_no_after_a_deed_does_not_repeat_it(plan, typed):
    planned = plan("定期券を申し込みます=apply", "承りました。", typed)
    read = [Verdict("apply", 0.9)] * len(planned.readings)
    assert choose(planned, Verdict("chitchat", 0.2, fell_back=True), read).winner is None


def test_an_faq_on_a_subject_that_nobody_raised_gives_way_however_sure_it_is(plan):
    planned = plan("定期券を申し込みます=apply", "承りました。", "いくらですか")
    read = [Verdict("price", 0.8)] * len(planned.readings)
    assert choose(planned, Verdict("faq/locker_fee", 1.0), read).verdict.label == "price"


def test_a_compound_verb_and_its_noun_are_one_term(vocabulary):
    assert vocabulary.usage("apply").terms["申し込み"] == 4


def test_an_everyday_word_that_an_extractor_took_is_no_name(vocabulary):
    assert [vocabulary.is_no_name(value) for value in ("料金", "定期券", "タブレット")] == [True, False, False]


ROOM = "会議室を探しています=find_room"


@pytest.mark.parametrize(
    ("said", "label"),
    [
        ((ROOM, "ご希望はございますか？", "広いところがいいです"), "find_room"),
        ((ROOM, "申し訳ありません、空きがございません。", "では広くなくてもいいです"), "find_room"),
        ((ROOM, "ご希望はございますか？", "広い売店がいいです"), "find_shop"),
        ((ROOM, "ご希望はございますか？", "広いところも探しています"), "find_shop"),
    ],
)
def test_an_answer_or_another_try_goes_on_with_the_request(plan, said, label):
    planned = plan(*said)
    read = [Verdict("find_room", 0.55)] * len(planned.readings)
    assert choose(planned, Verdict("find_shop", 0.9), read).verdict.label == label


PIECES = [
    "定期券",
    "プール",
    "それ",
    "は",
    "を",
    "の",
    "両方",
    "2つ目",
    "。",
    "？",
    "\n",
    "「",
    "いかが",
    "じゃなくて",
    "あと、",
]


@given(
    st.lists(
        st.lists(st.sampled_from(PIECES), max_size=6).map("".join) | st.sampled_from(AWKWARD_TEXTS),
        min_size=3,
        max_size=3,
    )
)
def test_every_reading_only_adds_to_the_typed_text(plan, texts):
    first, answer, typed = (text.replace("=", "") for text in texts)
    planned = plan(f"{first}=price", answer, typed)
    choice = choose(planned, Verdict("human", 0.5), [Verdict("price", 0.9)] * len(planned.readings))
    for completion in (choice.completion, *(reading.completion for reading in planned.readings)):
        assert completion.typed == typed
        assert len(completion.text) == len(typed) + sum(len(insertion.text) for insertion in completion.insertions)
