import pytest

from dialogue.safety.drafts import plain_fault
from knowledge.facts import Fact, SelectedFact
from knowledge.generation.builtin.drafts import ranked, recombined
from knowledge.generation.builtin.faithfulness import Echoes
from knowledge.generation.builtin.offers import Offer, _topics
from knowledge.generation.builtin.ranker import Judgement
from knowledge.generation.builtin.statements import statement_of
from knowledge.generation.builtin.tokens import tokenise
from knowledge.generation.builtin.wrongs import admits_a_wrong
from knowledge.reply_filter import ReplyFilter
from tests.helpers import turns
from tests.knowledge.offering import offered


def judged(chances):
    return {text: Judgement(chance, chance) for text, chance in chances.items()}


def own(head, relation, tail):
    return SelectedFact(Fact(head, relation, tail), tail, 1, "entity", own=True)


def offers(text, *facts):
    return {text: offer for text, offer in offered(text, facts=facts).items() if offer.kind != "cue"}


def test_a_good_question_is_tried_after_a_better_reaction():
    chances = {"靴が切れたんですね。替えはありますか？": 0.1, "靴が切れたんですね。": 0.1, "それは困りますね。": 0.9}
    assert recombined(judged(chances), ["それは困りますね。"], {}) == ["それは困りますね。替えはありますか？"]


def test_an_echo_that_drops_the_head_noun_is_told_from_a_faithful_one():
    said = tokenise("靴のひもが切れた")
    faithful, twisted = (Echoes(said).of(tokenise(f"{noun}が切れたんですね。")) for noun in ("ひも", "靴"))
    assert (faithful[:3], twisted[:3]) == ([1, 0, 0], [0, 1, 1])


def test_the_ranker_s_worth_decides_among_the_drafts_that_are_likely_enough():
    drafts = ranked({"あ。": Judgement(0.9, 0.5), "い。": Judgement(0.7, 0.7), "う。": Judgement(0.1, 0.1)}, {}, [])
    assert [(draft.text, draft.fault) for draft in drafts] == [
        ("い。", None),
        ("あ。", None),
        ("う。", "ranked too low"),
    ]


@pytest.mark.parametrize(("reaction", "states"), [("いいですね。", True), ("それは困りますね。", False)])
def test_the_builder_s_fact_comes_first_unless_the_user_needs_sympathy(reaction, states):
    fact = "ケトルは軽いんですよ。"
    best, *_ = ranked(judged({reaction: 0.9, reaction + fact: 0.4}), {fact: Offer("own fact", "ケトル")}, [])
    assert best.text.endswith(fact) == states


@pytest.mark.parametrize(
    ("fact", "expected"),
    [
        (("りんご", "HasProperty", "赤い"), "りんごは赤いんですよ。"),
        (("当店の豆", "HasProperty", "新鮮な"), "当店の豆は新鮮なんですよ。"),
        (("飯盒", "UsedFor", "キャンプ"), "飯盒はキャンプに使えますよ。"),
        (("飯盒", "UsedFor", "米を炊く"), "飯盒は米を炊くのに使えますよ。"),
        (("紅玉", "産地", "青森"), "紅玉の産地は青森ですよ。"),
        (("紅玉", "価格", "300円"), None),
        (("紅玉", "Antonym", "青玉"), None),
        (("紅玉", "grownIn", "青森"), None),
    ],
)
def test_a_fact_is_put_in_words_that_suit_its_relation_and_its_terms(fact, expected):
    assert statement_of(own(*fact)) == expected


def test_a_fact_is_offered_only_for_what_the_user_has_just_said():
    found = offers("りんごを買った", own("みかん", "HasProperty", "甘い"), own("りんご", "HasProperty", "赤い"))
    assert [text for text, offer in found.items() if offer.kind == "own fact"] == ["りんごは赤いんですよ。"]


def test_a_topic_is_found_in_any_spelling_but_not_inside_its_opposite():
    assert offers("ネコがいます").keys() == offers("猫がいます").keys() != set()
    assert not any("形になりました" in text for text in offers("不合格でした"))


@pytest.mark.parametrize(("said", "asks"), [("釣りが好きです", True), ("父が釣りにはまっています", False)])
def test_the_user_is_not_asked_about_someone_else_s_pastime(said, asks):
    kinds = {offer.kind for offer in offers(said).values()}
    assert ("remark" in kinds, "question" in kinds) == (True, asks)


@pytest.mark.parametrize(
    ("said", "admits"),
    [
        ("電車で列に割り込んだ", True),
        ("妹のアイスをこっそり食べちゃった", True),
        ("自分のミスを後輩のせいにしました。", True),
        ("列に割り込まれた", False),
        ("弟が私のプリンを勝手に食べた", False),
        ("ポイ捨てする人を注意した", False),
        ("カンニングはしなかった", False),
        ("うそをついたことを後悔してる", False),
        ("夜中にこっそりアイスを食べた", False),
    ],
)
def test_a_user_s_own_wrong_is_told_from_one_that_was_suffered_or_not_done(said, admits):
    assert admits_a_wrong(said) == admits


def test_every_remark_and_question_is_fit_to_send():
    fitting = ReplyFilter(turns("こんにちは"), [])
    texts = {text for pair in _topics().values() for text in pair}
    assert {text: fault for text in texts if (fault := plain_fault(text, []) or fitting.fault_of(text))} == {}


def test_no_follow_up_lifts_a_draft_above_its_reaction():
    chances = {"靴が切れたんですね。": 0.2, "靴が切れたんですね。替えはありますか？": 0.9, "困りますね。": 0.6}
    assert [draft.text for draft in ranked(judged(chances), {}, []) if not draft.fault] == ["困りますね。"]
