"""Completing a turn: grammar and the analyser propose, the guards refuse, and the judge weighs what is left."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from dialogue.analysis.analyser import MAX_TURN_CHARACTERS, Analyser
from dialogue.analysis.arguments import Analysis, Predicate
from dialogue.analysis.decoding import CASES
from dialogue.completion.judge import Judge, judge_for
from dialogue.completion.placement import Placer, place_by_grammar
from dialogue.completion.proposers.participants import participants
from dialogue.completion.proposers.proposal import Proposal
from dialogue.completion.result import KINDS, Completion, Kind
from dialogue.completion.scene import Scene
from dialogue.completion.selection import chosen, weighed
from dialogue.turns import Turn

# It gives the best F0.5 on the corpus that training leaves out.
DEFAULT_THRESHOLD = 0.5


class Completer:
    def __init__(
        self,
        analyser: Analyser,
        *,
        threshold: float = DEFAULT_THRESHOLD,
        insert_participants: bool = False,
        placer: Placer = place_by_grammar,
        judge: Judge | None = None,
    ) -> None:
        self.analyser = analyser
        self.judge = judge or judge_for(analyser)
        # The judge cannot read an analyser of format 1, whose own examples would otherwise go unheard.
        self._trusts_analyser = not analyser.finds_omissions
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
        if len(typed) > MAX_TURN_CHARACTERS or turns[-1].is_command:
            return Completion(typed)
        analysis = self.analyser.analyse(turns) if network else Analysis()
        if not insert:
            return Completion(typed, analysis.predicates)
        scene = Scene(turns, known=known, analysis=analysis)
        proposals = [
            p for p in weighed(scene, self.judge, self._place, trusting=self._trusts_analyser) if p.kind in kinds
        ]
        kept = chosen(scene, proposals, self._threshold)
        if self._insert_participants and "argument" in kinds:
            kept += participants(scene, self._place, self._threshold)
        insertions = sorted(
            (made for proposal in kept for made in proposal.insertions), key=lambda made: made.place.offset
        )
        return Completion(
            typed,
            tuple(_report(scene, predicate, kept) for predicate in analysis.predicates),
            tuple(insertions),
            tuple(Completion(typed, (), proposal.insertions) for proposal in proposals),
        )

    def completed(self, turns: Sequence[Turn], last: int) -> list[Turn]:
        """`turns`, with the user's among the `last` few completed, as a live bot would have done."""
        return [
            Turn("user", self.complete(turns[: number + 1]).text)
            if turn.speaker == "user" and number >= len(turns) - last
            else turn
            for number, turn in enumerate(turns)
        ]


def _report(scene: Scene, predicate: Predicate, kept: Sequence[Proposal]) -> Predicate:
    """Flag what was inserted. An argument that is a resolved demonstrative gives way to its referent."""
    arguments, sentence = dict(predicate.arguments), scene.typed.sentence_of(scene.typed.word_at(predicate.start))
    for proposal in kept:
        anchor, made = scene.typed.words[proposal.anchor], proposal.insertions[0]
        for role, argument in predicate.arguments.items():
            span = argument.span
            is_here = span is not None and span.turn == scene.now + scene.skipped
            if span and is_here and proposal.role == "COREF" and span.end == anchor.end:
                arguments[role] = replace(made.argument, inserted=True)
            elif not is_here and (span or made.span is None) and argument.text in made.argument.text:
                fills = anchor.start == predicate.start or (
                    proposal.role not in (*CASES, "GEN", "COREF")
                    and sentence is scene.typed.sentence_of(proposal.anchor)
                )
                arguments[role] = replace(argument, inserted=argument.inserted or fills)
    return replace(predicate, arguments=arguments)
