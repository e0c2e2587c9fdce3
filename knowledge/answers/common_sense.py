"""Modest answers to plain questions about things in general, from a list of everyday facts and from the graph."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from dialogue.morphology import Word, nfkc, split_words
from knowledge.answers.answer import Answer
from knowledge.answers.everyday import everyday_facts
from knowledge.answers.plain_questions import FORMS, Form
from knowledge.answers.relations import property_of
from knowledge.answers.riddles import FACTS_READ, RiddleSolver
from knowledge.answers.spelling import is_grammar
from knowledge.concepts import key_of
from knowledge.facts import Fact
from knowledge.graph.base import Edge, FactGraph
from knowledge.vectors import shipped_vectors

DOES_NOT_KNOW = "すみません、それはわかりません。"
_LONGEST_QUESTION = 120
_STRONG = 1.0
_FEWEST_KINDS = 4
_OPENER = re.compile(r"^(ねえ|ねぇ|あの|えっと|ところで|じゃあ|では|そういえば|ちなみに|そもそも)[、 ]*")
# One asks these of the listener, or of the place where one is, and not of the world.
_PERSONAL = re.compile(
    "[おご]?(趣味|仕事|職業|名前|出身|特技|夢|予定|好物|家|実家|自宅|会社|職場|学校|店|店舗|駅|トイレ|出口|入口|受付|駐車場)|"
    "おすすめ|オススメ|今|今日|明日|昨日|次|ほか|他"
)


class CommonSense:
    def __init__(
        self, graph: FactGraph, riddles: RiddleSolver | None = None, known: Callable[[str], list[Fact]] = everyday_facts
    ) -> None:
        self._graph, self._known = graph, known
        self._riddles = riddles or RiddleSolver(graph)

    def answer(self, text: str) -> Answer | None:
        """None unless `text`, with its omitted words restored, ends in such a question."""
        sentences = re.findall(r"[^。!?\n]+[。!?]*", nfkc(text[-_LONGEST_QUESTION - 1 :]).strip())
        if not sentences or len(sentences[-1]) > _LONGEST_QUESTION:
            return None
        question, is_plain = _OPENER.sub("", sentences[-1].strip()), False
        for pattern, form in FORMS.items():
            found = pattern.fullmatch(question)
            if not found:
                continue
            typed = found["subject"].strip("「」『』")
            if not _is_personal(typed, form) and (fact := self._everyday(typed, form, question)):
                return Answer(_sentence(form, fact.head, fact.tail), "value", facts=[fact])
            is_word = found.end("subject") in [word.end for word in split_words(question)]
            if is_word and _is_kind_of_thing(words := split_words(typed)) and not _is_personal(typed, form):
                if edge := self._strongest(key := key_of(words), typed, form):
                    subject, term = (edge.head, edge.tail) if edge.head_key == key else (edge.tail, edge.head)
                    return Answer(_sentence(form, subject, term), "value", facts=[edge.fact])
                is_plain = True
        # A riddle that leans on an earlier sentence is not about the world in general.
        if len(sentences) == 1 and not is_plain and (solved := self._riddles.solve(question)):
            return Answer(f"たぶん「{solved.term}」だと思います。", "value", facts=solved.facts)
        return Answer(DOES_NOT_KNOW, "unknown") if is_plain else None

    def _everyday(self, typed: str, form: Form, question: str) -> Fact | None:
        facts = [f for f in self._known(typed) if f.relation in form.relations and not _is_homophone(typed, f.head)]
        # 犬ってどんな動物？ is not answered by 動物.
        facts = [fact for fact in facts if fact.tail not in question.removeprefix(typed)]
        fitting = [fact for fact in facts if form.shape == property_of(fact.tail)]
        return next(iter(fitting or ([] if form.shape else facts)), None)

    def _strongest(self, key: str, typed: str, form: Form) -> Edge | None:
        """The answer that has the most weight behind it, its own and that of answers which mean much the same."""
        edges = [e for e in self._graph.lookup(keys=[key], ids=(), limit=FACTS_READ) if e.relation in form.relations]
        by_tail: dict[str, list[Edge]] = defaultdict(list)
        for edge in edges:
            if _is_homophone(typed, edge.head if edge.head_key == key else edge.tail):
                continue
            if edge.head_key == key and form.shape in (None, property_of(edge.tail)):
                by_tail[edge.tail_key].append(edge)
            elif edge.relation == "Antonym" and edge.head_key != key:
                by_tail[edge.head_key].append(edge)
        if "IsA" in form.relations:
            by_tail = self._only_classes(by_tail)
        if not by_tail:
            return None
        vectors = shipped_vectors().of(by_tail)
        weights = np.array([min(sum(edge.weight for edge in group), 3.0) for group in by_tail.values()])
        agreement = np.clip(vectors @ vectors.T - 0.3, 0, None) * (1 - np.eye(len(weights))) @ np.sqrt(weights)
        relatedness = np.clip(vectors @ shipped_vectors().of([key])[0], 0, 0.7)
        scores = 0.5 * np.sqrt(weights) + 0.3 * np.minimum(agreement, 1.5) + 1.5 * relatedness
        # A colour that a thing is said to have needs no second opinion.
        scores += 0.6 * (form.shape is not None or form.relations == ("Antonym",)) - 0.3 * ~vectors.any(axis=1)
        best = list(by_tail.values())[int(scores.argmax())]
        return (
            max(best, key=lambda edge: (edge.tail_key == edge.tail, edge.weight)) if scores.max() >= _STRONG else None
        )

    def _only_classes(self, by_tail: dict[str, list[Edge]]) -> dict[str, list[Edge]]:
        """ConceptNet's IsA also links synonyms. A class has several members, and is not said to be its own member."""
        members: dict[str, set[str]] = defaultdict(set)
        classes: dict[str, set[str]] = defaultdict(set)
        for edge in self._graph.lookup(keys=list(by_tail)[:30], ids=(), limit=FACTS_READ):
            if edge.relation in ("IsA", "InstanceOf"):
                members[edge.tail_key].add(edge.head_key)
                classes[edge.head_key].add(edge.tail_key)

        def is_class(key: str, edge: Edge) -> bool:
            is_wide = len(members[key]) >= max(_FEWEST_KINDS, len(classes[key]))
            return edge.weight >= 3 or (is_wide and edge.head_key not in classes[key])

        return {key: group for key, group in by_tail.items() if any(is_class(key, edge) for edge in group)}


def _is_homophone(typed: str, term: str) -> bool:
    """立つ and 建つ have one key, and different facts."""
    one, other = (set(re.findall("[一-龥]", text)) for text in (typed, term))
    return bool(one and other) and one.isdisjoint(other)


def _is_kind_of_thing(words: Sequence[Word]) -> bool:
    """One word or compound, with no あなたの or その before it."""
    is_term = not any(map(is_grammar, words)) and not any(word.pos in ("代名詞", "連体詞") for word in words)
    is_described = any(word.inflection == "連体形" for word in words[:-1])
    return bool(words) and is_term and not is_described


def _is_personal(typed: str, form: Form) -> bool:
    return "Antonym" not in form.relations and bool(_PERSONAL.fullmatch(typed))


def _sentence(form: Form, subject: str, term: str) -> str:
    words = split_words(term)
    is_predicate = bool(words) and words[-1].pos in ("動詞", "形容詞", "助動詞")
    return form.reply.format(
        subject=subject,
        term=term,
        noun=f"{term}の" if is_predicate else term,
        predicate=term if is_predicate else f"{term}だ",
    )
