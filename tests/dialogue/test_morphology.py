from concurrent.futures import ThreadPoolExecutor

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from dialogue import morphology
from dialogue.morphology import fold, reading_of, split_words
from tests.helpers import AWKWARD_TEXTS


def assert_covers(text):
    done = 0
    for word in split_words(text):
        assert done <= word.start < word.end <= len(text)
        assert not regex.search(r"[\p{L}\p{N}\p{So}]", text[done : word.start])
        done = word.end
    assert not regex.search(r"[\p{L}\p{N}\p{So}]", text[done:])


@pytest.mark.parametrize("text", AWKWARD_TEXTS, ids=ascii)
def test_words_cover_awkward_text_in_order(text):
    assert_covers(text)


@given(st.text() | st.text("あ漢ｶﾞ㈱ \n\u3099\u200d🍣aＡ1"))
def test_words_cover_any_text_in_order(text):
    assert_covers(text)


@given(
    st.text(
        st.characters(max_codepoint=0xFFFF) | st.sampled_from("あはです犬テレビー、。！？～〜「」Ａ１a"), min_size=1
    )
)
def test_ordinary_text_is_read_as_any_other_would_be(text):
    for run in morphology._ORDINARY.findall(text):
        assert list(morphology._read_ordinary(run, 3)) == list(morphology._read_run(run, 3))


def test_a_caller_may_change_the_words_that_it_gets():
    split_words("犬です").clear()
    assert len(split_words("犬です")) == 2


def test_half_width_kana_is_read_as_full_width_and_keeps_its_offsets():
    words = split_words("ﾃﾚﾋﾞを ２台")
    assert [(word.text, word.start, word.end) for word in words] == [
        ("テレビ", 0, 4),
        ("を", 4, 5),
        ("2", 6, 7),
        ("台", 7, 8),
    ]


def test_an_emoji_sequence_is_never_split():
    assert [(word.start, word.end) for word in split_words("👨‍👩‍👧と")] == [(0, 5), (5, 6)]


def test_a_very_long_run_is_read_whole():
    assert split_words("猫が好き。" * 20_000)[-1].end == 100_000


def test_threads_do_not_disturb_each_other():
    texts = [f"{number}匹の猫と{'犬' * (number % 7)}が走った" for number in range(400)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(split_words, texts)) == list(map(split_words, texts))


def test_folding_ignores_width_case_and_spaces():
    assert fold("Ｗｉ_Ｆｉ ﾙｰﾀｰ") == fold("wifiルーター")


def test_marks_piled_on_one_letter_are_bounded():
    piled = "か" + "\u0301\u0323" * 30_000
    assert len(fold(piled)) == len(fold(piled[:31]))
    assert_covers(piled + "と猫")


def test_a_reading_is_in_katakana_and_keeps_unknown_words():
    assert reading_of("電気ｹﾄﾙ Zxq") == "デンキケトルZxq"
