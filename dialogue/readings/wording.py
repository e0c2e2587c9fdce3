"""What a turn's words say, in the terms that a bot's examples are counted in."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from dialogue.completion.grammar.mentions import Mention, mentions_in
from dialogue.completion.grammar.nouns import clause_start
from dialogue.completion.grammar.parse import Sentence, parse
from dialogue.completion.guards import is_dismissed, is_example, is_refusal
from dialogue.morphology import Word, fold
from dialogue.phrases import compound_start, is_demonstrative
from dialogue.readings.names import Named, Names
from dialogue.turns import Turn

_GRAMMAR = ("助詞", "助動詞", "接頭辞", "接続詞", "連体詞")
# With these alone beside it, a name is only an answer, as in 炊飯器のほうでお願いします.
FILLERS = frozenset(
    "為る 願う 致す 良い 方 事 の 奴 物 如何 どう 御座る 居る 成る 場合 時 其れ 此れ 彼れ 其方 此方 其処 他"
    " 是非".split()
)
_OBLIQUE = re.compile(
    "[」』]?(?:と(?:いう|言う)[^。、]{1,4}?)?(?:から|まで|より|へ|を?(?:出発|到着)|[発着](?:[でのをま、 ]|$)|を出[てる]"
    "|と(?:比|くら|違|ちが|の違|どっち|どちら))"
)
_LABELLED = re.compile("(?:[地先元発着]|地点|場所)[はがを]、? ?(?:(?:先ほど|先程|さっき)の)?[「『]?$")
_JOINING = re.compile("より|から|と[、も]|では[、,]|でも|に[、,]|なら[、,]")
_RELAXING = re.compile("(?:じゃ|では?)(?:な|無)くて|(?<![した])くなくても")
_ANOTHER = re.compile(
    "(?:他|ほか|別|違う)[のにはをで]|違う[^。、ん]|以外|(?:それ|そっち|そちら|そこ|これ)(?:じゃ|では)な[くい](?!ても)"
)
_ALSO = re.compile("あと|それと|それから|また|次に|最後に")
_SEEKING = re.compile("(?:も|についても)、?(?:一緒に)?お?(?:探|さが|検索)")
_NO_WISH = re.compile("特に[はも]?(?:な[いく]|あり|ござ)|こだわ[りら]|問[いわ]|(?:考慮|指定|気に)は?し")
_NEGATIVE = re.compile(
    r"(?<!構い)(?<!かまい)(?<!すみ)(?<!問題)(?<!問題あり)(?:いいや|もういい|ない|ません|なかった|ませんでした)(?:です|んです|んだ)?(?:が|けど|よ|ね)?\W*$"
)
_POLITE_REQUEST = re.compile(
    r"(?:もらえ|いただけ|頂け|くれ|願え|お願いでき|お願い出来|て(?:も)?(?:いい|よろし))[^。]{0,10}$|(?:では|だと|たら|なら|ると|れば|た場合は)、?(?:どう|いかが|如何)"
)
_CLOSING = re.compile(r"(?:ありがとう|有り?難う)(?:ござ|御座)いました\W*$")
_WONDERING = re.compile(r"(?:かな|かしら|っけ)[あぁー]?\W*$")
_COMPOUND = re.compile("[一-龥][ぁ-ん]?[一-龥]")
_ICHIDAN = re.compile("[いきちびみりえけげせてねべめれ]る$")
_CONTINUATIVE = str.maketrans("うくぐすつぬぶむる", "いきぎしちにびみり")
_POSSIBLE = re.compile(r"(?:でき|出来|可能|[えけせてねべめれ]ます)[ぁ-ん]{0,7}\W*$")


def term_of(word: Word) -> str:
    """The dictionary's lemma, so that 振込 and 振り込み are one term. The verb 振り込む counts as that noun too."""
    if _is_a_deed(word):
        return word.lemma[:-1] + ("" if _ICHIDAN.search(word.lemma) else word.lemma[-1].translate(_CONTINUATIVE))
    return fold(word.text if word.subpos == "固有名詞" else word.lemma)


def _is_a_deed(word: Word) -> bool:
    """A compound verb, such as 乗り換える or 支払う, whose stem is the usual noun for what it does."""
    return word.pos == "動詞" and word.subpos == "一般" and bool(_COMPOUND.match(word.lemma))


