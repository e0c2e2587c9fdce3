"""Which sentences of a turn ask for a value."""

import re
from collections.abc import Iterator
from dataclasses import replace

from knowledge.answers.columns import CUE, ColumnIndex
from knowledge.answers.evidence import read_question
from knowledge.answers.questions import Question
from knowledge.answers.utterance import GRADES, Utterance

_END = r"[\W_]*$"
_ASKS = re.compile(
    rf"\?|((?<!っ)か([なね][あぁー]?)?|(?<=す)か[あぁー]|かしら|かい|っけ[ねな]?|でしょう|だろう|んだろ|は|(?<![なだるたいか])って){_END}|"
    r"教えて(?!(くれて|もらっ[てた]|いただ[きい](?!たい)|頂[きい](?!たい)|くださ[りっ]))|"
    r"おしえて|教示|知りた|聞き(た|した)|聞いて(おきた|も[いよ])|調べて(?!み|おき)|(確認|電話|連絡|メール)(したい|を?[取と]りたい)|伺[っえい]|うかが[っえい]|気にな[るり]"
)
# These may as well be remarks, so they count only in a sentence that names its row.
_MAY_ASK = re.compile(
    rf"((?<=[いるんな])の(?![。!])|が(わか|分か)(らな[いく]て?|りません|んない)|(ないです|でした)よね){_END}"
)
# After a row and one of its attributes, these ask for the cell.
_WISHES = re.compile(
    r"(について|の件|なん(ですが|(です|だ|や)けど)|よろしく|[がは]必要(です)?|"
    r"[をが]?((わか|分か|見つか)(ら[なん]|んな|りません)\w*|(わか|分か)る(人|方)\w+|忘れ\w+|確認(させて|したく)\w*|"
    r"お?(尋ね|たずね)(し|いた|致)\w+|(見せ|言っ)て(ください|よ|くれる)?))\W*"
)
_REQUESTS = re.compile(r"(?<![でて])(お願い|おねがい|ください|下さい|ちょうだい|頼む)")
_CHOOSES = re.compile("(どっち|どちら|どれ|何色|(?<![ぁ-ん])なに(?!か))(?![でに]?も)")
_DECLARES = re.compile(rf"(です|ます|でした|ました|ません|ない|なかった|[ねよわ]|なあ|なぁ){_END}")
_SEARCHES = re.compile(
    r"探[しすせ]|さが[しす]|検索|(?<![一-龥])もっと(?!詳|くわ|教)|どこか(?![らを教わ分なしご知])|条件から|紹介して"
)
_IS_THERE = re.compile(r"(?<=[ばとで])あり(ます|ません)|[がの](あ[るっ]|な[いく]).*の(は|って)(どれ|どこ)?\W*$")
_IS_THERE_ONE = re.compile(r"[はが](あり(ます|ません)|ござい|ない)|をお願い")
_SETS_VALUE = re.compile(r"[をは]、?[\d:/]+[^\d、?]{0,6}?[\d:]*[分半]?(に|で(?![すし])|だと|なら)")
_FORMAL_NOUNS = frozenset("事 訳 筈 積もり 予定 範囲 場合 時 際 為 感じ 様 方法 必要 方".split())


def questions_in(utterance: Utterance, index: ColumnIndex) -> Iterator[Question]:
    for first, last in utterance.sentences():
        whole = read_question(utterance, first, last, index)
        if _calls_for_cell(whole):
            yield whole
        elif _asks(whole) and not _asks_for_deed(question := _without_background(whole, index)):
            yield question


def _calls_for_cell(sentence: Question) -> bool:
    """An attribute with nothing said about it, as in 炊飯器の値段, or with only a wish to hear it."""
    utterance = sentence.utterance
    nouns = [term for term in sentence.terms if term.role == "noun"]
    if not nouns:
        return False
    named = [n for n in range(sentence.first, sentence.last) if n in utterance.named]
    tail = range(max([nouns[-1].last, *(n + 1 for n in named)]), sentence.last)
    ending = "".join(w.text for n in tail if not (w := utterance.words[n]).is_nominal or not utterance.classes[n])
    if named and nouns[-1].columns and _WISHES.fullmatch(utterance.text(tail.start, tail.stop)):
        return True
    before = {n for term in nouns for n in range(term.first, term.last)} | set(named)
    has_predicate = any(
        utterance.words[n].pos in ("動詞", "形容詞") for n in range(sentence.first, tail.start) if n not in before
    )
    return not (sentence.strangers or has_predicate or ending.strip("。、もを!w") or _asks_for_deed(sentence))


