import pytest
from rasa.shared.nlu.training_data.message import Message

from rasa_components.tokenizer import MAX_TOKENS, JapaneseTokenizer
from tests.helpers import AWKWARD_TEXTS


def tokens(text):
    return JapaneseTokenizer(JapaneseTokenizer.get_default_config()).tokenize(Message({"text": text}), "text")


@pytest.mark.parametrize("text", [*AWKWARD_TEXTS, " "], ids=ascii)
def test_a_token_is_exactly_the_text_at_its_offsets(text):
    assert all(token.text == text[token.start : token.end] for token in tokens(text))
    assert all(token.text for token in tokens(text)) == bool(text)


def test_an_empty_message_has_one_token_as_rasas_classifiers_need():
    assert [token.text for token in tokens("")] == [""]


def test_lemmas_ignore_width_case_and_inflection():
    assert [token.lemma for token in tokens("ＰＣとﾃﾚﾋﾞを買った")] == ["pc", "と", "テレビ", "を", "買う", "た"]


def test_a_huge_message_gives_a_bounded_number_of_tokens():
    assert len(tokens("猫が好き。" * 200_000)) == MAX_TOKENS
