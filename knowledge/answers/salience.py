"""Which of a turn's mentions make a row the topic. Real talk is full of names in passing, and of chance pieces."""

import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise

from knowledge.answers.catalogue import Catalogue
from knowledge.answers.focus import Focus
from knowledge.answers.mentions import Mention, holding
from knowledge.answers.questions import Question
from knowledge.answers.spelling import plain
from knowledge.answers.utterance import Utterance

# In a table this large, a common word is in some name by chance.
_MANY_ROWS = 50
_NARRATION = 60
_POINTS_AT = re.compile("(そちら|こちら|そこ|ここ|(?<![ぁ-ん])[そこ])のお?$")
_OFFERS = re.compile("[^。!?]*(いかが|如何)")
_JOINS = "[とやか、。?]|より|なら|^$"
_LISTS = ("と", "や", "、", "か", "。", "または")


class _Weight(IntEnum):
    """How firmly a mention makes its row the topic."""

    PASSING = 0
    SAID = 1
    OFFERED = 2
    POINTED = 3
    ASKED = 4


def counted_mentions(
    focus: Focus, utterance: Utterance, questions: Sequence[Question], catalogue: Catalogue, *, is_user: bool
) -> dict[Mention, tuple[int, ...]]:
    """The mentions that count, each with the rows that fit it, which are none if there are too many to list."""
    weights = {
        m: _weight(m, utterance, questions, is_small=len(catalogue) < _MANY_ROWS)
        for m in utterance.mentions
        if m.role != "dismissed"
    }
    counted = {m: rows for m, weight in weights.items() if (rows := _rows(m, weight, focus, catalogue)) is not None}
    if not is_user:
        counted = _without_values({m: counted[m] for m in counted if _is_meant(m, utterance, catalogue)}, utterance)
    asked = {m: rows for m, rows in counted.items() if weights[m] >= _Weight.POINTED}
    # After a whole name, a piece of another counts only in a list or with a question of its own.
    for before, after in pairwise(list(asked)):
        between = utterance.text(before.last, after.first)
        if before.is_whole and not after.is_whole and after.role != "offered" and not re.search(_JOINS, between):
            asked.pop(after)
    is_list = all(weights[m] == _Weight.OFFERED for m in counted)
    return asked or {m: rows for m, rows in counted.items() if m.is_whole or is_list} or counted


def _weight(mention: Mention, utterance: Utterance, questions: Sequence[Question], *, is_small: bool) -> _Weight:
    if not mention.is_whole and _POINTS_AT.search(utterance.text(max(mention.first - 3, 0), mention.first)):
        return _Weight.POINTED
    for question in questions:
        is_compared = utterance.text(mention.last, mention.last + 2).startswith(("より", "とか", "と比べ"))
        # Whatever 神楽岳のリフト券 is, it is not that of the row before.
        is_owner = mention.first == question.first and utterance.text(mention.last, mention.last + 1) == "の"
        is_aside = mention.role == "aside" and not is_compared and not (is_owner and (mention.is_distinct or is_small))
        if question.first <= mention.first < question.last and not is_aside:
            evidence = [term.first for term in question.terms if term.columns and term.last > term.first]
            evidence += [n for n, kind in question.kinds.items() if kind != "what"]
            if mention.is_whole and (evidence or not question.strangers):
                return _Weight.ASKED
            # A piece of a name counts as the subject, and not as one more word in a question about そちら.
            if question.points:
                return _Weight.POINTED
            if evidence and mention.first > max(evidence) and mention.role != "subject":
                # Casual speech drops the particle, as in 卵がだめなんですが唐揚げ食べられますか.
                is_object = any(word.pos == "動詞" for word in utterance.words[mention.last : mention.last + 1])
                return _Weight.ASKED if is_object else _Weight.PASSING
            if mention.role != "plain" if evidence else not question.strangers:
                return _Weight.ASKED
    # The first in a list shares the role of the last.
    role = mention.role
    for before, after in pairwise(m for m in utterance.mentions if m.first >= mention.first):
        if utterance.text(before.last, after.first).strip("「」『』") not in _LISTS:
            break
        role = "offered" if after.role == "offered" else role
    if role == "offered" or (mention.is_whole and role != "aside" and _OFFERS.match(utterance.text(mention.last))):
        return _Weight.OFFERED
    opens_sentence = mention.first < 2 or utterance.words[mention.first - 1].text in "。!?「『"
    is_narrated = utterance.words[-1].end > _NARRATION and not opens_sentence
    return _Weight.PASSING if role == "aside" or is_narrated else _Weight.SAID


def _rows(mention: Mention, weight: _Weight, focus: Focus, catalogue: Catalogue) -> tuple[int, ...] | None:
    """The rows that a mention brings into focus: None if it does not count, and none if too many fit."""
    if mention.is_sort and not mention.is_whole:
        return None
    if mention.is_whole:
        # In passing, a sequel is called by the first film's name.
        is_short_for_focus = len(focus.rows) == 1 and focus.rows[0] in mention.longer
        if focus.rows and (weight == _Weight.PASSING or (is_short_for_focus and weight == _Weight.SAID)):
            return None
        return tuple(row for row in mention.things if row in focus.rows) or mention.things
    is_small = len(catalogue) < _MANY_ROWS
    is_telling = mention.is_distinct or is_small
    earlier = focus.seen if weight == _Weight.POINTED else focus.discussed
    for known in (focus.rows, earlier if weight >= _Weight.OFFERED and is_telling else ()):
        fitting = holding(known, mention.crowded, catalogue) if mention.crowded else mention.things
        if narrowed := tuple(row for row in known if row in fitting):
            return narrowed
    if weight == _Weight.POINTED and focus.rows and not (is_small and mention.is_distinct):
        return None
    if not is_telling:
        return mention.things if weight == _Weight.ASKED and not focus.rows else None
    if weight >= _Weight.OFFERED or (weight == _Weight.SAID and not focus.rows):
        return mention.things
    if is_small and mention.is_distinct and not focus.rows and mention.role != "aside":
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