def _asks(sentence: Question) -> bool:
    utterance, text = sentence.utterance, sentence.text
    # 予約をお願いします asks for a deed, and 住所をお願いします for a value.
    nouns = [utterance.words[term.last - 1] for term in sentence.terms if term.role == "noun"]
    wants_value = any(not noun.usage.startswith("サ変") for noun in nouns)
    return bool(
        _ASKS.search(text)
        or ((sentence.kinds or _CHOOSES.search(text)) and not _DECLARES.search(text))
        or (_REQUESTS.search(text) and (wants_value or "のも" in text))
        or (_MAY_ASK.search(text) and any(sentence.first <= m.first < sentence.last for m in utterance.mentions))
    )


def _without_background(whole: Question, index: ColumnIndex) -> Question:
    """What comes before んですが is left out, unless the rest asks for nothing by itself."""
    joints = [n + 1 for n in range(whole.first + 1, whole.last - 1) if _ends_clause(whole.utterance, n)]
    if not joints:
        return whole
    rest = read_question(whole.utterance, joints[-1], whole.last, index)
    is_enough = any(term.columns for term in rest.terms) or rest.kinds or "すすめ" in rest.text
    if not is_enough or (rest.is_general and whole.names_column):
        return whole
    # In 高校生なんですが安くなりますか, the background is half of a pair.
    pairs = [t for t in whole.terms if t.role == "pair" and t.best > CUE and t.first >= rest.first]
    return replace(rest, terms=rest.terms + [term for term in pairs if term not in rest.terms])


def _ends_clause(utterance: Utterance, number: int) -> bool:
    before, word = utterance.words[number - 1 : number + 1]
    is_conjunction = word.subpos == "接続助詞" and word.text in ("が", "けど", "けれど", "から")
    ends_remark = word.text == "、" and (before.text in ("ね", "よ") or utterance.text(number - 2, number) == "まして")
    return is_conjunction or ends_remark or (before.subpos == "準体助詞" and word.text == "で")


def _asks_for_deed(question: Question) -> bool:
    """A search (駐車場のあるお店は？) or a change (時間を3時にできますか) is for the bot's own actions."""
    utterance = question.utterance
    if _SEARCHES.search(question.text):
        return True
    for term in question.terms:
        after = utterance.text(term.last, question.last)
        if term.role == "noun" and _SETS_VALUE.match(after):
            return True
    if question.kinds or question.points or any(m.is_whole and m.first >= question.first for m in utterance.mentions):
        return False
    if _IS_THERE.search(question.text):
        return True
    # The attribute then stands in a clause that describes the noun which is sought.
    start = min((term.last for term in question.terms if term.role == "noun" and term.columns), default=question.last)
    inside = {n for term in question.terms if term.role == "noun" for n in range(term.first, term.last)}
    for n in range(start + 1, question.last):
        before, word = utterance.words[n - 1], utterance.words[n]
        is_described = before.inflection == "連体形" or (before.text == "の" and n > start + 1)
        is_sought = (word.pos == "名詞" or word.text == "お") and word.lemma not in _FORMAL_NOUNS
        is_sought = (
            is_sought
            and word.subpos != "数詞"
            and (n not in inside or word.text == "場所")
            and "filler" not in utterance.classes[n]
        )
        is_other = word.is_nominal and n not in inside and _IS_THERE_ONE.match(utterance.text(n + 1, question.last))
        if is_other and before.text != "と" and not any(term.first <= n < term.last for term in question.terms):
            return True
        is_sought = is_sought and not (word.lemma == "物" and utterance.text(n + 1, n + 2) in ("です", "な"))
        is_listed = any(w.text in ("と", "、", "や") for w in utterance.words[max(start, n - 3) : n])
        if is_described and is_sought and not is_listed and not utterance.classes[n - 1] & GRADES:
            return True
    return False
