import pytest

from dialogue.phrases import whole_brackets


@pytest.mark.parametrize(
    ("text", "found", "expected"),
    [
        ("『星の旅』のDVDです", "星の旅』のDVD", "『星の旅』のDVD"),
        ("『夜と海』を読んだ", "海", "夜と海"),
        ("青葉亭（駅前店）です", "青葉亭（駅前店", "青葉亭（駅前店）"),
        ("「傘を忘れた」と言った", "傘", "傘"),
        ("『夜と海』と傘", "傘", "傘"),
    ],
)
def test_a_phrase_never_cuts_a_title_or_a_pair_of_brackets(text, found, expected):
    start = text.index(found)
    assert text[slice(*whole_brackets(text, start, start + len(found)))] == expected
