"""Model-written replies that suit a kind of sentence, such as a plan, a past outing or a question about tastes.

A row of a file in `cues/` is its conditions, and then its replies. A reply is a follow-up, or a reaction and a
follow-up. In it, {x} is the thing spoken of, {te} the user's verb in its て form, and {head} their adjective.

    食べる|飲む    the sentence's last predicate is one of these
    :did|used     it has one of these forms of clauses.py; :any is all but a question, and the default a statement
    @food         the talk is in this field of topics.tsv
    /pattern      the sentence holds this
    ~pattern      the last three turns hold this

The last three are reversed by a leading !. A row marked `sure` comes first when its sentence is the whole turn.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from dialogue.morphology import split_words
from knowledge.concepts import key_of
from knowledge.generation.builtin.clauses import FORMS, Clause

_SLOT = re.compile(r"{(\w+)}")
_STATEMENTS = frozenset({"now", "noun", "did", "doing", "used", "agree", "heard", "seems", "echo", "once", "muse"})


class Cue(NamedTuple):
    heads: frozenset[str]
    forms: frozenset[str]
    # Each is a mark, a pattern, and whether it must be found.
    tests: tuple[tuple[str, re.Pattern[str], bool], ...]
    replies: tuple[str, ...]
    is_sure: bool

    def needs(self, mark: str) -> int:
        return sum(is_wanted for each, _, is_wanted in self.tests if each == mark)


class Match(NamedTuple):
    """`sentence` counts back from the turn's last. `text` is what a pattern found in it, or else the predicate."""

    reply: str
    cue: Cue
    sentence: int
    text: str
    has_slot: bool


@cache
def cues() -> list[Cue]:
    paths = sorted(Path(__file__).with_name("cues").glob("*.tsv"))
    rows = (line.split("\t") for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    return [_cue(conditions.split(), replies) for conditions, *replies in rows if replies]


def matches(clauses: Sequence[Clause], talk: str, fields: Collection[str]) -> Iterator[Match]:
    """The latest sentence's first, and within it the narrowest cue's."""
    for number, clause in enumerate(clauses):
        # A question must be answered, and otherwise only the last two sentences are the point.
        if clause.form != "ask" and (number > 1 or any(other.form == "ask" for other in clauses)):
            continue
        texts, slots = {"/": clause.text, "~": talk, "@": " ".join(fields)}, _slots(clause)
        for cue in _cues_for(clause.form):
            # A cue that asks only for a form is too broad for any sentence but the last.
            applies = clause.head in cue.heads if cue.heads else not number or cue.needs("/")
            if applies and (text := _found(cue, texts, clause.said)) is not None:
                filled = (reply for reply in cue.replies if all(slots[name] for name in _SLOT.findall(reply)))
                yield from (Match(reply.format(**slots), cue, number, text, "{" in reply) for reply in filled)


def _found(cue: Cue, texts: Mapping[str, str], said: str) -> str | None:
    """None if a test fails."""
    for mark, pattern, is_wanted in cue.tests:
        if bool(found := pattern.search(texts[mark])) != is_wanted:
            return None
        said = found[0] if found and mark == "/" else said
    return said


@cache
def _cues_for(form: str) -> list[Cue]:
    fitting = (cue for cue in cues() if form in cue.forms)
    return sorted(fitting, key=lambda cue: -bool(cue.heads) - sum(map(cue.needs, "/~")) - cue.needs("@") / 2)


def _cue(conditions: Sequence[str], replies: Sequence[str]) -> Cue:
    heads, forms, tests = frozenset[str](), _STATEMENTS, []
    for condition in (condition for condition in conditions if condition != "sure"):
        bare = condition.removeprefix("!")
        if bare[0] in "/~@":
            tests.append((bare[0], re.compile(bare[1:], re.IGNORECASE), bare == condition))
        elif bare[0] == ":":
            forms = frozenset(FORMS[1:] if bare == ":any" else bare[1:].split("|"))
        else:
            heads = frozenset(key_of(split_words(text)) for text in bare.split("|"))
    # 趣味です is a noun and 好きです is not, but a row need not tell them apart.
    forms = forms | {"noun"} if "now" in forms and (heads or tests) else forms
    return Cue(heads, forms, tuple(tests), tuple(replies), "sure" in conditions)


def _slots(clause: Clause) -> dict[str, str]:
    adjective = re.match(r"\w+?い", clause.said)
    return {"x": clause.thing, "te": clause.te, "head": adjective[0] if adjective else ""}
