"""A fine-tuned network, which answers only the turns that are like those it was taught."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np

from dialogue.morphology import split_words
from dialogue.turns import Turn
from knowledge.generation.builtin.files import vectors_in
from knowledge.generation.builtin.model import ReplyModel, Request
from knowledge.generation.builtin.taught import Lesson, Taught
from knowledge.generation.builtin.tokens import ADJECTIVE, VERB, tokenise
from knowledge.generation.interface import Draft
from knowledge.vectors import WordVectors

_LESSONS = 3
_TURN_CHARACTERS = 200
# A taught reply is given word for word to a turn that is this like its own, if the network finds it plausible too.
_ALIKE, _LEAST_MEAN_LIKELIHOOD = 0.62, -1.5
_LEAST_RESEMBLANCE = 0.6
_DENIAL = re.compile(r"(?:ない|なかった|なくて|ません)(?!か|です?か)")
_GLAD, _SORRY = ("それはいい", "おめでとう", "すてき"), ("それは大変", "それはつらい", "それは残念", "それは困り")
_CLEAR_MOOD = 2.5


class TunedModel:
    def __init__(self, folder: Path, start: ReplyModel, device: str | None) -> None:
        """`start` is the network that it was fine-tuned from."""
        self.model, self._start = ReplyModel(folder, device), start
        self._taught = Taught(folder, WordVectors(folder, vectors_in(folder)))

    def lessons_for(self, request: Request) -> list[Lesson]:
        """Word vectors put 合格しました beside 落ちました, so a lesson must agree with the turn in sense too."""
        said = request.turns[-1].text[-_TURN_CHARACTERS:]
        lessons = self._taught.like(tokenise(said))[:_LESSONS]
        if not lessons:
            return []
        mood, *moods = self._moods([said, *(lesson.turn for lesson in lessons)])
        return [
            lesson
            for lesson, other in zip(lessons, moods, strict=True)
            if not _is_opposite(said, lesson.turn, mood, other)
        ]

    def recall(self, request: Request, lessons: Sequence[Lesson]) -> list[Draft]:
        """The taught replies that fit, then draws that follow one. They are not ranked, since the style is new."""
        contexts, memory = self.model.read([request])
        said = request.turns[-1].text
        whole = [
            each.reply for each in lessons if each.likeness >= _ALIKE and not _is_misplaced(each.reply, each, said)
        ]
        drawn = [
            text
            for text in self.model.draw(contexts, memory)[0]
            if any(_resembles(text, each.reply) and not _is_misplaced(text, each, said) for each in lessons)
        ]
        readings = self.model.readings(contexts, memory, [list(dict.fromkeys([*whole, *drawn]))])[0]
        whole = [text for text in whole if readings[text].likelihoods.mean() > _LEAST_MEAN_LIKELIHOOD]
        drawn.sort(key=lambda text: -readings[text].likelihoods.sum())
        return [Draft(text, 2.0) for text in dict.fromkeys([*whole, *drawn])]

    def _moods(self, texts: Sequence[str]) -> list[float]:
        """The log-odds that the network is glad to hear each text, and not sorry."""
        contexts, memory = self._start.read([Request([Turn("user", text)], []) for text in texts])
        moods = []
        for readings in self._start.readings(contexts, memory, [[*_GLAD, *_SORRY]] * len(texts)):
            glad, sorry = (np.logaddexp.reduce([readings[t].likelihoods.sum() for t in g]) for g in (_GLAD, _SORRY))
            moods.append(float(glad - sorry))
        return moods


def _is_opposite(said: str, taught: str, mood: float, taught_mood: float) -> bool:
    if mood * taught_mood < 0 and abs(mood - taught_mood) > 2 * _CLEAR_MOOD:
        return True
    ours, theirs = ({t.keys[0] for t in tokenise(text) if t.kind == ADJECTIVE} for text in (said, taught))
    if ours and theirs and not any(one in other or other in one for one in ours for other in theirs):
        return True
    # 眠れません and 寝つきが悪い agree, though only one is negative.
    verbs = [{token.keys[0] for token in tokenise(text) if token.kind == VERB} for text in (said, taught)]
    is_same_complaint = max(mood, taught_mood) < -_CLEAR_MOOD and verbs[0].isdisjoint(verbs[1])
    return bool(_DENIAL.search(said)) != bool(_DENIAL.search(taught)) and not is_same_complaint


def _is_misplaced(reply: str, lesson: Lesson, said: str) -> bool:
    """犬はかわいいですね is no reply to someone who has a cat."""
    nouns = (word.text for word in split_words(reply) if word.pos == "名詞" and word.usage != "副詞可能")
    return any(noun in lesson.turn and noun not in said for noun in nouns)


def _resembles(text: str, reply: str) -> bool:
    return SequenceMatcher(None, text, reply).ratio() >= _LEAST_RESEMBLANCE
