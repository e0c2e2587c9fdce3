"""Questions that describe rows by their values, such as 5000円以下のは？ and 新潟のお酒の値段は？"""

import json
import re
from collections.abc import Iterator
from dataclasses import replace

from dialogue.morphology import split_words
from knowledge.answers.answer import MOST_LISTED, Answer, listing
from knowledge.answers.catalogue import MOST_SHARERS, NAMES, Catalogue, Condition, Thing, ThingStore
from knowledge.answers.column_choice import choose_columns
from knowledge.answers.columns import ColumnIndex
from knowledge.answers.comparing import comparison_in, winners
from knowledge.answers.conditions import conditions_in
from knowledge.answers.evidence import read_question
from knowledge.answers.focus import Focus
from knowledge.answers.quantities import quantity_of
from knowledge.answers.questions import Question
from knowledge.answers.spelling import plain
from knowledge.answers.utterance import GRADES, Utterance

_MOST_WORDS = 60
_EXISTS = r"(ある|いる|ない)(の|ん)?(です)?(か|かな|\?)|(あり|い|ござい)(ます|ません)(でしょう)?(か|\?)|ある$"
_WHICH = (
    r"(どれ|どこ|どっち|どちら|何|なに|なん|誰|だれ|どなた)(が(ある|あります))?(です|でしょう|だっけ)?(か|かな)?\W*$"
)
_SEEKS = r"探|さが[しす]|検索|[ほ欲]しい"
# What follows the noun that is sought.
_ASKS = re.compile(rf"(は|って)\W*$|(は|って|を|が)?、?(何か)?({_EXISTS}|{_WHICH}|教えて|知りた|{_SEEKS})")
_ASKS_WITHOUT_NOUN = re.compile(rf"(で、?(何か|なにか|なんか)?|何か)({_EXISTS})|(は|って)、?(?=誰|だれ|何が){_WHICH}")
_ASKS_IF_ANY = re.compile(rf"(は|って)?、?({_EXISTS})")
_LEADS_TO = re.compile("まで|行き")
_MORE = re.compile("もっと|もう(少し|ちょっと)|れより")
_AMONG = re.compile("中で|うち|どっち|どちら")
_REFUSED = re.compile("不可|ナシ|禁止|不使用|ng")


def may_search(utterance: Utterance) -> bool:
    return any(ending.search(utterance.text()) for ending in (_ASKS, _ASKS_WITHOUT_NOUN))


def search(
    utterance: Utterance, focus: Focus, catalogue: Catalogue, index: ColumnIndex, store: ThingStore
) -> Answer | None:
    """None unless the turn's last sentence is such a question. `focus` is the one before the turn."""
    first, last = [(0, 0), *utterance.sentences()][-1]
    if last - first > _MOST_WORDS:
        return None
    question = read_question(utterance, first, last, index)
    if question.has("personal") or (question.points and not _MORE.search(question.text)):
        return None
    for end, rest, named in _sought(question, focus):
        conditions = _beyond(question, focus, catalogue, index) or conditions_in(question, end, catalogue, index)
        asked = read_question(utterance, rest, last, index)
        is_plain = _ASKS.match(asked.text) or _ASKS_WITHOUT_NOUN.match(asked.text)
        columns = [] if is_plain else choose_columns(asked, range(len(catalogue.columns)), index).columns
        if all(c.column == NAMES for c in conditions) or not (is_plain or (columns and not asked.strangers)):
            continue
        # Just after a row was named, 白のはある？ asks whether it comes in white.
        is_bare = utterance.text(end, rest) == "の" and all(c.test in ("item", "piece") for c in conditions)
        if is_bare and len(focus.rows) == 1 and not focus.age and _ASKS_IF_ANY.match(asked.text):
            return None
        if len(focus.rows) > 1 and _AMONG.search(question.text):
            named = [Condition(NAMES, "among", json.dumps(focus.rows))]
        found = catalogue.find([*conditions, *named])
        things = [thing for thing in catalogue.things(found) if all(_is_said(c, thing) for c in conditions)]
        # トムの映画はいつ？ is about the film under discussion, if he is in it.
        if not is_plain and (not things or not set(focus.rows).isdisjoint(found)):
            return None
        columns = columns or [condition.column for condition in conditions if condition.column != NAMES]
        compared = comparison_in(question, range(len(catalogue.columns)), index)
        if any(map(question.has, GRADES)) and not compared and "より" not in question.text:
            return None
        if compared and not _MORE.search(question.text) and compared.column not in columns:
            things = (len(found) <= MOST_SHARERS and winners(things, compared, catalogue)) or things
            columns.append(compared.column)
        shown = store.things([thing.id for thing in things[:MOST_LISTED]]) if things else []
        cells = [catalogue.cell(thing, column) for thing in shown for column in dict.fromkeys(columns)]
        # A bot may have a search of its own, which knows more than its tables do.
        return replace(listing(cells, has_more=len(things) > MOST_LISTED), defers=bool(re.search(_SEEKS, asked.text)))
    return None


