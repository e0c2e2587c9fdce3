"""From the network's probabilities over words to arguments that are whole phrases."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from dialogue.analysis.arguments import Argument, Predicate
from dialogue.analysis.encoding import NON_WORDS, ROLES, Indices, Window
from dialogue.morphology import fold
from dialogue.phrases import is_demonstrative, whole_brackets
from dialogue.turns import Span, Turn

CASES = ("NOM", "ACC", "DAT")
_FAINTEST = 0.01
_RIVAL_SHARE = 0.45


class Decoder:
    def __init__(self, turns: Sequence[Turn], window: Window, starts: NDArray[np.float32]) -> None:
        self._turns = turns
        self._window = window
        self._words_before = starts.argmax(axis=-1)

    def predicates(self, queries: Indices, probabilities: NDArray[np.float32]) -> list[Predicate]:
        found = []
        # Most words have no argument at all.
        has_any = (probabilities[:, : ROLES.index("HEAD"), NON_WORDS.index("none")] <= 0.5).any(axis=1)
        for query, by_role in zip(queries[has_any].tolist(), probabilities[has_any], strict=True):
            roles = (*CASES, "GEN", "COREF") if is_demonstrative(self._window.words, query) else (*CASES, "GEN")
            guesses = {role: self._best(by_role[ROLES.index(role)]) for role in roles}
            if arguments := {role: guess for role, guess in guesses.items() if guess}:
                word = self._window.words[query]
                found.append(Predicate(word.start, word.end, arguments))
        return found

    def lacked(self, queries: Indices, probabilities: NDArray[np.float32], start: int, end: int) -> list[Argument]:
        """What the words between two offsets say on average, the likeliest first."""
        window = self._window
        rows = [row for row, query in enumerate(queries.tolist()) if start <= window.words[query].start < end]
        if not rows:
            return []
        earlier = len(NON_WORDS) + int(np.searchsorted(window.word_turns, window.turn_count - 1))
        mean = probabilities[rows, ROLES.index("OMITTED"), :earlier].mean(axis=0)
        likely = [int(index) for index in np.flatnonzero(mean > _FAINTEST) if index >= len(NON_WORDS)]
        return sorted((self._argument(index, float(mean[index])) for index in likely), key=lambda a: -a.confidence)

    def _best(self, probabilities: NDArray[np.float32]) -> Argument | None:
        none = float(probabilities[NON_WORDS.index("none")])
        if none > 0.5:
            return None
        mentions = [
            self._argument(index, float(probabilities[index]))
            for index in np.flatnonzero(probabilities > _FAINTEST)
            if index != NON_WORDS.index("none")
        ]
        best, *others = sorted(_pool(mentions), key=lambda argument: -argument.confidence) or [Argument("", None, 0)]
        if best.confidence <= none:
            return None
        rivals = [o for o in others if o.confidence > best.confidence * _RIVAL_SHARE and not _names_part_of(o, best)]
        return replace(best, rivals=tuple(rivals))

    def _argument(self, index: int, probability: float) -> Argument:
        if index < len(NON_WORDS):
            return Argument(NON_WORDS[index], None, probability)
        words, word_turns = self._window.words, self._window.word_turns
        last = index - len(NON_WORDS)
        while self._shares_piece_with_next(last):
            last += 1
        first = last - self._words_before[last]
        while self._shares_piece_with_next(first - 1):
            first -= 1
        turn = len(self._turns) - self._window.turn_count + int(word_turns[last])
        span = Span(turn, *whole_brackets(self._turns[turn].shown, words[first].start, words[last].end))
        return Argument(self._turns[turn].shown[span.start : span.end], span, probability)

    def _shares_piece_with_next(self, word: int) -> bool:
        """The network cannot tell apart nouns inside one subword, such as 株式 and 会社, so a phrase takes both."""
        words, pieces = self._window.words[word : word + 2], self._window.word_table[word : word + 2]
        return len(words) == 2 and pieces[0, 1] == pieces[1, 0] and words[0].is_nominal and words[1].is_nominal


def _pool(mentions: Sequence[Argument]) -> list[Argument]:
    """Mentions of one thing share its probability, so each name gathers that of its repeats and short forms."""
    likeliest: dict[tuple[str, bool], Argument] = {}
    for mention in sorted(mentions, key=lambda mention: -mention.confidence):
        likeliest.setdefault((fold(mention.text), mention.span is None), mention)
    pooled = []
    for name in likeliest.values():
        # A short form that is far likelier than the long one is not short for it.
        parts = [m for m in mentions if _names_part_of(m, name) and m.confidence < 10 * name.confidence]
        pooled.append(replace(name, confidence=min(sum(part.confidence for part in parts), 1.0)))
    return pooled


def _names_part_of(short: Argument, long: Argument) -> bool:
    if short.span is None or long.span is None:
        return short.span is long.span and short.text == long.text
    if short.span.turn == long.span.turn and long.span.start <= short.span.start and short.span.end < long.span.end:
        return False
    return fold(short.text) in fold(long.text)
