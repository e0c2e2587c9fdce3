"""Whether a question is about a row at all, and not about something that the tables do not have."""

import re
from collections.abc import Collection, Sequence

from knowledge.answers.catalogue import Thing
from knowledge.answers.columns import CUE, SURE, VALUE, ColumnIndex
from knowledge.answers.mentions import Mention
from knowledge.answers.questions import Question
from knowledge.answers.spelling import plain
from knowledge.answers.terms import Term
from knowledge.answers.utterance import PLAIN, Utterance
from knowledge.concepts import is_content

_POINTERS = frozenset("其の 此の 彼の".split())
_POINTS = re.compile(r"(そこ|ここ|そちら|こちら|そっち|さっき|先ほど|先程)の$")
_OWN = re.compile("(私|わたし|僕|俺|自分|うち)の$")
_TOPIC = re.compile(r"は|って|について|だけ")
_BOT_OFFERS = re.compile(
    r"(という\w{1,6}?)?((は|など|では?)、?(いかが|如何|どうで)|をご?(紹介|おすすめ|お勧め)|がお(すす|勧)め|がござい)"
)
_AND_THAT = re.compile(r"(は|って)(どう(ですか|でしょう|かな)?|ある|あります\w*)?\W*$")
_EXPERIENCE = re.compile(r"[ただ]こと[がは]?(あ|な)|かったです|を(され|し)てい?(た|まし)")
_USER_WANTS = re.compile(r"について|[がも](欲し|ほし|気にな)|を(買いた|探し|さがし)|に行(きた|ってみ|こう)")


def columns_about_row(
    question: Question, columns: Sequence[int], things: Collection[Thing], index: ColumnIndex, *, is_named: bool
) -> list[int]:
    """Those of `columns` that are asked of the row. The weaker their wording, the fewer other words may be there."""
    strangers = _strangers(question, things)
    is_named = is_named or question.points
    # 信書を送れますか is answered by ○ or ×, whereas 住所を変えられますか is not by an address.
    nouns = [n for n in strangers if question.utterance.words[n].is_nominal]
    return [
        column
        for column in columns
        if _is_asked(
            question, column, nouns if is_named and column in index.yes_or_no else strangers, is_named=is_named
        )
    ]


def may_return_to_row(question: Question) -> bool:
    """Whether a question is plain enough to be about a row that has not come up for a while."""
    utterance = question.utterance
    if question.points or question.has("sort"):
        return not _EXPERIENCE.search(question.text)
    if _EXPERIENCE.search(question.text) or question.is_general:
        return False
    best = max((score for term in question.terms for score in term.columns.values()), default=0)
    kinds = set(question.kinds.values())
    if best > CUE:
        return not question.strangers or (bool(kinds) and len(question.strangers) == 1)
    # A weak wording is more likely to be about whatever else the turn has just spoken of.
    is_alone = not any(utterance.is_unexplained(n) and word.is_nominal for n, word in enumerate(utterance.words))
    is_noun = any(term.best > SURE and utterance.words[term.last - 1].is_nominal for term in question.terms)
    return is_alone and (is_noun or not question.strangers) and (best > SURE or bool(kinds - {"what"}))


def _is_asked(question: Question, column: int, strangers: Sequence[int], *, is_named: bool) -> bool:
    utterance, words = question.utterance, question.utterance.words
    terms = [term for term in question.terms if term.columns.get(column, 0) > (VALUE if is_named else SURE)]
    nouns = [term for term in terms if term.role == "noun" and term.columns[column] > SURE]
    if question.has("personal") and not (nouns and is_named):
        return any("personal" in utterance.classes[n] for term in terms for n in range(term.first, term.last))
    if nouns and all(_is_part_of_other(question, term, strangers) for term in nouns):
        return False
    nominals = [n for n in strangers if words[n].is_nominal]
    values = [term for term in question.terms if term.role == "value" and column in term.columns]
    # 郵送でも出せますか asks whether the row has that value.
    if (
        not terms
        and not question.kinds
        and any(
            question.after(t.last).startswith("で") or words[min(t.last, question.last - 1)].pos == "動詞"
            for t in values
        )
    ):
        return not nominals
    if not terms:
        idle = [
            t for t in question.terms if not t.columns and t.role == "cue" and not utterance.classes[t.last - 1] & PLAIN
        ]
        # 借りるのはいくら asks for the price, but もらえるのはいくら for another sum.
        if is_named and "money" in question.kinds.values():
            idle = [
                t
                for t in idle
                if "money" in t.fits
                or words[t.last - 1].is_nominal
                or question.after(t.last).startswith(("だと", "なら"))
            ]
        return not idle and not (nominals if "money" in question.kinds.values() else strangers)
    topics = [n for n in nominals if _TOPIC.match(question.after(n + 1))]
    if nouns:
        return is_named or not any(n < nouns[0].first for n in topics)
    objects = [n for n in nominals if question.after(n + 1).startswith(("が", "を")) or _owns(question, n)]
    return not topics and (is_named or not objects)


