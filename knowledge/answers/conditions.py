"""The conditions that a phrase such as シャワーがあって5000円以下の puts on a row's cells."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from knowledge.answers.bounds import BOUND, bounded
from knowledge.answers.catalogue import NAMES, Catalogue, Condition
from knowledge.answers.columns import ColumnIndex
from knowledge.answers.questions import Question
from knowledge.answers.spelling import plain
from knowledge.answers.utterance import GRADES, PLAIN
from knowledge.concepts import is_content

_MOST_PHRASES = 8
_DENIES = re.compile(
    r"ない|なく|なかっ|なし|ナシ|無[いくし理]|ません|[わらせれ]ず|不(可|要|使用)|抜|フリー|(?i:ng)|以外|だめ|ダメ|駄目|苦手|嫌|"
    r"アレルギー|除|避け|控え|禁止"
)
# Any other verb may be a denial that is not listed, as やめる is.
_AFFIRMS = re.compile(
    r"[がはをもでにのとな、・]*((あ[るりっ]|い[るて]|でき|出来|する|し[てた]|つ[いきく]|られ|[るたて]|大丈夫|平気|可能?|必要|(?i:ok)|"
    r"[入使付含飼取泊乗借停飲食受買払行連出])[ぁ-ん、]*)?"
)
_AND, _OR = ("と", "も", "や", "、", "・", "とか"), ("か", "や", "とか", "または", "もしくは", "あるいは")
# Under such a heading, ○ means the opposite of what a question about its noun would.
_IS_NEGATIVE = re.compile("[不無禁非]|なし|フリー|レス")
_ADDS_NOTHING = re.compile(
    r"(さん|類|系|産|製|行き?|向き|入り|付き?|あり|有り?|なし|無し|抜き|フリー|対応|完備|可能?|不可|不要|不使用|アレルギー|(?i:ok|ng))$"
)


class _Phrase(NamedTuple):
    """A compound, a cue or a bound. `columns` are those that it names, and `after` the words up to the next phrase.

    Its `value` is what is left without that name, as 無料 is of 大盛り無料.
    """

    text: str
    value: str
    columns: list[int]
    after: str
    is_verb: bool


def conditions_in(question: Question, last: int, catalogue: Catalogue, index: ColumnIndex) -> list[Condition]:
    """Those of the words before `last`. None unless all are understood, or rows would be given that do not fit."""
    phrases, conditions, before = list(_phrases(question, last)), [], ""
    # In 卵と小麦なし, the denial is of both.
    for n in reversed(range(len(phrases) - 1)):
        is_bare = phrases[n].after in _AND and not phrases[n].value and not BOUND.match(phrases[n].text)
        if is_bare and _DENIES.search(phrases[n + 1].value + phrases[n + 1].after):
            phrases[n] = phrases[n]._replace(after="なし")
    if len(phrases) > _MOST_PHRASES or any(phrase.after in _OR for phrase in phrases):
        return []
    while phrases:
        phrase = phrases.pop(0)
        # In 最寄りが山吹町 and 徒歩7分以内, the first phrase says which column the second is about.
        is_owner = phrases and phrase.columns and phrase.after in ("", "が", "は", "で", "から")
        if is_owner and (owned := _bound_or_value(phrases[0], phrase.columns, catalogue, index)):
            conditions += owned
            del phrases[0]
        elif found := _truth(phrase, catalogue, index) or _bound_or_value(phrase, phrase.columns, catalogue, index):
            conditions += found
        # In 2020年以前に発売された, 発売 only names the column of the bound.
        elif not phrase.value and any(c.column in phrase.columns and c.unit for c in conditions):
            continue
        # The verb of 熱燗で飲める adds nothing to its noun.
        elif not (
            phrase.is_verb
            and conditions
            and (len(before) <= 2 or before.endswith("けど"))
            and not _DENIES.search(phrase.after)
        ):
            return []
        before = "" if is_owner else phrase.after
    return conditions


def _phrases(question: Question, last: int) -> Iterator[_Phrase]:
    spans = list(_spans(question, last))
    for (first, end), (following, _) in zip(spans, [*spans[1:], (last, last)], strict=False):
        text = question.utterance.text
        terms = [t for t in question.terms if first <= t.first < end and t.role != "value" and t.columns]
        term = None if BOUND.match(text(first, end)) else max(terms, key=lambda term: term.best, default=None)
        columns = [column for column, score in term.columns.items() if score == term.best] if term else []
        value = text(first, term.first) + text(term.last, end) if term else ""
        is_verb = question.utterance.words[first].pos == "動詞"
        yield _Phrase(text(first, end), value, columns, text(end, following), is_verb)


def _spans(question: Question, last: int) -> Iterator[tuple[int, int]]:
    utterance, words, first = question.utterance, question.utterance.words, question.first
    terms = {term.first: min(term.last, last) for term in question.terms if term.columns}
    while first < last:
        end = terms.get(first, first + 1)
        if bound := BOUND.match(utterance.text(first, last)):
            end = next(n for n in range(first, last + 1) if len(utterance.text(first, n)) >= bound.end())
        elif utterance.classes[first] & GRADES or words[first].text in ("中", "うち"):
            first += 1
            continue
        elif words[first].is_nominal or words[first].pos == "接頭辞":
            while end < last and (words[end].is_nominal or words[end].pos in ("形状詞", "記号")):
                if end not in terms and words[end].subpos == "数詞" and words[end - 1].subpos != "数詞":
                    break
                end += 1
        is_telling = [
            (is_content(words[n]) or words[n].subpos == "数詞") and not utterance.classes[n] & (PLAIN - {"day"})
            for n in range(first, end)
        ]
        # A verb after a column's name, as in 電源が使える, is part of what follows that name.
        is_sequel = words[first].pos == "動詞" and any(0 <= first - n <= 1 for n in terms.values())
        if bound or ((first in terms or any(is_telling)) and not is_sequel):
            yield first, end
        first = end


def _truth(phrase: _Phrase, catalogue: Catalogue, index: ColumnIndex) -> list[Condition]:
    if len(phrase.columns) != 1 or (column := phrase.columns[0]) not in index.yes_or_no:
        return []
    heading, name = catalogue.columns[column].heading, _ADDS_NOTHING.sub("", phrase.text)
    is_heading = plain(phrase.text) == plain(heading)
    if not is_heading and (_IS_NEGATIVE.search(heading + name) or not index.is_wording(name)):
        return []
    is_denied = _DENIES.search(("" if is_heading else phrase.text[len(name) :]) + phrase.after)
    return [Condition(column, "truth", not is_denied)] if is_denied or _AFFIRMS.fullmatch(phrase.after) else []


def _bound_or_value(phrase: _Phrase, columns: list[int], catalogue: Catalogue, index: ColumnIndex) -> list[Condition]:
    # A list may be incomplete, so no row is said to lack a value.
    if _DENIES.search(phrase.after) or phrase.is_verb:
        return []
    if bound := BOUND.match(phrase.text):
        return bounded(bound, columns, index)
    headings = [plain(catalogue.columns[column].heading) for column in columns]
    bare = phrase.text if _DENIES.search(phrase.text) else _ADDS_NOTHING.sub("", phrase.text)
    keys = [plain(phrase.text), plain(bare), plain(phrase.value)]
    # Each column costs a pass over the rows, and one of quantities holds no other word than 無料.
    is_word = not re.search(r"\d|無料|即日|当日", phrase.text)
    everywhere = [*(n for n, column in enumerate(catalogue.columns) if not (is_word and column.ends)), NAMES]
    # 無料 names the price, but in 無料の手続き it is also a value.
    for among in (columns, everywhere) if phrase.columns == columns else (columns,):
        for test in ("item", "piece"):
            for key in filter(None, dict.fromkeys(keys)):
                is_enough = test == "item" or len(key) > 1 or key >= "一"
                tried = (Condition(column, test, key) for column in among if is_enough and key not in headings)
                if found := next((condition for condition in tried if catalogue.find([condition])), None):
                    return [found]
    return []