class Wording:
    """`given` are the things that an annotation or an extractor found. They come before those that `names` finds."""

    def __init__(self, turn: Turn, names: Names, given: Iterable[Named] = ()) -> None:
        self.said = parse(turn)
        given = list(given)
        found = names.find(self.said.shown)
        # An extractor may find only a part of a name.
        given = [g for g in given if not any(f.start <= g.start and g.end <= f.end and f[:2] != g[:2] for f in found)]
        self.named = sorted(given + [f for f in found if not any(f.overlaps(g) for g in given)])

    @cached_property
    def content(self) -> list[int]:
        """The indices of the words that carry meaning, outside names and any opening はい、では."""
        words = self.said.words
        return [
            index
            for sentence in self.said.sentences
            for index in range(
                sentence.first if sentence is self.said.sentences[-1] and not sentence.text else sentence.lead,
                sentence.stop,
            )
            if words[index].pos not in _GRAMMAR
            and words[index].subpos != "数詞"
            and not words[index].is_symbol
            and not self.name_at(words[index].start)
        ]

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(
            [*(term_of(self.said.words[index]) for index in self.content), *(n.thing.term for n in self.named)]
        )

    @cached_property
    def telling_terms(self) -> frozenset[str]:
        """The terms that say what is wanted, as neither a name nor お願いします does."""
        return frozenset(term for term in self.terms if term not in FILLERS and not term.startswith("="))

    @cached_property
    def nouns(self) -> list[Mention]:
        """The noun phrases whose head is not part of a known name."""
        return [m for m in mentions_in(self.said) if not self.name_at(self.said.words[m.last].start)]

    @cached_property
    def demonstratives(self) -> list[int]:
        """The last word of each phrase like それ or そのお店."""
        words = self.said.words
        heads = [m.last for m in self.nouns if is_demonstrative(words, m.last)]
        leads = {index for sentence in self.said.sentences for index in range(sentence.first, sentence.lead)}
        heads = [i for i in heads if i not in leads and not _JOINING.match(self.said.after(i))]
        # そちらのお店 is the shop, but in それの使い方 only それ points.
        pairs = [(a, b) for a, b in pairwise(heads) if words[a + 1].text == "の" and compound_start(words, b) == a + 2]
        return [i for i in heads if i not in {b if words[a].text in ("それ", "これ", "あれ") else a for a, b in pairs}]

    @cached_property
    def mood(self) -> str:
        """Whether the last sentence is a `refusal`, a `question` or a `statement`. A polite request is no question."""
        last = next((sentence for sentence in reversed(self.said.sentences) if sentence.text), None)
        if last is None:
            return "statement"
        if last.is_question:
            is_request = _POLITE_REQUEST.search(last.text) or (_POSSIBLE.search(last.text) and not last.question_word)
            is_request = is_request and not _WONDERING.search(last.text)
            return "statement" if is_request else "question"
        whole = self.said.between(last.first, last.stop)
        is_negative = is_refusal(whole) or (_NEGATIVE.search(last.text) and not _NO_WISH.search(last.text))
        if not is_negative or _RELAXING.search(last.text):
            return "statement"
        # 駐車場はいりません and 電源が入らない deny something of their own, not what was left out.
        words, clause = self.said.words, clause_start(self.said, last.stop - 1)
        denies_own = any(
            noun.particle in ("は", "が", "も")
            and noun.last >= max(clause - 2, last.lead)
            and noun.sort not in ("empty", "time", "person")
            and not words[noun.last].usage.startswith("サ変")
            for noun in self.nouns
        )
        return "statement" if denies_own else "refusal"

    @cached_property
    def closes(self) -> bool:
        """Whether it ends in thanks for what is over, and so asks for nothing more."""
        return bool(_CLOSING.search(self.said.text))

    def name_at(self, offset: int) -> Named | None:
        return next((named for named in self.named if named.start <= offset < named.end), None)

    def sentence_at(self, offset: int) -> Sentence:
        return self.said.sentence_of(self.said.word_at(offset))

    @cached_property
    def asks_for_another(self) -> bool:
        return bool(_ANOTHER.search(self.said.text))

    @cached_property
    def adds_a_request(self) -> bool:
        """As あと、お土産も買いたい does. あと、料金も知りたい only asks more about the same."""
        if any(_SEEKING.match(self.said.text, noun.end) for noun in self.nouns):
            return True
        for sentence in self.said.sentences:
            if _ALSO.search(self.said.between(sentence.first, sentence.lead)):
                nouns = (noun for noun in self.nouns if sentence.lead <= noun.last < sentence.stop)
                return any(
                    n.particle in ("も", "を", "が", "は", "って") and (n.is_thing or self._is_described(n))
                    for n in nouns
                )
        return False

    def _is_described(self, noun: Mention) -> bool:
        return noun.core > 0 and self.said.words[noun.core - 1].inflection in ("連体形", "終止形")

    @cached_property
    def gives_roles(self) -> bool:
        """Whether its things are the ends of a route or a standard to compare with, and so not its subject."""
        return any(
            _OBLIQUE.match(self.said.text, mention.end) or _LABELLED.search(self.said.text, 0, mention.start)
            for mention in mentions_in(self.said)
            if mention.is_thing or self.name_at(mention.end - 1)
        )

    def is_nameable(self, named: Named) -> bool:
        """Whether an entity can be what a conversation is about. A date, an amount or a yes belongs to its own turn."""
        words = self.said.words[self.said.word_at(named.start) : self.said.word_at(named.end - 1) + 1]
        nouns = [word for word in words if word.pos in ("名詞", "記号") and not word.is_symbol]
        is_measure = all(
            w.subpos == "数詞" or w.usage == "副詞可能" or "助数詞" in w.usage or "曜" in w.text for w in nouns
        )
        return not is_measure or (not nouns and len(words) > 1)

    @cached_property
    def topics(self) -> dict[str, int]:
        """The terms that could name a topic, each with its word: nouns, and verbs as in 泊まるところ.

        What is only an example, or is turned down, is left out.
        """
        words, turn = self.said.words, self.said.turn
        may_dismiss = turn.speaker == "user"
        describing = {noun.core - 1 for noun in self.nouns if noun.sort in ("empty", "attribute")}
        return {
            term: index
            for index in self.content
            if (
                words[index].pos == "名詞"
                or (_is_a_deed(words[index]) and words[index].text == term_of(words[index]))
                or (words[index].subpos == "一般" and words[index].pos == "動詞" and index in describing)
            )
            and (term := term_of(words[index])) not in FILLERS
            and not is_example(turn, words[index].start, words[index].end)
            and not (may_dismiss and is_dismissed([turn], words[index].text))
        }

    def after(self, named: Named) -> str:
        """What follows a name, past any closing quotation mark."""
        return self.said.text[named.end : named.end + 40].lstrip("」』】 ")
