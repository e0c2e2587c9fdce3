"""What sort of noun a phrase is, and where it begins."""

import re
from typing import Literal

from dialogue.completion.grammar.parse import Parse
from dialogue.morphology import Word

Sort = Literal["thing", "name", "attribute", "time", "amount", "person", "empty"]

# A noun that is always something's, so that 値段は？ asks for an owner where 掃除機は？ asks for a predicate.
_ATTRIBUTE = re.compile(
    "(?:値段|価格|料金|(?<![無有食飲味原燃染衣資])料|額|代金|[^時世年現交近古十0-9]代|費用?|運賃|家賃|相場|予算|税|割引|在庫|納期|期限|期間|時間帯?|時刻|時期|日時|日程|日付|日にち|日数|泊数|年齢"
    "|[休業館売開切限催着生始了達送泊用約望診発集収払込験]日|締め?切り?|場所|住所|所在地|位置|アクセス|最寄り?駅?|エリア|地域|地区|窓口|[絡け先泊行送付]先|番号|url|アドレス|ホームページ|サイト"
    "|名前|名称|[店品社設]名|タイトル|方法|手順|手続き?|[いりきめえけしみ仕]方|書類|条件|資格|対象|定員|人数|個数|枚数|台数|回数|数量|残高|容量|サイズ|寸法|重量|[きさ重高広長深厚速辛]さ"
    "|(?<!景)色|カラー|素材|材料|成分|産地|種類|タイプ|ジャンル|型番|メーカー|ブランド|性能|機能|仕様|スペック|特徴|違い|内容|詳細|情報|説明|概要|意味|理由|原因|目的|効果|副作用"
    "|評判|評価|口コミ|レビュー|感想|雰囲気|写真|画像|地図|状況|状態|空き|有無|可否|結果|保証|特典|金利|利率|上限|カロリー|(?<![興趣])味|メニュー|天気|天候|気温|[温湿濃速頻]度|率|[^大少多]量|間取り図?"
    "|監督|作者|著者|主演|キャスト|出演者|あらすじ|ストーリー|続き|続編|担当|[開作売]年|駐車場|wi-?fi|予約|注文|申し?込み?|解約|返品|交換|返金|キャンセル|変更|支払い?|配送|配達|修理|更新|再?発行|申請)$"
)
_EMPTY = frozenset(
    "事 物 方 所 為 訳 の 筈 積もり 奴 様 感じ 場合 際 時 他 外 以上 以外 件 点 辺 辺り 中 内 上 下 前 後 気 程度 "
    "通り 御陰 必要 可能 希望 要望 予定 利用 質問 相談 確認 案内 用意 手伝い 願い 勧め 薦め 不明 本当 普通 一緒 "
    "全部 全て 両方 最初 最後 別 次 大丈夫 了解 承知 失礼 結構 無理 是非 一番 因み 申し訳 不要 無し 有り 検討 対応 "
    "連絡 協力 自体 侭 話 問題 風 度 共 決まり 周り 無料 有料 手配 世話 興味 関心 一般 具体 気持ち イメージ "
    "用件".split()
)
_PEOPLE = frozenset("客 私 自分 皆 皆さん 人 本人 僕 俺 貴方".split())
_TIME = re.compile(
    r"(?:曜日?|平日|休日|祝日|週末|土日|事前|[午今昨来先毎翌本明当][前後日週月年朝晩夜回度]|\d(?:月|日|時|年)半?|[上中下]旬|頃)$"
)
_MOST_PHRASE_WORDS = 40
_JOINERS = ("・", "-", "&", "'", ".", "/", "+", "=", "ー", "×", "☆", "★")
_CLAUSE_BREAK = re.compile(
    r"(?:ので|のに|でしたら|ですと|だと|なら|として|について|に関して|すから|だから|ただいま|現在|今回|例えば|たとえば|代わりに|一緒に|よろしければ)$"
)


def is_noun(word: Word) -> bool:
    return word.is_nominal or word.text == "風" or (word.pos == "記号" and not word.is_symbol)


def ends_noun(said: Parse, index: int) -> bool:
    """Whether a compound noun or a quoted name ends with this word."""
    word = said.words[index]
    if pair := said.bracket_round(index):
        is_aside = said.text[pair[0]] == "(" and said.text[pair[0] : pair[1]] != "(株)"
        return word.end == pair[1] and not is_aside and not _joins_next(said, index)
    return is_noun(word) and not word.is_symbol and not _joins_next(said, index)


def _joins_next(said: Parse, index: int) -> bool:
    following = said.words[index + 1 : index + 3]
    if not following:
        return False
    if following[0].text in (*_JOINERS, ",") and len(following) == 2:
        return is_noun(following[1]) and compound_start(said, index + 2, far_enough=index) <= index
    if said.text.startswith("(株)", following[0].start):
        return True
    return (is_noun(following[0]) or following[0].pos == "形状詞") and compound_start(
        said, index + 1, far_enough=index
    ) <= index


