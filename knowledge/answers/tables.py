"""From a conversation to the cells that answer its last turn."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from dialogue.turns import Turn
from knowledge.answers.answer import Answer, Cell
from knowledge.answers.asking_sentences import questions_in
from knowledge.answers.catalogue import Catalogue, ThingStore
from knowledge.answers.columns import ColumnIndex
from knowledge.answers.evidence import read_question
from knowledge.answers.focus import Focus
from knowledge.answers.focus_moves import ALL, Step, advance
from knowledge.answers.quantities import is_empty
from knowledge.answers.questions import Question
from knowledge.answers.responding import Request, respond
from knowledge.answers.searching import may_search, search
from knowledge.answers.utterance import Utterance, read_utterance, shortened

HISTORY_TURNS = 100
_MOST_ROWS = 3
_AND_THIS = re.compile(
    r"((さん)?(の?(ほう|方|やつ|場合)|の)?(は|って|も|だと|なら|だったら)(どう.*|いかが.*|教えて.*)?|のも.*|です?か?)?\W*$"
)
_EACH = re.compile(f"{ALL.pattern}|どっち|どちらが|違い")
_ASKS_WHICH = re.compile(r"どちら|どれ|どっち|どの|名前を")


@dataclass(frozen=True)
class _Said:
    is_user: bool
    utterance: Utterance
    questions: list[Question]
    step: Step


class TableAnswerer:
    """Rows and columns are found in `catalogue`. The cells are read from `store`, which may be a server."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self._index = index = ColumnIndex(catalogue.columns)

        # Earlier turns come again with each new one, so only the new one is read. These closures do not hold `self`,
        # so a replaced model is freed at once.
        @lru_cache(maxsize=1 << 10)
        def read(text: str, is_user: bool) -> tuple[Utterance, list[Question]]:
            utterance = read_utterance(text, catalogue, index)
            return utterance, list(questions_in(utterance, index)) if is_user else []

        @lru_cache(maxsize=1 << 12)
        def follow(focus: Focus, text: str, is_user: bool) -> _Said:
            utterance, questions = read(text, is_user)
            return _Said(
                is_user, utterance, questions, advance(focus, utterance, questions, catalogue, is_user=is_user)
            )

        self._follow = follow

    def answer(self, turns: Sequence[Turn], store: ThingStore | None = None) -> Answer | None:
        """None if the last turn asks nothing of the tables. `turns` are as typed."""
        if not turns or turns[-1].speaker != "user" or turns[-1].is_command:
            return None
        texts = _texts(turns)
        if _needs_history(said := self._followed(texts[-2:])):
            said = self._followed(texts)
        last, before = said[-1], said[-2].step.focus if len(said) > 1 else Focus()
        store = store or self.catalogue
        questions = self._questions(said)
        # Just after a question, 学生のは？ asks it again of the row with that name.
        is_named = last.step.is_by_value or (last.utterance.mentions and questions is not last.questions)
        if not is_named and (found := search(last.utterance, before, self.catalogue, self._index, store)):
            return found
        if not questions:
            return None
        named = last.step.named
        request = Request(
            [_with_pieces(question, last) for question in questions],
            last.step.focus,
            is_named=bool(named),
            wants_each=bool(named and all(len(rows) == 1 for rows in named))
            or bool(_EACH.search(last.utterance.text())),
            is_repeated=questions is not last.questions,
        )
        return respond(request, self.catalogue, self._index, store)

    def cells_in_focus(self, turns: Sequence[Turn], store: ThingStore | None = None) -> list[Cell]:
        """What the tables hold on the rows under discussion."""
        said = self._followed(_texts(turns))
        rows = said[-1].step.focus.rows[:_MOST_ROWS] if said else ()
        things = (store or self.catalogue).things(rows) if rows else []
        cells = (self.catalogue.cell(thing, column) for thing in things for column in thing.cells)
        return [cell for cell in cells if not is_empty(cell.value)]

    def _followed(self, texts: Sequence[tuple[str, bool]]) -> list[_Said]:
        """Up to the user's last turn, since a rule may have spoken after it."""
        said: list[_Said] = []
        for text, is_user in texts:
            said.append(self._follow(said[-1].step.focus if said else Focus(), text, is_user))
        return said if not said or said[-1].is_user else said[:-1]

    def _questions(self, said: Sequence[_Said]) -> list[Question]:
        """The last turn's own, or those that it takes up again with another row."""
        last, utterance = said[-1], said[-1].utterance
        earlier = max((n for n, turn in enumerate(said[:-1]) if turn.is_user), default=None)
        if earlier is None or set(utterance.kinds.values()) - {"what"}:
            return last.questions
        was_asked = _was_asked_which(said)
        if was_asked and not last.questions and utterance.is_graded:
            return [
                read_question(utterance, 0, len(utterance.words), self._index),
                *self._questions(said[: earlier + 1]),
            ]
        terms = [term for question in last.questions for term in question.terms] if last.questions else utterance.terms
        says_more = any(term.columns and term.role != "value" for term in terms)
        if not last.step.named or (says_more and (last.questions or not was_asked)):
            return last.questions
        ending = utterance.text(utterance.mentions[-1].last) if utterance.mentions else ""
        is_corrected = any(mention.role == "dismissed" for mention in utterance.mentions)
        goes_on = (last.questions or is_corrected or ending.rstrip("。!") in ("も", "のも")) and _AND_THIS.match(ending)
        first = last.questions[-1].first if last.questions else 0
        unexplained = sum(map(utterance.is_unexplained, range(first, len(utterance.words))))
        if not (was_asked or goes_on) or unexplained > 2 * was_asked:
            return last.questions
        # A word of thanks may stand between the two questions.
        if not said[earlier].questions and not said[earlier].step.named and not was_asked:
            earlier = max((n for n in range(earlier) if said[n].is_user), default=earlier)
        return self._questions(said[: earlier + 1]) or last.questions


