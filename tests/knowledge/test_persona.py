import pytest

from dialogue.errors import InputError
from knowledge.persona import Persona

MIDORI = Persona("みどり", "園芸店のご案内をしています")


@pytest.mark.parametrize(
    ("questions", "expected"),
    [
        (
            "名前は？ お名前は何ですか あなたの名前を教えてください 君、なんて名前？ なんて呼べばいい？ "
            "はじめまして。お名前は？ 名前なんていうの 私は花子です。あなたのお名前は？ 名前ある？",
            "みどりといいます。",
        ),
        (
            "あなたは誰 あなたは誰ですか？ お前だれだよ どちら様ですか 自己紹介して 君は何者？ あなたって何？ "
            "あなたのことを教えて みどりさんって誰？ ところで、どんなボットなの？",
            "私はAIアシスタントのみどりです。園芸店のご案内をしています。",
        ),
        (
            "何ができるの？ あなたは何ができますか どんなことができる？ できることを教えて",
            "園芸店のご案内をしています。",
        ),
        (
            "ＡＩなの？ あなたは人間ですか もしかしてロボット？ 人間？それともAI？ 中の人はいますか",
            "私は人間ではなく、AIアシスタントのみどりです。",
        ),
        ("あなたは何歳？ おいくつですか 君の年齢は？", "私はAIなので、年齢はないんです。"),
    ],
)
def test_a_question_about_the_bot_is_answered_from_its_name_and_description(questions, expected):
    answers = {question: MIDORI.answer(question) for question in questions.split()}
    assert answers == dict.fromkeys(answers, expected)


@pytest.mark.parametrize(
    "text",
    "犬の名前は何がいい？ 名前はポチ あの人は誰？ 監督は誰ですか 誰？ 何？ 何歳？ 誰が作ったの？ 犬を飼います。名前は何？ "
    "AIって便利ですね ロボットです このアプリで何ができるの？ 明日は自己紹介をします あなたは何が好き？ 名前".split(),
)
def test_a_question_about_something_else_is_left_alone(text):
    assert MIDORI.answer(text) is None


def test_with_nothing_else_talked_of_a_bare_question_is_about_the_bot():
    assert "みどり" in MIDORI.answer("誰？", is_first=True)


def test_with_no_name_it_says_that_it_is_an_ai():
    assert Persona().answer("あなたは誰").startswith("私はAIアシスタントです。")
    assert "AIアシスタント" in Persona().answer("名前は？")


@pytest.mark.parametrize("options", [{"name": " "}, {"name": 7}, {"name": "あ" * 41}, {"description": "あ" * 301}])
def test_a_bad_name_or_description_is_refused(options):
    with pytest.raises(InputError, match=f"bot_{next(iter(options))}"):
        Persona(**options)
