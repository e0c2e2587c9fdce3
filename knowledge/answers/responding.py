"""From the questions and the rows in focus to an answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from knowledge.answers.answer import MOST_LISTED, Answer, asking_what, asking_which, lacking, stating
from knowledge.answers.catalogue import FACTS, Catalogue, Thing, ThingStore
from knowledge.answers.column_choice import choose_columns
from knowledge.answers.columns import VALUE, ColumnIndex
from knowledge.answers.comparing import comparison_in, rank
from knowledge.answers.focus import Focus
from knowledge.answers.other_things import columns_about_row, may_return_to_row
from knowledge.answers.quantities import is_empty, with_unit
from knowledge.answers.questions import Question
from knowledge.answers.spelling import plain
from knowledge.answers.yes_or_no import yes_or_no

_FRESH_TURNS = 2
_MOST_COLUMNS = 8
_SUMMARY_COLUMNS = 3
_WANTS_SUMMARY = re.compile("教えて|知りた|詳し|詳細|どんな|どういう|どのような|何|なに")
_WANTS_DEED = re.compile(
    r"(?<!知り)(?<!聞き)たい|お願い|(?<!教え)て(もらえ|いただけ|くれ)|あり(ます|ません)か|ある\W*$"
)


@dataclass(frozen=True)
class Request:
    """The last turn `is_named` a row, `wants_each` of several, or `is_repeated`: it asks earlier questions again."""

    questions: Sequence[Question]
    focus: Focus
    is_named: bool
    wants_each: bool
    is_repeated: bool


@dataclass
class _Plan:
    """`ranking` is the sentence that names a comparison's winners, and `ranked` the column that it went by."""

    things: list[Thing]
    columns: list[int] = field(default_factory=list)
    lacks: bool = False
    is_doubtful: bool = False
    ranking: str = ""
    ranked: int | None = None


def respond(request: Request, catalogue: Catalogue, index: ColumnIndex, store: ThingStore) -> Answer | None:
    plan = _plan(request, catalogue, index)
    things, columns = plan.things, list(dict.fromkeys(plan.columns))[:_MOST_COLUMNS]
    opening = "" if columns else plan.ranking
    if not (columns := columns or ([] if plan.ranked is None else [plan.ranked])):
        # Of a thing that only triples speak of, common sense or small talk may still have something to say.
        is_row = len(things) == 1 and any(catalogue.columns[column].table != FACTS for column in things[0].cells)
        if not (plan.is_doubtful and is_row):
            return None
        return lacking([catalogue.cell(things[0], column) for column in things[0].cells])
    if not things and not request.focus.is_crowded:
        names_column = any(t.role == "noun" and t.columns for question in request.questions for t in question.terms)
        names_column = names_column or any("money" in question.kinds.values() for question in request.questions)
        return asking_what() if names_column and catalogue.columns[columns[0]].table != FACTS else None
    if not 0 < len(things) <= MOST_LISTED:
        return asking_which([]) if request.is_named else asking_what()
    if len(things) > 1 and not request.wants_each and plan.ranked is None:
        return asking_which([thing.name for thing in things])
    cells = []
    for thing in store.things([thing.id for thing in things]):
        # Two tables may have the same heading, of which a row fills one.
        fullest_last = sorted(columns, key=lambda column: bool(thing.cells.get(column)))
        by_heading = {catalogue.columns[column].heading: column for column in (*columns, *fullest_last)}
        cells += [catalogue.cell(thing, column) for column in by_heading.values()]
    if len(cells) == 1 and plan.ranked is None and not request.is_repeated and not is_empty(cells[0].value):
        opening = yes_or_no(request.questions[-1], columns[0], with_unit(*cells[0][2:])[1])
    return stating(cells, opening=opening, lacks=plan.lacks)


def _plan(request: Request, catalogue: Catalogue, index: ColumnIndex) -> _Plan:
    focus = request.focus
    plan = _Plan(catalogue.things([0] if len(catalogue) == 1 else focus.rows[: MOST_LISTED + 1]))
    for question in request.questions:
        allowed = sorted({column for thing in plan.things for column in thing.cells}) or range(len(catalogue.columns))
        if compared := comparison_in(question, allowed, index):
            if (ranked := rank(compared, focus, catalogue, is_named=request.is_named)) is None:
                continue
            (plan.things, plan.ranking), plan.ranked, question = ranked, compared.column, compared.rest
            # Rows that cannot be ranked are shown side by side, so that the user can judge.
            plan.columns += [] if plan.ranking or plan.ranked is None else [plan.ranked]
        is_named = request.is_named or plan.ranked is not None
        choice = choose_columns(question, allowed, index)
        if not (is_named or focus.age <= _FRESH_TURNS or may_return_to_row(question)):
            continue
        if kept := columns_about_row(question, choice.columns, plan.things, index, is_named=is_named):
            plan.columns += kept
            plan.lacks |= choice.lacks or kept != choice.columns
        elif question.has("personal"):
            continue
        elif (
            len(plan.things) == 1
            and (is_named or focus.age <= _FRESH_TURNS)
            and (held := _holding(question, plan.things[0]))
        ):
            plan.columns += held
        elif question.is_general and len(plan.things) == 1 and _WANTS_SUMMARY.search(question.text):
            plan.columns += [c for c, cell in plan.things[0].cells.items() if not is_empty(cell)][:_SUMMARY_COLUMNS]
        elif not _WANTS_DEED.search(question.text):
            is_fresh = focus.age <= _FRESH_TURNS and choice.lacks and not question.strangers
            plan.is_doubtful |= is_named or (is_fresh and (question.points or not question.has("sort")))
    return plan


def _holding(question: Question, thing: Thing) -> list[int]:
    """The columns that speak of a yes-or-no question's nouns, as 見どころ does in イルカショーはある？"""
    words = question.utterance.words
    loose = [n for term in question.terms if term.best <= VALUE for n in range(term.first, term.last)]
    nouns = [plain(words[n].text) for n in (*question.strangers, *loose) if words[n].is_nominal]
    is_about_column = any(term.best > VALUE for term in question.terms)
    if question.kinds or is_about_column or not re.search("[一-龥]|..", "".join(nouns)):
        return []
    columns = [column for column, cell in thing.cells.items() if all(noun in plain(cell) for noun in nouns)]
    return (
        columns if len(columns) <= 2 and not re.search(r"たい|お願い|て(もらえ|いただけ|くれ)", question.text) else []
    )
