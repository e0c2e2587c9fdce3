"""Deciding which omitted arguments to write into a turn."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from dialogue.analysis.analyser import Analyser
from dialogue.analysis.arguments import Argument, Predicate
from dialogue.completion.placement import PARTICLES, Placer, place_by_grammar
from dialogue.completion.result import KINDS, Completion, Insertion, Kind, Mark
from dialogue.morphology import Word, fold, split_words
from dialogue.phrases import compound_start, is_demonstrative
from dialogue.turns import Turn

DEFAULT_THRESHOLD = 0.55
_PARTICIPANTS = {"speaker": "私", "listener": "あなた"}
# The corpora give these an argument, but as a user types them they are whole.
_COURTESY = re.compile("[分わ]か(?:りました|った)|了解|承知|かしこまり|ありがと|すみません|どうぞ|オッケー")
_NOT_THINGS = frozenset("事 物 方 所 為 訳 の 筈 積もり".split())


class Completer:
    def __init__(
        self,
        analyser: Analyser,
        *,
        threshold: float = DEFAULT_THRESHOLD,
        insert_participants: bool = False,
        placer: Placer = place_by_grammar,
    ) -> None:
        self.analyser = analyser
        self._threshold = threshold
        self._insert_participants = insert_participants
        self._place = placer

    def complete(
        self,
        turns: Sequence[Turn],
        *,
        insert: bool = True,
        kinds: Collection[Kind] = KINDS,
        known: Collection[str] = (),
        network: bool = True,
    ) -> Completion:
        """Complete the last of `turns` in the ways that `kinds` allows. `known` holds folded names of things."""
        typed = turns[-1].text
        if not network or not (predicates := self.analyser.analyse(turns)):
            return Completion(typed)
        words = split_words(typed)

        def chosen(least: float) -> list[Insertion]:
            return [found for found in self._choose(predicates, words, turns, least) if insert and found.kind in kinds]

        insertions = chosen(self._threshold)
        return Completion(
            typed,
            tuple(_report(predicate, predicates, insertions, len(turns) - 1) for predicate in predicates),
            tuple(sorted(insertions, key=lambda insertion: insertion.place.offset)),
            tuple(Completion(typed, (), (one,)) for one in sorted(chosen(0), key=lambda one: -one.confidence)),
        )

    def completed(self, turns: Sequence[Turn], last: int) -> list[Turn]:
        """`turns`, with the user's among the `last` few completed, as a live bot would have done."""
        return [
            Turn("user", self.complete(turns[: number + 1]).text)
            if turn.speaker == "user" and number >= len(turns) - last
            else turn
            for number, turn in enumerate(turns)
        ]

    def _choose(
        self, predicates: Sequence[Predicate], words: list[Word], turns: Sequence[Turn], least: float
    ) -> Iterator[Insertion]:
        indices = {word.start: index for index, word in enumerate(words)}
        wanted = [
            (role, indices[predicate.start], argument)
            for predicate in predicates
            if not _COURTESY.match(turns[-1].text, predicate.start)
            for role, argument in predicate.arguments.items()
            if argument.confidence >= least and not argument.rivals and self._is_missing(role, argument, turns)
        ]
        # Saying a thing once in a sentence is enough, and beside its demonstrative is the best place.
        written: set[tuple[int, str]] = set()
        for role, index, argument in sorted(wanted, key=lambda item: item[0] != "COREF"):
            phrase = argument.text if argument.span else _PARTICIPANTS[argument.text]
            sentence = sum(word.subpos == "句点" for word in words[:index])
            if not any(
                number == sentence and (fold(phrase) in text or text in fold(phrase)) for number, text in written
            ):
                written.add((sentence, fold(phrase)))
                if role == "COREF":
                    mark = Mark(words[index].end, f"={phrase}")
                else:
                    mark = Mark(words[compound_start(words, index)].start, phrase + PARTICLES[role])
                yield Insertion(
                    self._place(words, index, role, phrase),
                    phrase,
                    argument,
                    mark,
                    "reference" if role == "COREF" else "argument",
                )

    def _is_missing(self, role: str, argument: Argument, turns: Sequence[Turn]) -> bool:
        typed = fold(turns[-1].text)
        if argument.span is None:
            wanted = self._insert_participants and role in ("NOM", "ACC", "DAT") and argument.text in _PARTICIPANTS
            return wanted and _PARTICIPANTS[argument.text] not in typed
        if argument.span.turn == len(turns) - 1 or fold(argument.text) in typed:
            return False
        return _names_a_thing(turns[argument.span.turn].shown, argument.span.start, argument.span.end)


def _names_a_thing(text: str, start: int, end: int) -> bool:
    """A verb, a pronoun or a bare もの would add nothing that a classifier could use. A title can be anything."""
    words = [word for word in split_words(text[: end + 8]) if start < word.end and word.start < end]
    if not words or "\n" in text[start:end] or is_demonstrative(words, len(words) - 1):
        return False
    if "』" in text[end - 1 : end + 1]:
        return True
    if len(words) > 1 and any(word.is_nominal for word in words[:-1]):
        # A name may be tagged as anything, but a clause is no name.
        return words[-1].pos not in ("動詞", "形容詞", "助動詞") or all(word.subpos != "格助詞" for word in words)
    return words[-1].pos not in ("動詞", "形容詞", "助動詞", "代名詞", "感動詞") and words[-1].lemma not in _NOT_THINGS


def _report(
    predicate: Predicate, everyone: Sequence[Predicate], insertions: Sequence[Insertion], turn: int
) -> Predicate:
    """Flag what was inserted. An argument that is a resolved demonstrative gives way to its referent."""
    written = [insertion.argument for insertion in insertions]
    referents = {other.end: other.arguments["COREF"] for other in everyone if "COREF" in other.arguments}
    arguments = {}
    for role, argument in predicate.arguments.items():
        meant = referents.get(argument.span.end) if argument.span and argument.span.turn == turn else None
        shown = meant if meant and any(meant is other for other in written) else argument
        arguments[role] = replace(shown, inserted=any(shown is other for other in written))
    return replace(predicate, arguments=arguments)
