"""From a conversation to the cells that answer its last turn."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from dialogue.turns import Turn
from knowledge.answers.answer import MOST_LISTED, Answer, Cell, asking_what, asking_which, lacking, stating
from knowledge.answers.catalogue import FACTS, Catalogue, Thing, ThingStore
from knowledge.answers.choosing import choose_columns
from knowledge.answers.columns import ColumnIndex
from knowledge.answers.comparing import SUPERLATIVE, Comparison, comparison_in, winners
from knowledge.answers.focus import ALL, Focus, Step, advance
from knowledge.answers.polar import yes_or_no
from knowledge.answers.quantities import is_empty
from knowledge.answers.questions import Question, questions_in
from knowledge.answers.subjects import columns_about_row
from knowledge.answers.utterance import Utterance, read_utterance

HISTORY_TURNS = 100
_FRESH_TURNS = 3
_MOST_COLUMNS = 6
_AND_THIS = re.compile(
    r"((さん)?(の?(ほう|方|やつ|場合)|の)?(は|って|も|だと|なら|だったら)(どう.*|いかが.*|教えて.*)?|のも.*|です?か?)?\W*$"
)
_REQUESTS_DEED = re.compile(
    r"(?<!知り)(?<!聞き)たい|お願い|(?<!教え)て(もらえ|いただけ|くれ)|あり(ます|ません)か|ある\W*$"
)
_ASKS_WHICH = re.compile(r"どちら|どれ|どっち|どの|名前を")


@dataclass(frozen=True)
class _Said:
    is_user: bool
    utterance: Utterance
    questions: list[Question]
    step: Step


class TableAnswerer:
    """Rows and columns are found in `catalogue`, and the cells are read from `store`, which may be a server."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self._index = ColumnIndex(catalogue.columns)
        # Earlier turns come again with each new one, so only the new one is read.
        self._read = lru_cache(maxsize=1 << 11)(self._read_text)
        self._advance = lru_cache(maxsize=1 << 13)(self._advance_by)

    def answer(self, turns: Sequence[Turn], store: ThingStore | None = None) -> Answer | None:
        """None if the last turn asks nothing of the tables. `turns` are as typed."""
        if not turns or turns[-1].speaker != "user":
            return None
        focus, said = Focus(), []
        for text, is_user in _texts(turns[-HISTORY_TURNS:]):
            step = self._advance(focus, text, is_user)
            said.append(_Said(is_user, *self._read(text, is_user), step))
            focus = step.focus
        questions = self._questions(said)
        if not questions:
            return None
        # The cells that settle a comparison are the catalogue's own, and only those stated come from the store.
        return self._respond(questions, said[-1], store or self.catalogue)

    def can_answer(self, turns: Sequence[Turn]) -> bool:
        """Whether the tables have the row and the column. It asks no server."""
        answer = self.answer(turns)
        return answer is not None and answer.kind != "unknown"

    def _read_text(self, text: str, is_user: bool) -> tuple[Utterance, list[Question]]:
        utterance = read_utterance(text, self.catalogue, self._index)
        return utterance, list(questions_in(utterance, self._index)) if is_user else []

    def _advance_by(self, focus: Focus, text: str, is_user: bool) -> Step:
        return advance(focus, *self._read(text, is_user), self.catalogue, is_user=is_user)

    def _questions(self, said: Sequence[_Said]) -> list[Question]:
        """The last turn's own, or those that it takes up again with another row."""
        last = said[-1]
        earlier = max((n for n, turn in enumerate(said[:-1]) if turn.is_user), default=None)
        if earlier is None or not last.step.named:
            return last.questions
        utterance = last.utterance
        says_more = any(term.columns and term.role != "value" and term.last > term.first for term in utterance.terms)
        if says_more or set(utterance.kinds.values()) - {"what"}:
            return last.questions
        was_asked = not said[-2].is_user and _ASKS_WHICH.search(said[-2].utterance.text())
        ending = utterance.text(utterance.mentions[-1].last) if utterance.mentions else ""
        is_corrected = any(mention.role == "dismissed" for mention in utterance.mentions)
        goes_on = (last.questions or is_corrected) and _AND_THIS.match(ending)
        if not (was_asked or goes_on) or sum(map(utterance.is_unexplained, range(len(utterance.words)))) > bool(
            was_asked
        ):
            return last.questions
        # A word of thanks may stand between the two questions.
        if not said[earlier].questions and not said[earlier].step.named and not was_asked:
            earlier = max((n for n in range(earlier) if said[n].is_user), default=earlier)
        return self._questions(said[: earlier + 1]) or last.questions

    def _respond(self, questions: Sequence[Question], last: _Said, store: ThingStore) -> Answer | None:
        focus, named = last.step.focus, last.step.named
        things = self.catalogue.things(focus.rows[: MOST_LISTED + 1])
        allowed = sorted({column for thing in things for column in thing.cells}) or range(len(self.catalogue.columns))
        columns: list[int] = []
        lacks, opening, doubted = False, "", False
        for question in questions:
            question = _with_strangers(question, last)
            if compared := comparison_in(question, allowed, self._index):
                if (ranked := self._rank(compared, focus, is_named=bool(named))) is None:
                    continue
                things, opening = ranked
                question = compared.rest
                if not opening or not choose_columns(question, allowed, self._index).columns:
                    columns += [compared.column] if compared.column is not None else []
                    continue
                opening = ""
                named = [(thing.id,) for thing in things]
            choice = choose_columns(question, allowed, self._index)
            if kept := columns_about_row(question, choice.columns, things, is_named=bool(named)):
                columns += kept
                lacks |= choice.lacks or kept != choice.columns
            else:
                is_fresh = focus.age <= _FRESH_TURNS and choice.lacks and not question.strangers
                doubted |= (bool(named) or is_fresh) and not (
                    question.has("personal") or _REQUESTS_DEED.search(question.text)
                )
        columns = list(dict.fromkeys(columns))[:_MOST_COLUMNS]
        if not columns:
            is_row = len(things) == 1 and any(self.catalogue.columns[c].table != FACTS for c in things[0].cells)
            return lacking(things[0].name) if doubted and is_row else None
        if not things and len(self.catalogue) == 1:
            things = self.catalogue.things([0])
        if focus.is_crowded and not things:
            return asking_which([])
        if not things:
            is_named = any(t.role == "noun" and t.columns for question in questions for t in question.terms)
            return asking_what() if is_named and self.catalogue.columns[columns[0]].table != FACTS else None
        is_each = (named and all(len(rows) == 1 for rows in named)) or ALL.search(last.utterance.text())
        if len(things) > MOST_LISTED or (len(things) > 1 and not (is_each or opening or compared)):
            return asking_which([thing.name for thing in things])
        cells = [self._cell(thing, column) for thing in store.things([t.id for t in things]) for column in columns]
        # Two tables may have the same heading, of which each row fills one.
        cells = [c for c in dict.fromkeys(cells) if c.value or not any(o[1:3] == c[1:3] and o.value for o in cells)]
        if len(cells) == 1 and not opening and questions is last.questions and not is_empty(cells[0].value):
            opening = yes_or_no(questions[-1], columns[0], cells[0].value)
        return stating(cells, opening=opening, lacks=lacks)

    def _rank(self, compared: Comparison, focus: Focus, *, is_named: bool) -> tuple[list[Thing], str] | None:
        """The winners and a sentence that names them, or all the rows and none if they cannot be ranked."""
        if compared.column is None or (compared.rest.strangers and not is_named):
            return None
        rows = focus.rows if len(focus.rows) > 1 else focus.discussed
        is_overall = SUPERLATIVE.search(compared.rest.text) and len(focus.rows) < 2 and "中で" not in compared.rest.text
        if is_overall:
            ends = self.catalogue.columns[compared.column].ends
            rows = tuple(ends[compared.wants_greatest]) if ends and not is_named else ()
        if len(rows) < (1 if is_overall else 2):
            return None
        things = self.catalogue.things(rows)
        best = winners(things, compared.column, wants_greatest=compared.wants_greatest)
        if not best or (len(best) == len(things) and not is_overall):
            return things, ""
        names = "と".join(thing.name for thing in best[:MOST_LISTED]) + ("など" if len(best) > MOST_LISTED else "")
        return best[:MOST_LISTED], f"{'いちばん' if is_overall else ''}{compared.adjective}のは{names}です。"

    def _cell(self, thing: Thing, number: int) -> Cell:
        column = self.catalogue.columns[number]
        return Cell(column.table, thing.name, column.heading, thing.cells.get(number, ""))


def _texts(turns: Sequence[Turn]) -> list[tuple[str, bool]]:
    """The bot's messages in a row count as one. Of a payload, only the values that it stands for are read."""
    texts = []
    for speaker, run in groupby(turns, key=lambda turn: turn.speaker):
        shown = ["\n".join(turn.options) if turn.is_command else turn.shown for turn in run]
        texts += [(text, True) for text in shown] if speaker == "user" else [("\n".join(shown), False)]
    return texts


def _with_strangers(question: Question, last: _Said) -> Question:
    """A piece of a name that did not count as a mention is a word like any other."""
    if question.utterance is not last.utterance:
        return question
    pieces = [n for m in last.step.ignored if not m.is_sort for n in range(m.first, m.last)]
    pieces = [n for n in pieces if not last.utterance.classes[n]]
    return replace(
        question, strangers=sorted([*question.strangers, *(n for n in pieces if question.first <= n < question.last)])
    )
