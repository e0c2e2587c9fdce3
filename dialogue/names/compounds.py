"""Whether the words after a name still speak of that thing. The last noun of a Japanese compound says what it is."""

from collections.abc import Collection, Sequence

import regex

from dialogue.morphology import Word

# Model-written. The thing itself, its amount, its properties, what is done with it, and the area round a place.
_ABOUT_THE_THING = frozenset(
    """
    本体 自体 自身 単体 単品 一式 本人 現物 実物 製品 商品 品 新品 中古 類 等 達 系 全般 全体 各種 関連 関係 共 毎 以外
    一覧 複数 タイプ モデル シリーズ 中 同士 さん 様 氏 君 ちゃん 殿
    価格 値段 料金 金額 費用 代 代金 料 費 送料 手数料 定価 相場 予算 在庫 納期 期間 期限 日 日時 時間 時期 予定
    サイズ 寸法 色 カラー 型番 品番 番号 種類 容量 重量 性能 機能 仕様 詳細 情報 方法 状況 状態 調子 具合 音 異音 電源
    画面 不良 不具合 不調 トラブル エラー 水漏れ 売り場 売場 コーナー 人気 お勧め オススメ ランキング 口コミ 評判
    必要 不要 必須 可 可能 不可 無料 有料 付 付き 込 込み 有 有り 無 無し 抜き 入り 多め 少なめ 大盛 大盛り
    取り付け 取付 取り付 取り外し 取り寄せ 取り置き 引き取り 受け取り 買い替え 買い換え 買い取り 買取 下取り 選び 探し
    問い合わせ 申し込み 申込 見積 見積もり 見積り 手続き 売り切れ 品切れ
    キャンセル レンタル チェック クリーニング メンテナンス リサイクル オーダー プレゼント セール
    都 道 府 県 市 区 町 村 内 市内 県内 府内 都内 区内 周辺 付近 近辺 近郊 近く 方面 地方 地域 地区 エリア 界隈
    行 行き 発 着 間 経由 在住 出身 産 製
    """.split()
)
# The dictionary takes these for actions, but after a noun they name a thing, as in テレビ電話.
_THINGS = frozenset("電話 放送 中継 会議 収納 照明 装置 設備 広告 雑誌 料理 配線 配管 工場".split())
_KANA = regex.compile(r"\p{Hiragana}+")
_LOANWORD = regex.compile(r"[\p{Katakana}ー\p{Latin}]+")
_LONGEST_COMPOUND = 8


def names_another_thing(words: Sequence[Word], after: int, *, own: Collection[str], names: Collection[int]) -> bool:
    """Whether the words from index `after` make the name before them part of another, as 台 does in テレビ台.

    `own` are further words that do not. `names` are the offsets at which a known name of the same kind starts.
    """
    for index in range(after, min(after + _LONGEST_COMPOUND, len(words))):
        word = words[index]
        if word.start != words[index - 1].end or not word.is_nominal or word.is_symbol or word.start in names:
            return False
        # A count, a time, or a word whose particle was dropped, as in テレビどれ, starts the next phrase.
        if word.subpos == "数詞" or word.pos == "代名詞" or word.text in own:
            return False
        if _KANA.fullmatch(word.text) and not _KANA.fullmatch(words[index - 1].text):
            return False
        if not (is_about_the_thing(word.text) or _is_circumstance(word) or _is_action(words, index)):
            return True
    return False


def is_about_the_thing(text: str) -> bool:
    return text in _ABOUT_THE_THING


def _is_circumstance(word: Word) -> bool:
    return word.pos == "名詞" and (word.usage == "副詞可能" or "形状詞可能" in word.usage)


def _is_action(words: Sequence[Word], index: int) -> bool:
    """エアコン修理 is about the air conditioner. A loanword such as カバー is a thing, unless a verb follows."""
    word = words[index]
    if index + 1 < len(words) and words[index + 1].lemma in ("為る", "出来る", "致す"):
        return True
    return word.usage.startswith("サ変") and word.text not in _THINGS and not _LOANWORD.fullmatch(word.text)
