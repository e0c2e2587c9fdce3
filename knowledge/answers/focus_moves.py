"""How each turn moves the focus."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from dialogue.completion.grammar.pointers import ONE, POINTER, SAID, places_of
from knowledge.answers.catalogue import Catalogue, Condition, Test
from knowledge.answers.focus import Focus
from knowledge.answers.lexicon import lexicon
from knowledge.answers.mentions import TITLES, Mention
from knowledge.answers.other_things import brings_in_other_thing
from knowledge.answers.questions import Question
from knowledge.answers.salience import counted_mentions
from knowledge.answers.spelling import plain
from knowledge.answers.utterance import Utterance

# 前の日 and 上の子 pick no row.
_STANDS_ALONE = re.compile(rf"{SAID}|の?({ONE}|[はでの]|\W*$)")
ALL = re.compile(r"両方|どちらも|どっちも|それぞれ|全部の|すべての|各|[2二3三]つとも")
_DESCRIBES = re.compile(r"[いな]?(の|ほう|方|やつ|です[^か]|で?\W*$)")
_OWNS = re.compile("(さん|様|さま)?(の|って|は)")
_SHORT_CELL = 30


@dataclass(frozen=True)
class Step:
    """The focus after a turn. `named` has the rows that fit each mention, or a value if `is_by_value`."""

    focus: Focus
    named: list[tuple[int, ...]]
    ignored: list[Mention]
    is_by_value: bool = False


def advance(
    focus: Focus, utterance: Utterance, questions: Sequence[Question], catalogue: Catalogue, *, is_user: bool
) -> Step:
    counted = counted_mentions(focus, utterance, questions, catalogue, is_user=is_user)
    ignored = [m for m in utterance.mentions if m not in counted and m.role != "dismissed"]
    if counted:
        named = [(is_user and _described(rows, utterance, catalogue)) or rows for rows in counted.values()]
        return Step(focus.on([row for rows in named for row in rows], is_crowded=not all(named)), named, ignored)
    among = focus.rows if len(focus.rows) > 1 else focus.discussed
    if is_user and (picked := _picked(utterance.text(), among, focus) or _described(focus.rows, utterance, catalogue)):
        return Step(focus.on(picked), [(row,) for row in picked], ignored)
    if questions and not utterance.is_graded and (owners := _owners(questions[-1], focus, catalogue)):
        return Step(focus.on(owners), [owners], ignored, is_by_value=True)
    dismissed = {row for m in utterance.mentions if m.role == "dismissed" for row in m.things}
    if not dismissed.isdisjoint(focus.rows):
        left = tuple(row for row in among if row not in dismissed)
        return Step(focus.on(left), [left] if left and is_user else [], ignored)
    if focus.rows and brings_in_other_thing(utterance, questions, ignored, is_user=is_user, is_fresh=not focus.age):
        return Step(replace(focus, rows=(), is_crowded=False), [], ignored)
    return Step(replace(focus, age=focus.age + 1), [], ignored)


def _described(rows: Sequence[int], utterance: Utterance, catalogue: Catalogue) -> tuple[int, ...]:
    """Those of several rows that hold a value which the turn describes one by, as in 営業部の佐藤さん or 赤いほう."""
    if len(rows) < 2:
        return ()
    words = utterance.words
    held = {t.id: [plain(cell) for cell in t.cells.values() if len(cell) < _SHORT_CELL] for t in catalogue.things(rows)}
    for title in (words[m.last].text for m in utterance.mentions if m.last < len(words)):
        if title in TITLES and (titled := tuple(row for row, cells in held.items() if title in cells)):
            return titled
    for last, word in enumerate(words, start=1):
        if word.pos not in ("名詞", "接尾辞", "形容詞") or not _DESCRIBES.match(utterance.text(last, last + 3)):
            continue
        first = last - 1
        while first and words[first - 1].is_nominal:
            first -= 1
        key = plain(utterance.text(first, last).removesuffix("い"))
        if key and utterance.named.isdisjoint(range(first, last)) and not utterance.classes[first] - {"day"}:
            fitting = tuple(row for row, cells in held.items() if any(key in cell for cell in cells))
            if 0 < len(fitting) < len(rows) and not key.isdigit():
                return fitting
    return ()


def _owners(question: Question, focus: Focus, catalogue: Catalogue) -> tuple[int, ...]:
    """The rows that a question calls by a value of theirs, as 東和電機の納期は？ does an order by its customer."""
    utterance, end = question.utterance, question.first
    while end < question.last and utterance.words[end].is_nominal and utterance.words[end].text not in TITLES:
        end += 1
    is_asked = any(term.first > end and term.columns and term.role != "value" for term in question.terms)
    is_asked = is_asked or any(n > end and kind != "what" for n, kind in question.kinds.items())
    is_attribute = any(term.first < end and term.role == "noun" for term in question.terms)
    if not is_asked or is_attribute:
        return ()
    key = plain(utterance.text(question.first, end))
    if len(key) < 2 or utterance.classes[end - 1] or not _OWNS.match(utterance.text(end, question.last)):
        return ()
    # The index has every short value with no digit, which spares reading a whole column in vain.
    may_be_item = re.search(r"\d", key) or any(0 in entry.columns for entry in catalogue.entries([key]).values())
    holders = tuple(lexicon().classes["holder"])
    for number, column in enumerate(catalogue.columns):
        # The column after the names usually says what each row is.
        test: Test = "piece" if plain(column.heading).endswith(holders) else "item"
        if (test == "piece" or (number == 0 and may_be_item)) and (
            rows := catalogue.find([Condition(number, test, key)])
        ):
            return tuple(row for row in rows if row in focus.rows) or tuple(rows)
    return ()


def _picked(text: str, rows: tuple[int, ...], focus: Focus) -> tuple[int, ...]:
    if len(rows) > 1 and ALL.search(text):
        return rows
    for found in POINTER.finditer(text) if len(rows) > 1 else ():
        if found["other"]:
            return tuple(row for row in rows if row not in focus.rows)
        is_vague = found["first"] or found["last"]
        if not found["all"] and (not is_vague or _STANDS_ALONE.match(text, found.end())):
            return tuple(rows[place] for place in places_of(found, len(rows)))
    return ()
