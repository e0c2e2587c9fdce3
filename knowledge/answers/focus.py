"""Which rows a conversation is about, turn by turn."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise

from knowledge.answers.catalogue import Catalogue
from knowledge.answers.mentions import Mention, holding
from knowledge.answers.questions import Question
from knowledge.answers.spelling import plain
from knowledge.answers.subjects import brings_in_other_thing
from knowledge.answers.utterance import Utterance

# In a table this large, a common word is in some name by chance.
_MANY_ROWS = 50
_REMEMBERED = 5
_NUMBERS = {key: n for n, keys in enumerate(("1一", "2二", "3三", "4四", "5五")) for key in keys}
_ORDINAL = re.compile(
    r"(?P<number>[1-5一二三四五])(番目|つ目|つめ|個目|件目|番(?=[の。でをは]|$))|^(?P<bare>[1-5])\W*$|"
    r"(?P<first>前者|(最初|はじめ|初め|前|上|先)の(ほう|方|やつ|もの|は|で|\W|$))|"
    r"(?P<last>後者|(最後|後|あと|下)の(ほう|方|やつ|もの|は|で|\W|$))|(?P<other>もう(一|1|ひと)(つ|方|個)|もう片方)"
)
_NARRATION = 60
ALL = re.compile(r"両方|どちらも|どっちも|それぞれ|全部の|すべての|各|[2二3三]つとも")


class _Weight(IntEnum):
    """How firmly a mention makes its row the topic."""

    PASSING = 0
    SAID = 1
    OFFERED = 2
    ASKED = 3


@dataclass(frozen=True)
class Focus:
    """`rows` are what a question would be about, `group` were last shown together, and `seen` has the latest last.

    `is_crowded` means that too many rows fit to list them, and `age` counts the turns since a row was mentioned.
    """

    rows: tuple[int, ...] = ()
    group: tuple[int, ...] = ()
    seen: tuple[int, ...] = ()
    is_crowded: bool = False
    age: int = 0

    @property
    def discussed(self) -> tuple[int, ...]:
        """The rows that 安いほう chooses among."""
        return self.group if self.group and set(self.rows) <= set(self.group) else self.seen[-2:]

    def on(self, rows: Sequence[int], *, is_crowded: bool = False) -> "Focus":
        rows = tuple(dict.fromkeys(rows))
        seen = (*(row for row in self.seen if row not in rows), *rows)[-_REMEMBERED:]
        return Focus(rows, rows if len(rows) > 1 else self.group, seen, is_crowded)


@dataclass(frozen=True)
class Step:
    """The focus after a turn. `named` has the rows that fit each mention that counted."""

    focus: Focus
    named: list[tuple[int, ...]]
    ignored: list[Mention]


def advance(
    focus: Focus, utterance: Utterance, questions: Sequence[Question], catalogue: Catalogue, *, is_user: bool
) -> Step:
    asked = [m for m in utterance.mentions if any(q.first <= m.first < q.last for q in questions)]
    fitting = {
        mention: _rows(mention, _weight(mention, utterance, questions), focus, catalogue)
        for mention in utterance.mentions
        if mention.role != "dismissed"
    }
    counted = {m: rows for m, rows in fitting.items() if rows is not None}
    if not is_user:
        counted = _without_values(
            {m: rows for m, rows in counted.items() if _is_meant(m, utterance, catalogue)}, utterance
        )
    if any(m in asked for m in counted):
        counted = {m: rows for m, rows in counted.items() if m in asked}
    if any(m.is_whole for m in counted) and not asked:
        counted = {m: rows for m, rows in counted.items() if m.is_whole}
    ignored = [m for m in fitting if m not in counted]
    if counted:
        rows = [row for rows in counted.values() for row in rows]
        return Step(focus.on(rows, is_crowded=not all(counted.values())), list(counted.values()), ignored)
    if is_user and (picked := _picked(utterance.text(), focus)):
        return Step(focus.on(picked), [(row,) for row in picked], ignored)
    dismissed = {row for m in utterance.mentions if m.role == "dismissed" for row in m.things}
    if left := [row for row in (focus.discussed if dismissed & set(focus.rows) else ()) if row not in dismissed]:
        return Step(focus.on(left), [], ignored)
    if dismissed & set(focus.rows) or (
        focus.rows and brings_in_other_thing(utterance, questions, ignored, is_user=is_user)
    ):
        return Step(replace(focus, rows=(), is_crowded=False), [], ignored)
    return Step(replace(focus, age=focus.age + 1), [], ignored)


def _weight(mention: Mention, utterance: Utterance, questions: Sequence[Question]) -> _Weight:
    for question in questions:
        if question.first <= mention.first < question.last and mention.role != "aside":
            evidence = [term.first for term in question.terms if term.columns and term.last > term.first]
            evidence += [n for n, kind in question.kinds.items() if kind != "what"]
            if mention.is_whole and (evidence or not question.strangers):
                return _Weight.ASKED
            # A piece of a name counts as the subject, and not as one more word in a question about そちら.
            if question.points or (evidence and mention.first > max(evidence) and mention.role != "subject"):
                return _Weight.PASSING
            if mention.role != "plain" if evidence else not (question.strangers or mention.is_sort):
                return _Weight.ASKED
    # The first in a list shares the role of the last.
    role = mention.role
    for before, after in pairwise(m for m in utterance.mentions if m.first >= mention.first):
        if utterance.text(before.last, after.first).strip("「」『』") not in ("と", "や", "、", "か", "。", "または"):
            break
        role = "offered" if after.role == "offered" else role
    if role == "offered":
        return _Weight.OFFERED
    opens_sentence = mention.first < 2 or utterance.words[mention.first - 1].text in "。!?「『"
    is_narrated = utterance.words[-1].end > _NARRATION and not opens_sentence
    return _Weight.PASSING if role == "aside" or is_narrated else _Weight.SAID


def _rows(mention: Mention, weight: _Weight, focus: Focus, catalogue: Catalogue) -> tuple[int, ...] | None:
    """The rows that a mention brings into focus: None if it does not count, and none if too many fit."""
    if mention.is_whole:
        # In passing, a sequel is called by the first film's name.
        is_short_for_focus = len(focus.rows) == 1 and focus.rows[0] in mention.longer
        if focus.rows and (weight == _Weight.PASSING or (is_short_for_focus and weight == _Weight.SAID)):
            return None
        return tuple(row for row in mention.things if row in focus.rows) or mention.things
    is_small = len(catalogue) < _MANY_ROWS
    is_telling = not mention.is_sort and (mention.is_distinct or is_small)
    for known in (focus.rows, focus.discussed if weight >= _Weight.OFFERED and is_telling else ()):
        fitting = holding(known, mention.crowded, catalogue) if mention.crowded else mention.things
        if narrowed := tuple(row for row in known if row in fitting):
            return None if mention.is_sort else narrowed
    if not is_telling:
        return mention.things if weight == _Weight.ASKED and not focus.rows else None
    if weight >= _Weight.OFFERED or (weight == _Weight.SAID and not focus.rows):
        return mention.things
    is_brief = weight == _Weight.SAID and mention.role == "subject" and is_small and mention.is_distinct
    return mention.things if is_brief else None


def _is_meant(mention: Mention, utterance: Utterance, catalogue: Catalogue) -> bool:
    """A bot says most of a name. A small piece of one, among many rows, is an address or a genre."""
    if mention.is_whole or len(catalogue) < _MANY_ROWS:
        return True
    said = len(plain(utterance.text(mention.first, mention.last)))
    return any(len(plain(thing.name)) <= 2.5 * said for thing in catalogue.things(mention.things))


def _without_values(counted: dict[Mention, tuple[int, ...]], utterance: Utterance) -> dict[Mention, tuple[int, ...]]:
    """In 掃除機の付属品は紙パックです, only the owner is what the bot speaks of."""
    starts = {term.first for term in utterance.terms if term.columns and term.role == "noun"}
    owners = {m: rows for m, rows in counted.items() if m.last + 1 in starts and utterance.words[m.last].text == "の"}
    return owners or counted


def _picked(text: str, focus: Focus) -> tuple[int, ...]:
    rows = focus.rows if len(focus.rows) > 1 else focus.discussed
    if len(rows) > 1 and ALL.search(text):
        return rows
    if len(rows) < 2 or not (found := _ORDINAL.search(text)):
        return ()
    if found["other"]:
        return tuple(row for row in rows if row not in focus.rows)
    number = 0 if found["first"] else len(rows) - 1 if found["last"] else _NUMBERS[found["number"] or found["bare"]]
    return rows[number : number + 1]
