import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue.errors import InputError
from dialogue.morphology import split_words
from dialogue.names.segmenter import Segmenter, misread
from dialogue.names.user_dictionary import read_words
from tests.helpers import write

TEXTS = st.lists(st.sampled_from("月曜 赤い ほっともっと 東京 タワー 都 で の ﾃﾚﾋﾞ ㈱ 🍣 12 a \u3000".split(" "))).map(
    "".join
)
NAMES = ["ほっともっと", "東京タワー", "京都", "テレビ"]


def split(segmenter, text):
    return [text[piece.start : piece.end] for piece in segmenter.split(text)]


def test_a_cut_is_learnt_for_words_of_the_same_shape():
    segmenter = Segmenter(cuts=Segmenter().cuts_for("月曜に", 0, 1))
    assert split(segmenter, "火曜と曜日と火山") == ["火", "曜", "と", "曜日", "と", "火山"]


def test_a_name_is_one_token_unless_it_is_inside_a_word():
    assert split(Segmenter(NAMES), "東京都のホットモットと東京ﾀﾜｰ") == [
        "東京",
        "都",
        "の",
        "ホットモット",
        "と",
        "東京ﾀﾜｰ",
    ]


@given(TEXTS, st.data())
def test_any_entity_gets_its_edges_and_no_letter_is_lost(text, data):
    start, end = sorted(data.draw(st.integers(0, len(text))) for _ in range(2))
    pieces = Segmenter(NAMES, Segmenter(NAMES).cuts_for(text, start, end)).split(text)
    assert not any(piece.start < edge < piece.end for piece in pieces for edge in (start, end))
    assert "".join(text[piece.start : piece.end] for piece in pieces).replace("\u3000", "") == text.replace(
        "\u3000", ""
    )


@given(TEXTS)
def test_with_no_names_the_tokens_are_the_dictionarys(text):
    assert [piece[:2] for piece in Segmenter().split(text)] == [(word.start, word.end) for word in split_words(text)]


def test_only_names_that_the_dictionary_misreads_are_kept_whole():
    assert misread(["ほっともっと", "電気ケトル", "道の駅", "いきなりステーキ"]) == ["ほっともっと", "いきなりステーキ"]
    assert misread(["電源が入らない", "音がうるさい", "水が漏れる", "冷えない", "異音"]) == []


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffすき家\r\n\r\n松屋 \r\n",
        '# 店\nすき家,,,100,名詞,固有名詞\n"松屋",,,100,名詞',
        'すき家\tスキヤ\n"松屋;100\n',
    ],
)
def test_a_user_dictionary_is_a_list_or_a_mecab_csv(tmp_path, text):
    assert read_words(write(tmp_path / "words.csv", text)) == ["すき家", "松屋"]


@pytest.mark.parametrize(
    ("name", "text", "encoding"), [("a.dic", "x", "ascii"), ("a.txt", "\n", "ascii"), ("a.csv", "松屋", "cp932")]
)
def test_a_dictionary_that_cannot_be_read_is_named(tmp_path, name, text, encoding):
    with pytest.raises(InputError, match=name):
        read_words(write(tmp_path / name, text, encoding))