def compound_start(said: Parse, last: int, *, far_enough: int = 0) -> int:
    """Unlike a compound of the dictionary's, a name may hold spaces, dots and brackets.

    The search ends at the word `far_enough`, since asking it of every word in a long run would take quadratic time.
    """
    words, first = said.words, last
    while True:
        if pair := said.bracket_round(first):
            first = said.word_from(pair[0])
            if said.text[pair[0]] != "(":
                return first
        if first <= far_enough:
            return first
        left, right = words[first - 1], words[first]
        gap = said.text[left.end : right.start]
        if gap and not (
            gap == said.shown[left.end : right.start] == " "
            and is_noun(left)
            and not _TIME.search(said.text, max(left.end - 4, 0), left.end)
        ):
            return first
        is_joiner = left.text in _JOINERS or (left.text == "," and right.text.isdecimal() and len(right.text) == 3)
        if is_joiner and first > 1 and is_noun(words[first - 2]) and words[first - 2].end == left.start:
            first -= 2
        elif _leans_on(left, right) or said.text.endswith("(株)", 0, left.end):
            first -= 1
        else:
            return first


def _leans_on(left: Word, right: Word) -> bool:
    if re.fullmatch("[ァ-ヶー]{4,}", left.text + right.text):
        return True
    if left.is_symbol or left.pos == "代名詞" or right.pos == "代名詞":
        return False
    if right.pos == "形状詞":
        return False
    if left.pos == "接頭辞" or (right.pos == "接尾辞" and left.pos not in ("助詞", "助動詞")):
        return True
    if left.pos == "形状詞":
        return left.subpos != "助動詞語幹" and left.lemma not in ("如何", "結構", "大変", "色々", "沢山")
    if left.pos == "動詞":
        return left.inflection == "連用形" and left.subpos == "一般" and right.pos == "名詞"
    # 明日 and 一番 stand before a noun without belonging to it.
    is_free = (
        left.usage == "副詞可能"
        and left.pos == "名詞"
        and len(left.text) > 1
        and right.subpos != "数詞"
        and right.text not in "日中頃"
    )
    return is_noun(left) and not is_free and not (right.pos == "接頭辞" and right.lemma == "御")


def phrase_start(said: Parse, last: int, *, clauses: bool = False) -> int:
    """The first word of the noun phrase that ends at `last`, with the `clauses` that describe it or without."""
    words, lead = said.words, said.sentence_of(last).lead
    first = compound_start(said, last)
    while first > max(lead, last - _MOST_PHRASE_WORDS) and not said.bracket_round(first):
        left = words[first - 1]
        if left.text == "の" and first - 1 > lead:
            owner = first - 2
            while owner > lead and words[owner].pos == "助詞":
                owner -= 1
            if words[owner].pos == "代名詞" or not (
                is_noun(words[owner]) or said.bracket_round(owner) or words[owner].pos == "形状詞"
            ):
                break
            first = compound_start(said, owner)
        elif left.inflection in ("連体形", "終止形") or left.text == "ある":
            start = clause_start(said, first - 1)
            is_adjective = left.pos == "形容詞" or (left.text == "な" and words[first - 2].pos == "形状詞")
            own = first - 1 - (left.text == "な")
            if clauses:
                return start
            if not is_adjective or (own > start and words[own - 1].pos == "助詞" and words[own - 1].text != "で"):
                break
            first = own
        elif (
            left.pos == "連体詞"
            and left.lemma in ("大きな", "小さな", "同じ")
            and (first - 1 == lead or words[first - 2].text != "と")
        ):
            first -= 1
        elif clauses and (
            (left.pos == "連体詞" and left.lemma == "同じ")
            or (left.text in ("や", "と", "か") and is_noun(words[first - 2]))
        ):
            return clause_start(said, first - 1)
        else:
            break
    return first


def clause_start(said: Parse, index: int) -> int:
    """Back to the nearest comma, topic or conjunction."""
    words, lead = said.words, said.sentence_of(index).lead
    while index > lead:
        left = words[index - 1]
        if not said.bracket_round(index - 1) and (
            left.subpos == "読点"
            or left.text in (":", ",")
            or left.pos in ("接続詞", "感動詞")
            or (left.text == "は" and left.pos == "助詞")
            or (left.subpos == "接続助詞" and left.text not in ("て", "で", "ながら"))
            or _CLAUSE_BREAK.search(said.text, max(left.end - 6, 0), left.end)
        ):
            break
        index -= 1
    return index


def sort_of(said: Parse, last: int) -> Sort:
    first = compound_start(said, last)
    words, text = said.words[first : last + 1], said.between(first, last + 1)
    head = words[-1]
    if text[0] in "『「【":
        return "name"
    if head.pos == "代名詞" or words[0].text in ("何", "いく") or re.fullmatch("[ぁ-んーw笑]{1,2}|.*不明点", text):
        return "empty"
    has_name = any(word.subpos == "固有名詞" for word in words)
    if _TIME.search(text) and not has_name:
        return "time"
    if _ATTRIBUTE.search(text) and not has_name and not re.search(r"\d時間$", text):
        return "attribute"
    own = [
        word for word in words if word.pos != "接頭辞" and word.text not in ("様", "さま", "さん", "たち", "達")
    ] or words
    if (
        any(word.subpos == "数詞" for word in own)
        and (own[0].subpos == "数詞" or own[-1].usage.startswith("助数詞"))
        and not has_name
        and len(re.findall("[ァ-ヶa-z]", text)) < 5
    ):
        return "amount"
    if len(own) == 1 and own[0].lemma in _PEOPLE:
        return "person"
    if len(own) == 1 and (own[0].lemma in _EMPTY or own[0].pos == "接尾辞"):
        return "empty"
    if len(own) == 1 and head.usage == "副詞可能":
        return "time"
    return "name" if has_name or re.search("[a-z]{2}", text) else "thing"
