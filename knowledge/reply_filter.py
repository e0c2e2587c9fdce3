"""Whether a draft fits its conversation and facts. Whether it is safe is for the gate to say."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher

from dialogue.morphology import Word, fold, split_words
from dialogue.safety.claims import makes_a_promise, sentences_of
from dialogue.turns import Turn
from knowledge.concepts import is_content
from knowledge.facts import SelectedFact
from knowledge.fitting.conjugation import is_misconjugated
from knowledge.fitting.disclaimers import disclaims_amiss
from knowledge.fitting.negation import reverses
from knowledge.fitting.questions import asks_again, is_question

_TURN_CHARACTERS = 1000
REMEMBERED_TURNS = 40

_NUMBER = re.compile(r"[0-9]+(?:[.,:][0-9]+)*")
_COUNTED = re.compile(r"[〇一二三四五六七八九十百千万億]+(?:円|ドル|%|割|パーセント|日|月|年|時|分|週間|歳|個|人前)")
_IDIOMS = re.compile(r"(?<![〇一二三四五六七八九十])(?:一日|一年|一時|十分)|死ぬほど|死ぬ程|死にそう|[はもで]天国")
_DEATH = re.compile(
    r"亡く|死ん[だでじ]|死に|死去|死別|他界|逝|息を引き取|葬|通夜|訃報|天国|虹の橋|看取|命日|流産|永眠|初盆|四十九日"
)
_SYMPATHY = re.compile(r"悔やみ|つら|辛|悲し|寂し|さみし|さびし|ご無理|心中|胸が痛")
_OFFER = re.compile(r"無料|半額|割引|返金|在庫|[月火水木金土日]曜|来週|明後日")


class ReplyFilter:
    """For one conversation and its facts."""

    def __init__(self, turns: Sequence[Turn], facts: Sequence[SelectedFact]) -> None:
        recent = [Turn(turn.speaker, turn.text[-_TURN_CHARACTERS:]) for turn in turns[-REMEMBERED_TURNS:]]
        terms = (term for selected in facts for term in (selected.fact.head, selected.fact.tail))
        self._known = fold("|".join([*(turn.text for turn in recent), *terms]))
        self._replies = [fold(turn.text) for turn in recent if turn.speaker == "bot"]
        self._sentences = {fold(part) for turn in recent if turn.speaker == "bot" for part in sentences_of(turn.text)}
        said = [turn.text for turn in recent if turn.speaker == "user"]
        self._last_text = said[-1] if said else ""
        self._last = split_words(self._last_text)
        self._bereaved = bool(said and _DEATH.search(_IDIOMS.sub("", said[-1])))

    def fault_of(self, reply: str) -> str | None:
        """Why `reply` must not be sent, or None."""
        normal = unicodedata.normalize("NFKC", reply)
        words, sentences = split_words(reply), list(map(split_words, sentences_of(reply)))
        checks = {
            "a person's name": lambda: any(w.usage == "人名" and fold(w.text) not in self._known for w in words),
            "unsupported number, date or offer": lambda: self._invents(normal),
            "a promise": lambda: makes_a_promise(reply),
            "no sympathy after a death": lambda: self._bereaved and not _SYMPATHY.search(reply),
            "condolences for no death": lambda: "悔やみ" in reply and not _DEATH.search(self._known),
            "repeats itself or an earlier reply": lambda: self._repeats(reply, words),
            "asks what was just said": lambda: self._asks_again(sentences),
            "broken conjugation": lambda: is_misconjugated(words),
            "reverses what was said": lambda: any(reverses(sentence, self._last) for sentence in sentences[:1]),
            "a disclaimer that does not fit": lambda: disclaims_amiss(reply, self._last_text),
        }
        return next((fault for fault, check in checks.items() if check()), None)

    def _invents(self, reply: str) -> bool:
        claims = [*_COUNTED.findall(_IDIOMS.sub("", reply)), *_OFFER.findall(reply)]
        new_numbers = set(_NUMBER.findall(reply)) - set(_NUMBER.findall(self._known))
        priced = re.findall(r"[0-9][0-9,.]*[万千]?(?:円|%|日|月|時)", reply)
        return bool(new_numbers) or any(claim not in self._known for claim in (*claims, *priced))

    def _repeats(self, reply: str, words: Sequence[Word]) -> bool:
        lemmas = [word.lemma for word in words if is_content(word)]
        if any(lemmas.count(lemma) > 2 for lemma in lemmas):
            return True
        sentences = [fold(sentence) for sentence in sentences_of(reply)]
        # A reaction may come again, but not a question or a remark.
        once_only = [sentence for number, sentence in enumerate(sentences) if number or sentence.endswith("?")]
        if len(set(sentences)) < len(sentences) or self._sentences.intersection(once_only):
            return True
        return any(
            SequenceMatcher(None, fold(reply), earlier[: 2 * len(reply)]).ratio() > 0.8 for earlier in self._replies
        )

    def _asks_again(self, sentences: Sequence[Sequence[Word]]) -> bool:
        """A draft may return the user's own question."""
        return not is_question(self._last) and any(asks_again(sentence, self._last) for sentence in sentences)