def _was_asked_which(said: Sequence[_Said]) -> bool:
    return len(said) > 1 and not said[-2].is_user and bool(_ASKS_WHICH.search(said[-2].utterance.text()))


def _needs_history(said: Sequence[_Said]) -> bool:
    """False for a turn that asks nothing, or names both its row and its column, so that a long history is not read."""
    utterance, questions = said[-1].utterance, said[-1].questions
    if utterance.is_graded or _was_asked_which(said):
        return True
    if len(utterance.mentions) != 1 or not questions:
        return bool(questions or utterance.mentions or utterance.kinds) or may_search(utterance)
    mention, question = utterance.mentions[0], questions[-1]
    is_plain = mention.is_whole and len(mention.things) == 1 and mention.role in ("subject", "offered")
    names_column = any(term.columns and term.role == "noun" for term in question.terms)
    return not (is_plain and names_column and mention.first == question.first)


def _texts(turns: Sequence[Turn]) -> list[tuple[str, bool]]:
    """The bot's messages in a row count as one. Of a payload, only the values that it stands for are read."""
    texts = []
    for speaker, run in groupby(turns[-HISTORY_TURNS:], key=lambda turn: turn.speaker):
        shown = [shortened("\n".join(turn.options) if turn.is_command else turn.shown) for turn in run]
        texts += [(text, True) for text in shown] if speaker == "user" else [(shortened("\n".join(shown)), False)]
    return texts


def _with_pieces(question: Question, last: _Said) -> Question:
    """A piece of a name that did not count as a mention is a word like any other."""
    if question.utterance is not last.utterance:
        return question
    pieces = [n for m in last.step.ignored if not m.is_sort for n in range(m.first, m.last)]
    pieces = [n for n in pieces if question.first <= n < question.last and not last.utterance.classes[n]]
    return replace(question, strangers=sorted([*question.strangers, *pieces]))
