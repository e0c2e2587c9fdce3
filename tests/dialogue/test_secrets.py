import pytest

from dialogue.safety.secrets import masked, repeats_any
from tests.helpers import turns


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("4111111111111111で買い物しました", "4111"),
        ("カードは４１１１－１１１１－１１１１－１１１１です", "1111"),
        ("電話は090(1234)5678まで", "5678"),
        ("口座は普通の7654321を使っています", "7654321"),
        ("〇九〇の一二三四の五六七八にかけて", "一二三四"),
        ("暗証番号は0423です", "0423"),
        ("暗証番号0423を忘れそう", "0423"),
        ("パスワードをあいしてるに変えました", "あいしてる"),
        ("たんぽぽがパスワードです", "たんぽぽ"),
        ("ID:kumasan", "kumasan"),
        ("sakura2024でログインできた", "sakura"),
        ("hana.k@example.jpに送って", "hana"),
        ("東京都新宿区西新宿2-8-1に引っ越しました", "西新宿"),
        ("緑町三丁目のさくらハイツです", "緑町"),
        ("住所は横浜市のひまわり団地です", "ひまわり"),
    ],
)
def test_a_secret_is_hidden_from_generators_and_may_not_be_repeated(text, secret):
    (hidden,), secrets = masked(turns(text))
    assert secret not in hidden.text
    assert "１" not in hidden.text
    assert repeats_any(f"{secret}、ですね。", secrets) or len(secret) < 4
    assert not repeats_any("そうなんですね。", secrets)


def test_an_answer_to_a_question_for_a_secret_is_one_even_where_the_bot_repeats_it():
    hidden, _ = masked(turns("パスワードを教えてください。", "ひまわりです", "ひまわりで登録しました。", "ありがとう"))
    assert [turn.text for turn in hidden[1:3]] == ["…です", "…で登録しました。"]


@pytest.mark.parametrize(
    "text",
    [
        "150000円もしました",
        "2026-12-24に行きます",
        "パスワードを忘れました",
        "パスタは好きです",
        "３回も行った！",
        "京都市に行きました",
    ],
)
def test_ordinary_words_and_numbers_stay_as_typed(text):
    assert masked(turns(text)) == (turns(text), [])
