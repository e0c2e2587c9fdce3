"""Whether a question is about a row at all, and not about something that the tables do not have."""

import re
from collections.abc import Collection

from knowledge.answers.catalogue import Thing
from knowledge.answers.questions import Question
from knowledge.answers.spelling import plain
from knowledge.answers.utterance import PLAIN, Utterance

_POINTERS = frozenset("其の 此の 彼の".split())
_POINTS = re.compile(r"(そこ|ここ|そちら|こちら|そっち|さっき|先ほど|先程)の$")
_TOPIC = re.compile(r"は|って|について")
_BOT_OFFERS = re.compile(r"(は|など)(いかが|どうで)|をご?(紹介|おすすめ|お勧め)")
_USER_WANTS = re.compile(r"について|[がも](欲し|ほし|気にな)|を(買いた|探し|さがし)")
_SURE = 0.65


def is_about_row(question: Question, columns: Collection[int], things: Collection[Thing], *, is_named: bool) -> bool:
    """The weaker the wording that chose `columns`, the fewer other words the question may hold."""
    words = question.utterance.words
    terms = [term for term in question.terms if any(term.columns.get(column, 0) > _SURE for column in columns)]
    nouns = [term for term in terms if term.role == "noun"]
    strangers = _strangers(question, things)
    if question.has("personal") and not (nouns and is_named):
        return any(question.utterance.classes[n] & {"personal"} for t in terms for n in range(t.first, t.last))
    for term in nouns:
        # 監督の前作, 価格変更 and 住所を変えたい are about something else than the cell.
        following = next((n for n in strangers if n >= term.last), None)
        if following is not None and question.utterance.text(term.last, following) in ("", "の", "を", "の他の"):
            return False
    topics = [n for n in strangers if words[n].is_nominal and _TOPIC.match(question.after(n + 1))]
    if not terms:
        is_price = "money" in question.kinds.values()
        idle = [term for term in question.terms if not term.columns and term.role == "cue"]
        idle = [t for t in idle if not question.utterance.classes[t.last - 1] & PLAIN]
        return not idle and all(is_price and not words[n].is_nominal for n in strangers)
    if is_named:
        return bool(nouns) or not topics
    owners = [n for n in strangers if words[n].is_nominal and _owns(question, n)]
    objects = [n for n in strangers if words[n].is_nominal and question.after(n + 1).startswith(("が", "を"))]
    return not (topics or owners or (objects and not nouns))


def brings_in_other_thing(utterance: Utterance, questions: Collection[Question], *, is_user: bool) -> bool:
    """Whether the turn moves on to a thing that no table has, so that a later いくら？ is not about a row."""
    for question in questions if is_user else ():
        is_specific = "money" in question.kinds.values() or any(t.columns and t.role == "noun" for t in question.terms)
        for n in _strangers(question, ()):
            is_subject = _TOPIC.match(question.after(n + 1)) or _owns(question, n)
            if is_specific and is_subject and utterance.words[n].is_nominal:
                return True
    moves_on = _USER_WANTS if is_user else _BOT_OFFERS
    return any(
        word.is_nominal and moves_on.match(utterance.text(n + 1, n + 6).lstrip("」』")) and utterance.is_unexplained(n)
        for n, word in enumerate(utterance.words)
    )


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


def _owns(question: Question, number: int) -> bool:
    """As ピアノ does in ピアノの月謝 and ピアノ教室いくら."""
    last = number + 1
    words = question.utterance.words
    starts = {term.first for term in question.terms if term.role == "noun"} | set(question.kinds)
    while last < question.last and last not in starts and (words[last].is_nominal or words[last].text in "の、おご"):
        last += 1
    return last in starts and words[number].usage != "副詞可能"
