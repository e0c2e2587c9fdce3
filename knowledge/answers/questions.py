"""A sentence that asks something."""

import re
from dataclasses import dataclass

from knowledge.answers.terms import Term
from knowledge.answers.utterance import Utterance

_POINTS = re.compile(
    r"(そこ|ここ|そちら|こちら|それ|これ)(の|は|に|、|って|から一|だと|(?=[一-龥ァ-ヶ]))|(?<![ぁ-ん])[そこ]の(?![中うほ他])|(さっき|先ほど|先程|例)の|あれ(は|って|の)"
)


@dataclass(frozen=True)
class Question:
    """The words `first` up to `last` of a turn. `strangers` are those that nothing explains.

    A question that `is_general`, such as どんな商品？, names no attribute.
    """

    utterance: Utterance
    first: int
    last: int
    terms: list[Term]
    kinds: dict[int, str]
    strangers: list[int]
    is_general: bool = False

    @property
    def text(self) -> str:
        return self.utterance.text(self.first, self.last)

    @property
    def points(self) -> bool:
        """Whether it points at what is being discussed, with a word such as そちら."""
        return bool(_POINTS.search(self.text))

    @property
    def names_column(self) -> bool:
        return any(term.columns and term.role != "value" for term in self.terms)

    def has(self, name: str) -> bool:
        return any(name in classes for classes in self.utterance.classes[self.first : self.last])

    def after(self, last: int) -> str:
        """What follows the noun that goes on from word `last`."""
        words = self.utterance.words
        while last < self.last and words[last].is_nominal and last not in self.kinds:
            last += 1
        return self.utterance.text(last, min(last + 3, self.last))
