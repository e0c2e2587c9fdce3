"""The sentences of a turn that ask something, and the columns that they ask for."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from knowledge.answers.columns import ColumnIndex
from knowledge.answers.lexicon import ABOUT, DAY, EXISTS
from knowledge.answers.utterance import PLAIN, Term, Utterance

_END = r"[\W_]*$"
_ASKS = re.compile(
    rf"\?|(か[なね]?[あぁー]?|かしら|っけ[ねな]?|でしょう|だろう|んだろ|は|って){_END}|"
    r"教えて(?!(くれて|もらっ[てた]|いただ[きい](?!たい)|頂[きい](?!たい)|くださ[りっ]))|おしえて|知りた|聞きた|伺いた|調べて(?!み|おき)|確認したい|気にな[るり]"
)
_REQUESTS = re.compile(r"(?<!で)(お願い|おねがい|ください|下さい|ちょうだい|頼む)")
_DECLARES = re.compile(rf"(です|ます|でした|ました|ません|ない|なかった|[ねよわ]|なあ|なぁ){_END}")
_ABOUT = re.compile(
    r"について|詳し|詳細|(どんな|どういう|どのような)(もの|の|やつ|感じ|ところ|とこ|\w{1,4}(です|なの|なん|\?|$))|(って|とは)(何|なに|なん)(です|\W|$)"
)
_EXISTS = re.compile(rf"^(って|は|、)?(まだ|今)?(あ(る|り|ん)|ござい|置いて)")
_JOINS_CLAUSES = frozenset("が けど けれど ので から し".split())
_BARE_KIND = 0.5
_SURE = 0.65


@dataclass(frozen=True)
class Question:
    """The words `first` up to `last` of a turn. `strangers` are those that nothing explains."""

    utterance: Utterance
    first: int
    last: int
    terms: list[Term]
    kinds: dict[int, str]
    strangers: list[int]

    @property
    def text(self) -> str:
        return self.utterance.text(self.first, self.last)

    def has(self, name: str) -> bool:
        return any(name in classes for classes in self.utterance.classes[self.first : self.last])

    def after(self, last: int) -> str:
        """What follows the noun that goes on from word `last`."""
        words = self.utterance.words
        while last < self.last and words[last].is_nominal and last not in self.kinds:
            last += 1
        return self.utterance.text(last, min(last + 3, self.last))


class Choice(NamedTuple):
    """`lacks` is set if an attribute was asked for that none of the columns holds."""

    columns: list[int]
    lacks: bool = False


def questions_in(utterance: Utterance, index: ColumnIndex) -> Iterator[Question]:
    for first, last in utterance.sentences():
        text = utterance.text(first, last)
        whole = _question(utterance, first, last, index)
        nouns = [term for term in whole.terms if term.role == "noun"]
        # 予約をお願いします asks for a deed, and 住所をお願いします for a value.
        wants_value = any(not utterance.words[term.last - 1].usage.startswith("サ変") for term in nouns)
        ending = utterance.text(nouns[-1].last, last) if nouns else "x"
        is_bare_noun = not whole.strangers and not ending.strip("。、もを") and not _has_predicate(whole)
        if not (
            _ASKS.search(text)
            or (whole.kinds and not _DECLARES.search(text))
            or (_REQUESTS.search(text) and (wants_value or "のも" in text))
            or is_bare_noun
        ):
            continue
        # What comes before んですが is background, unless the rest asks for nothing by itself.
        words = utterance.words
        joints = [
            n + 1 for n in range(first, last) if words[n].subpos == "接続助詞" and words[n].text in _JOINS_CLAUSES
        ]
        rest = _question(utterance, joints[-1], last, index) if joints else whole
        yield rest if any(term.columns for term in rest.terms) or set(rest.kinds.values()) - {"what"} else whole


def _has_predicate(question: Question) -> bool:
    return any(word.pos in ("動詞", "形容詞") for word in question.utterance.words[question.first : question.last - 1])


def _question(utterance: Utterance, first: int, last: int, index: ColumnIndex) -> Question:
    kinds = {n: kind for n, kind in utterance.kinds.items() if first <= n < last}
    terms = [term for term in utterance.terms if first <= term.first < last]
    named = {n for mention in utterance.mentions for n in range(mention.first, mention.last)}
    places = {key: (a, b) for a, b, key in utterance.wordings if first <= a and b <= last and a not in named}
    places |= {f"@{kind}": (n, n + 1) for n, kind in kinds.items()}
    places |= {f"@{DAY}": (n, n + 1) for n in range(first, last) if DAY in utterance.classes[n]}
    paired = set()
    for cue, meaning in index.pairs:
        if not any(keys.isdisjoint(places) for keys in cue):
            spans = [places[min(keys.intersection(places))] for keys in cue]
            paired |= {n for span in spans for n in range(*span)}
            # Two words together say more than either does.
            terms.append(Term(*max(spans), "cue", {column: score + 0.1 for column, score in meaning.columns.items()}))
    terms = [term for term in terms if term.columns or term.first not in paired]
    strangers = [n for n in range(first, last) if utterance.is_unexplained(n) and n not in paired]
    if not any(term.columns and term.role != "value" for term in terms):
        alike = {n: columns for n in strangers if (columns := index.alike(utterance.words[n]))}
        terms += [Term(n, n + 1, "cue", columns) for n, columns in alike.items()]
        strangers = [n for n in strangers if n not in alike]
    question = Question(utterance, first, last, terms, kinds, strangers)
    if not strangers and not any(term.role != "value" for term in terms) and set(kinds.values()) <= {"what"}:
        start = max([first, *(m.last for m in utterance.mentions if first <= m.first < last)])
        marks = {ABOUT: _ABOUT.search(question.text), EXISTS: _EXISTS.match(utterance.text(start, last))}
        whole = [Term(first, first, "cue", index.meanings[f"@{mark}"].columns) for mark in marks if marks[mark]]
        return replace(question, terms=terms + whole[:1])
    return question


def choose_columns(question: Question, allowed: Collection[int], index: ColumnIndex) -> Choice:
    """The columns that the wording asks for. Whether the question is about the row at all is not judged here."""
    terms = [term._replace(columns={c: s for c, s in term.columns.items() if c in allowed}) for term in question.terms]
    kinds = {n: kind for n, kind in question.kinds.items() if kind != "what"}
    lacking = [
        term for term in terms if term.role == "noun" and not term.columns and not _is_plain_word(question, term)
    ]
    # In 駐車場の料金, the price is not the row's own.
    heads = [b for a in terms for b in terms if a.role == "noun" and _qualifies(question, a, b)]
    owners = {b.first: a for a in terms for b in heads if a.role == "noun" and _qualifies(question, a, b)}
    for head in heads:
        owner = owners[head.first]
        if owner.columns.keys().isdisjoint(head.columns) and (owner in lacking or _best(owner) > _SURE):
            if head.role == "noun" and any("who" in index.fits[column] for column in owner.columns):
                return Choice([], lacks=True)
            terms, lacking = [term for term in terms if term != head], [term for term in lacking if term != head]
    chosen: list[int] = []
    terms = [term for term in terms if term.columns]
    while terms:
        scores = _scores(terms, set(kinds.values()), index)
        best = [column for column, score in scores.items() if score > max(scores.values()) - 0.04]
        used = [term for term in terms if not term.columns.keys().isdisjoint(best)]
        if not best or (
            lacking
            and all(term.role != "noun" or _best(term) < _SURE for term in used)
            and _overrules(question, lacking)
        ):
            break
        chosen += best
        # A question word belongs to the nearest wording, and a further cue counts only in a clause of its own.
        kinds = {n: kind for n, kind in kinds.items() if all(_are_apart(question, term.first, n) for term in used)}
        terms = [term for term in terms if term not in used and _best(term) > _SURE]
        terms = [t for t in terms if t.role == "noun" or all(_are_apart(question, t.first, u.first) for u in used)]
    if not lacking and (chosen or not any(term.role == "noun" and _best(term) > _SURE for term in terms)):
        chosen += _by_question_words(question, kinds, allowed, index)
    idle = any(not term.columns for term in question.terms) or bool(terms)
    return Choice(list(dict.fromkeys(chosen)), lacks=bool(lacking) if chosen else idle)


def _best(term: Term) -> float:
    return max(term.columns.values(), default=0)


def _is_plain_word(question: Question, term: Term) -> bool:
    return bool(question.utterance.classes[term.last - 1] & PLAIN) and term.last - term.first == 1


def _overrules(question: Question, lacking: list[Term]) -> bool:
    """In 送料は高い？, the cue is about the attribute that is lacking."""
    return any(not question.after(term.last).startswith(("で", "に", "と", "だ")) for term in lacking)


def _qualifies(question: Question, owner: Term, head: Term) -> bool:
    return owner.last <= head.first and question.utterance.text(owner.last, head.first) in (
        "",
        "の",
        "のお",
        "のご",
        "さんの",
    )


def _are_apart(question: Question, one: int, other: int) -> bool:
    between = question.utterance.words[min(one, other) + 1 : max(one, other)]
    topics = [word for word in between if word.text in ("は", "って", "が")]
    return any(word.text in ("、", "あと", "と") for word in between) and not topics


def _scores(terms: list[Term], kinds: set[str], index: ColumnIndex) -> dict[int, float]:
    scores: dict[int, float] = {}
    for column in sorted({column for term in terms for column in term.columns}):
        evidence = sorted(
            {t.first: t.columns[column] for t in sorted(terms, key=_best) if column in t.columns}.values()
        )
        is_named = any(term.role == "noun" and term.columns.get(column, 0) > _SURE for term in terms)
        fits = not kinds or bool(kinds & index.fits[column])
        # 監督は何歳 does not ask for the director, but 駐車場はいくら may well be answered by 無料.
        if fits or (is_named and "who" not in index.kinds[column]) or (kinds == {"degree"} and evidence[-1] > _SURE):
            bonus = 0.3 if kinds & index.kinds[column] else 0.2 if kinds and fits else 0
            scores[column] = evidence[-1] + 0.5 * sum(evidence[:-1]) + bonus
    return scores


def _by_question_words(
    question: Question, kinds: dict[int, str], allowed: Collection[int], index: ColumnIndex
) -> list[int]:
    if question.has("today"):
        kinds = {n: kind for n, kind in kinds.items() if kind in ("money", "where")}
    chosen = [column for kind in kinds.values() for column in allowed if kind in index.kinds[column]]
    return chosen