def _sought(question: Question, focus: Focus) -> Iterator[tuple[int, int, list[Condition]]]:
    """Where the conditions may end, where the rest starts, and what the noun between them says of the name."""
    utterance, words = question.utterance, question.utterance.words
    mentions = {m.first: m for m in utterance.mentions if m.first >= question.first}
    for n in range(question.first + 1, question.last):
        is_described = words[n - 1].text == "の" or words[n - 1].inflection in ("連体形", "終止形")
        mention, rest, end = mentions.get(n), utterance.text(n, question.last), n + 1
        if any(m.is_whole and m.last <= n for m in mentions.values()):
            return
        if mention and not mention.is_sort:
            if is_described and _ASKS.match(utterance.text(mention.last, question.last)) and not mention.is_whole:
                among = [Condition(NAMES, "among", json.dumps(mention.things))] if mention.things else []
                yield n, mention.last, [*among, *(Condition(NAMES, "piece", key) for key in mention.crowded)]
        elif is_described and "sort" in utterance.classes[n + (words[n].lemma == "御" and end < question.last)]:
            while end < question.last and "sort" in utterance.classes[end]:
                end += 1
            yield n, end, []
        elif words[n].text == "の" and _ASKS.match(rest[1:]):
            yield n, end, []
        elif _ASKS_WITHOUT_NOUN.match(rest) or (not focus.rows and not mentions and _ASKS_IF_ANY.match(rest)):
            yield n, n, []
        elif _LEADS_TO.match(rest) and any(t.role == "value" and t.last == n for t in question.terms):
            yield n, end, []


def _beyond(question: Question, focus: Focus, catalogue: Catalogue, index: ColumnIndex) -> list[Condition]:
    """もっと安いの is measured against the row under discussion."""
    is_plain = _MORE.search(question.text) and len(focus.rows) == 1 and len(question.terms) <= 2
    compared = comparison_in(question, range(len(catalogue.columns)), index) if is_plain else None
    if compared is None or compared.rest.strangers:
        return []
    held = quantity_of(catalogue.said(catalogue.things(focus.rows)[0], compared.column))
    return [Condition(compared.column, ">" if compared.wants_greatest else "<", *held)] if held else []


def _is_said(condition: Condition, thing: Thing) -> bool:
    """東京都 does not speak of 京都, and ペット不可 does not offer ペット."""
    if condition.test != "piece" or condition.column == NAMES:
        return True
    keys, piece = (
        [plain(word.text) for word in split_words(thing.cells[condition.column][:200])],
        str(condition.operand),
    )
    tails = ("".join(keys[n:]) for n in range(len(keys)))
    return any(tail.startswith(piece) and not _REFUSED.match(tail, len(piece)) for tail in tails)
