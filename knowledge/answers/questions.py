"""The sentences of a turn that ask something."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from knowledge.answers.columns import ColumnIndex
from knowledge.answers.lexicon import ABOUT, DAY, EXISTS
from knowledge.answers.utterance import Term, Utterance

_END = r"[\W_]*$"
_ASKS = re.compile(
    rf"\?|(か[なね]?[あぁー]?|かしら|っけ[ねな]?|でしょう|だろう|んだろ|は|って){_END}|"
    r"教えて(?!(くれて|もらっ[てた]|いただ[きい](?!たい)|頂[きい](?!たい)|くださ[りっ]))|"
    r"おしえて|知りた|聞き(た|した)|聞いて(おきた|も[いよ])|調べて(?!み|おき)|確認したい|伺[っえい]|うかが[っえい]|気にな[るり]"
)
_REQUESTS = re.compile(r"(?<![でて])(お願い|おねがい|ください|下さい|ちょうだい|頼む)")
_DECLARES = re.compile(rf"(です|ます|でした|ました|ません|ない|なかった|[ねよわ]|なあ|なぁ){_END}")
_ABOUT = re.compile(
    r"について|詳し|詳細|(どんな|どういう|どのような)(もの|の|やつ|感じ|ところ|とこ|\w{1,4}(です|なの|なん|\?|$))|(って|とは)(何|なに|なん)(です|\W|$)"
)
_EXISTS = re.compile(r"^(って|は|、)?(まだ|今)?(あ(る|り|ん)|ござい|置いて)")
_POINTS = re.compile(r"(そこ|ここ|そちら|こちら|それ|これ)(の|は|に|、|って)|(?<![ぁ-ん])[そこ]の(?![中うほ他])")
_SEARCHES = re.compile(r"探[しすせ]|さが[しす]|検索|どこか(?![らを教わ分なしご知])")
_SETS_VALUE = re.compile(r"[をは]、?[\d:/]+[^\d、?]{0,6}?[\d:]*[分半]?(に|で(?![すし])|だと|なら)")
_FORMAL_NOUNS = frozenset("事 訳 筈 積もり 予定 範囲 場合 時 際 為 感じ 様 方法 必要".split())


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

    @property
    def points(self) -> bool:
        """Whether it points at what is being discussed, with a word such as そちら."""
        return bool(_POINTS.search(self.text))

    def has(self, name: str) -> bool:
        return any(name in classes for classes in self.utterance.classes[self.first : self.last])

    def after(self, last: int) -> str:
        """What follows the noun that goes on from word `last`."""
        words = self.utterance.words
        while last < self.last and words[last].is_nominal and last not in self.kinds:
            last += 1
        return self.utterance.text(last, min(last + 3, self.last))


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
        joints = [n + 1 for n in range(first + 1, last - 1) if _ends_clause(utterance, n)]
        rest = _question(utterance, joints[-1], last, index) if joints else whole
        is_enough = any(term.columns for term in rest.terms) or rest.kinds or "すすめ" in rest.text
        if not _asks_for_deed(question := rest if is_enough else whole):
            yield question


def _ends_clause(utterance: Utterance, number: int) -> bool:
    before, word = utterance.words[number - 1 : number + 1]
    is_conjunction = word.subpos == "接続助詞" and word.text in ("が", "けど", "けれど", "から")
    return is_conjunction or (before.subpos == "準体助詞" and word.text == "で")


def _asks_for_deed(question: Question) -> bool:
    """A search (駐車場のあるお店は？) or a change (時間を3時にできますか) is for the bot's own actions."""
    utterance = question.utterance
    if _SEARCHES.search(question.text):
        return True
    for term in question.terms:
        after = utterance.text(term.last, question.last)
        if term.role == "noun" and _SETS_VALUE.match(after):
            return True
    if question.kinds or question.points or any(m.is_whole and m.first >= question.first for m in utterance.mentions):
        return False
    # The attribute then stands in a clause that describes the noun which is sought.
    start = min((term.last for term in question.terms if term.role == "noun" and term.columns), default=question.last)
    starts = {term.first for term in question.terms if term.role == "noun"}
    for n in range(start + 1, question.last):
        before, word = utterance.words[n - 1], utterance.words[n]
        is_described = before.inflection == "連体形" or (before.text == "の" and n > start + 1)
        is_sought = (word.pos == "名詞" or word.text == "お") and word.lemma not in _FORMAL_NOUNS
        is_sought = is_sought and (n not in starts or word.text == "場所") and "filler" not in utterance.classes[n]
        is_listed = any(w.text in ("と", "、", "や") for w in utterance.words[max(start, n - 3) : n])
        if is_described and is_sought and not is_listed and not utterance.classes[n - 1] & {"least", "greatest"}:
            return True
    return False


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
            terms.append(Term(*max(spans), "pair", {column: score + 0.1 for column, score in meaning.columns.items()}))
    terms = [term for term in terms if term.columns or term.first not in paired]
    strangers = [n for n in range(first, last) if utterance.is_unexplained(n) and n not in paired]
    if len(strangers) <= 2 and not any(
        term.role == "noun" or (term.columns and term.role != "value") for term in terms
    ):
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
