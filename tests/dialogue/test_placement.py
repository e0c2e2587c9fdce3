import pytest

from dialogue.completion.likelihood_placement import LikelihoodPlacer
from dialogue.completion.placement import place_by_grammar
from dialogue.morphology import split_words
from tests.helpers import needs_downloads


def placed(placer, text, predicate, role, phrase="X"):
    words = split_words(text)
    place = placer(words, [word.text for word in words].index(predicate), role, phrase)
    return text[: place.offset] + place.before + phrase + place.after + text[place.offset :]


@pytest.mark.parametrize(
    ("text", "predicate", "role", "expected"),
    [
        ("交換してほしいです", "交換", "ACC", "Xを交換してほしいです"),
        ("じゃあ、2個お願いします", "願い", "ACC", "じゃあ、Xを2個お願いします"),
        ("予約をお願いします", "予約", "ACC", "Xの予約をお願いします"),
        ("いつ届きますか", "届き", "NOM", "Xがいつ届きますか"),
        ("すごくおいしかった", "おいしかっ", "NOM", "Xがすごくおいしかった"),
        ("駐車場はありますか", "あり", "DAT", "Xに駐車場はありますか"),
        ("電話番号を教えて", "番号", "GEN", "Xの電話番号を教えて"),
        ("何時までですか", "時", "NOM", "Xが何時までですか"),
        ("二つで", "つ", "ACC", "Xを二つで"),
        ("それをください", "それ", "COREF", "それ（X）をください"),
        ("タクシーを予約したい", "予約", "ACC", "タクシー（X）を予約したい"),
        ("昨日買った店で直りますか", "直り", "NOM", "昨日買った店でXが直りますか"),
    ],
)
def test_a_phrase_goes_where_a_speaker_would_put_it(text, predicate, role, expected):
    assert placed(place_by_grammar, text, predicate, role) == expected


def test_a_masked_language_model_chooses_among_the_clause_s_positions():
    needs_downloads()
    placer = LikelihoodPlacer.load("google-bert/bert-base-multilingual-cased")
    assert placer.pseudo_likelihood("彼は本を読んだ。") > placer.pseudo_likelihood("読んだを彼本は。")
    assert placed(placer, "雨が降った。東京に着いた。", "着い", "NOM", "列車") in (
        "雨が降った。列車が東京に着いた。",
        "雨が降った。東京に列車が着いた。",
    )
