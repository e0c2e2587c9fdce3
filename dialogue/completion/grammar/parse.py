"""A turn as words and sentences."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from dialogue.morphology import Word, fold, split_words
from dialogue.turns import Turn

MAX_CHARACTERS = 1500

QUOTED = re.compile(r"『[^『』\n]{1,60}』|「[^「」\n]{1,60}」|【[^【】\n]{1,60}】")
ASIDE = re.compile(r"\([^()\n]{1,60}\)")
_OPENER = re.compile(
    r"(?:(?:ありがとう(?:ございま(?:す|した))?|[分わ]かりました|了解(?:です|しました)?|承知(?:いた)?しました|かしこまりました"
    r"|す[みい]ません(?:が)?|恐れ入りますが|ごめん(?:なさい)?|なるほど|そうですね|そうなんですね|はい|いいえ|いえ|いやー?|ええ|うん|うーん"
    r"|えー?っ?と|へ[えーぇ]+|それでは(?!な)|それじゃあ?(?!な)|あっ(?![たて])|であれば|それなら|それでしたら|それから|それと(?!も)|そうしましたら|そうしますと|そうなりますと"
    r"|そしたら|でしたら|だったら|では(?!な)|じゃ[あぁ]?(?!な[くい])|んじゃ|あとは?|ちなみに|因みに|ところで|でも|ただし?|また|なお|さて|ですので|なので"
    r"|やっぱり?|やはり|もしよろしければ|よろしければ"
    r"|ほんなら|ほな|(?:あの[ーう]?|あ[あーっ]?|え[ーっ]?|お[おーっ]?|わ[あー]|それで|最後に|次に|まず|なら|で)(?=[、,\s]))"
    r"[、,\s…~ー]*)"
)
_QUESTION = re.compile(r"(?:\?|(?:か|かな|かね|かしら|っけ|でしょう|[^ん]の|は|って)[あぁー~]*)[\W]*$")
_WH = re.compile(
    "いくら|いくつ|いつ(?!も)|どこ|どちら|どっち|どれ|どの|どんな|どう(?!ぞ|も)|いかが|如何|何(?!か|でも|も|と[なぞか])|なに|なん[じでの]|誰|だれ|なぜ"
)


@dataclass(frozen=True)
class Sentence:
    """Words `first` up to `stop`. `text` begins at word `lead`, after any はい or では."""

    first: int
    lead: int
    stop: int
    text: str
    # まんなか and 最初の only look like questions.
    only_names: bool = False

    @property
    def is_question(self) -> bool:
        asks = _QUESTION.search(self.text[-24:]) and not self.text.rstrip("。.!").endswith("とか")
        return bool(asks) and not self.only_names

    @property
    def question_word(self) -> str:
        found = _WH.search(self.text)
        return found[0] if found else ""


class Parse:
    """`text` is in half-width and lower case, but has the offsets of what was `shown`."""

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.shown = turn.shown[:MAX_CHARACTERS]
        if turn.is_command:
            self.shown = " " * len(turn.text[:MAX_CHARACTERS]) + self.shown[len(turn.text) :]
        self.text = "".join(map(_plain, self.shown))
        self.folded = fold(self.shown)
        self.words: list[Word] = split_words(self.shown)
        self._starts = [word.start for word in self.words]
        self.brackets = [found.span() for pattern in (QUOTED, ASIDE) for found in pattern.finditer(self.text)]
        self._bracket_at = {offset: pair for pair in reversed(self.brackets) for offset in range(*pair)}
        self.sentences = list(self._sentences())

    def word_from(self, offset: int) -> int:
        """The first word that starts at or after `offset`."""
        return bisect_left(self._starts, offset)

    def word_at(self, offset: int) -> int:
        return max(bisect_right(self._starts, offset) - 1, 0)

    def is_edge(self, offset: int) -> bool:
        word = self.words[self.word_at(offset)]
        return not word.start < offset < word.end

    def sentence_of(self, index: int) -> Sentence:
        return next(sentence for sentence in self.sentences if index < sentence.stop)

    def between(self, first: int, stop: int) -> str:
        return self.text[self.words[first].start : self.words[stop - 1].end] if first < stop else ""

    def after(self, index: int) -> str:
        """The rest of the sentence."""
        return self.between(index + 1, self.sentence_of(index).stop)

    def bracket_round(self, index: int) -> tuple[int, int] | None:
        return self._bracket_at.get(self.words[index].start)

    def _sentences(self) -> Iterator[Sentence]:
        first = 0
        for index in range(len(self.words)):
            if index + 1 == len(self.words) or self._ends_sentence(index):
                lead = first
                while (opener := _OPENER.match(self.text, self.words[lead].start)) and self.is_edge(opener.end()):
                    if (lead := min(self.word_from(opener.end()), index + 1)) > index:
                        break
                while lead <= index and self.words[lead].is_symbol and not self.bracket_round(lead):
                    lead += 1
                yield Sentence(first, lead, index + 1, self.between(lead, index + 1), self._only_names(lead, index + 1))
                first = index + 1

    def _only_names(self, lead: int, stop: int) -> bool:
        words = [word for word in self.words[lead:stop] if not word.is_symbol]
        ending = words[-2:-1] if words and words[-1].text == "の" else words[-1:]
        return any(word.is_nominal and word.pos != "代名詞" for word in ending) and "?" not in self.between(lead, stop)

    def _ends_sentence(self, index: int) -> bool:
        word, following = self.words[index : index + 2]
        gap = self.text[word.end : following.start]
        if "\n" in gap:
            return True
        if following.subpos == "句点" or self.bracket_round(index):
            return False
        if word.subpos == "句点":
            return word.text != "." or not following.text.isascii()
        closes = word.subpos == "終助詞" or word.inflection == "終止形" or word.pos == "感動詞"
        return bool(gap) and (closes or word.text in ("♪", "w", "笑", "〜", "~", "…"))


@lru_cache(maxsize=1 << 13)
def _plain(character: str) -> str:
    plain = unicodedata.normalize("NFKC", character).lower()
    return plain if len(plain) == 1 and not "①" <= character <= "⑳" else character


parse = lru_cache(maxsize=512)(Parse)