def _is_part_of_other(question: Question, term: Term, strangers: Sequence[int]) -> bool:
    """リモコンの値段, 監督の前作, 価格変更 and 住所を変えたい are about something else than the cell."""
    utterance = question.utterance
    before = next((n for n in reversed(strangers) if n < term.first), None)
    after = next((n for n in strangers if n >= term.last), None)
    is_owned = before is not None and utterance.words[before].is_nominal and _owns(question, before) == term.first
    links = ("", "の", "を", "の他の") if after is not None and utterance.words[after].is_nominal else ("を",)
    # 泊まる場所 is a place to stay, and not the row's address.
    is_described = utterance.text(term.first, term.last) == "場所" and term.first > question.first
    is_owned = is_owned or (is_described and utterance.words[term.first - 1].inflection == "連体形")
    # Nor is 待ち時間 its 時間.
    idle = [t for t in question.terms if t.last == term.first and not t.columns and t.role == "cue"]
    stems = [utterance.words[t.last - 1] for t in idle if not utterance.classes[t.first] & PLAIN]
    is_owned = is_owned or any(word.is_nominal or word.inflection == "連用形" for word in stems)
    is_owned = is_owned or bool(re.match("の(他|ほか|別)の", utterance.text(term.last, question.last)))
    is_owned = is_owned or bool(_OWN.search(utterance.text(question.first, term.first)))
    return is_owned or (after is not None and utterance.text(term.last, after) in links)


def brings_in_other_thing(
    utterance: Utterance,
    questions: Collection[Question],
    ignored: Collection[Mention],
    *,
    is_user: bool,
    is_fresh: bool,
) -> bool:
    """Whether the turn moves on to a thing that no table has, so that a later いくら？ is not about a row."""
    for question in questions:
        if _asks_of_sibling(question, is_fresh=is_fresh):
            return True
        is_specific = "money" in question.kinds.values() or any(t.columns and t.role == "noun" for t in question.terms)
        first = min([*question.kinds, *(term.first for term in question.terms if term.columns)], default=0)
        things = [t.last - 1 for t in question.terms if not (t.columns or t.fits or utterance.classes[t.last - 1])]
        things = things if "money" in question.kinds.values() else []
        for n in (*_strangers(question, ()), *things) if is_specific and not question.points else ():
            is_subject = _TOPIC.match(question.after(n + 1)) or _owns(question, n)
            if n < first and is_subject and utterance.words[n].is_nominal:
                return True
    moves_on, words = _USER_WANTS if is_user else _BOT_OFFERS, utterance.words
    pieces = {n for mention in ignored if not mention.is_sort for n in range(mention.first, mention.last)}
    # エアコン is an attribute of a flat, but a shop's bot offers it as a thing.
    lacked = set() if is_user else {t.last - 1 for t in utterance.terms if not t.columns and not t.fits}
    lacked = {n for n in lacked if not utterance.classes[n]}
    is_unknown, nouns = False, {term.last for term in utterance.terms if term.role == "noun" and term.columns}
    for n, word in enumerate(words):
        if word.pos not in ("助詞", "助動詞", "動詞") and word.text != "。":
            is_unknown |= n in pieces or (word.is_nominal and (utterance.is_unexplained(n) or n in lacked))
        elif is_unknown and n not in nouns and moves_on.match(after := utterance.text(n, n + 12)):
            # 京都に行きたい is small talk, but 築地市場に行きたい picks a place.
            if not after.startswith("に行") or (n > 1 and words[n - 2].is_nominal and words[n - 2].usage != "副詞可能"):
                return True
        else:
            is_unknown = False
    return False


def _asks_of_sibling(question: Question, *, is_fresh: bool) -> bool:
    """Just after a rice cooker's price, 冷蔵庫は？ is about another thing, since 冷蔵庫 is no known attribute."""
    utterance, bounds = question.utterance, range(question.first, question.last)
    if any(term.role == "noun" or (term.columns and term.last > term.first) for term in question.terms):
        return False
    nouns = [word for n in bounds if is_content(word := utterance.words[n]) and not utterance.classes[n]]
    if not nouns or not _AND_THAT.search(question.text) or any(m.first in bounds for m in utterance.mentions):
        return False
    return all(word.is_nominal for word in nouns) and (is_fresh or nouns[-1].subpos == "固有名詞")


def _strangers(question: Question, things: Collection[Thing]) -> list[int]:
    """Without those that point back, as in そのラーメン屋, or that the row itself holds."""
    words = question.utterance.words
    held = [plain(text) for thing in things for text in (thing.name, *thing.cells.values()) if len(text) < 30]
    kept = []
    for n in question.strangers:
        start = n
        while start and (words[start - 1].is_nominal or words[start - 1].pos == "接頭辞"):
            start -= 1
        points = start and (words[start - 1].lemma in _POINTERS or _POINTS.search(question.utterance.text(0, start)))
        is_held = len(key := plain(words[n].text)) > 1 and any(key in text for text in held)
        if not (words[n].is_nominal and (points or is_held)):
            kept.append(n)
    return kept


def _owns(question: Question, number: int) -> int | None:
    """Where the attribute starts that a word owns, as ピアノ does in ピアノの月謝 and ピアノ教室いくら."""
    last, words = number + 1, question.utterance.words
    starts = {term.first for term in question.terms if term.role == "noun"} | set(question.kinds)
    while last < question.last and last not in starts and (words[last].is_nominal or words[last].text in "のおご"):
        last += 1
    return last if last in starts and words[number].usage != "副詞可能" else None
