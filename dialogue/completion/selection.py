"""Weighing the proposals for a turn, and choosing those that are written into it together."""

from collections.abc import Sequence

from dialogue.completion.features import features_of
from dialogue.completion.judge import Judge
from dialogue.completion.placement import Placer, place_by_grammar
from dialogue.completion.proposers.pointed import is_same, pointed_at
from dialogue.completion.proposers.proposal import Proposal
from dialogue.completion.proposing import proposals_for
from dialogue.completion.scene import Scene
from dialogue.morphology import fold

# Two things this close in one gap are a toss-up, and neither is written.
_TOO_CLOSE = 0.04
_BY_WORDING = ("choice", "return", "correction")


def weighed(scene: Scene, judge: Judge, placer: Placer = place_by_grammar, *, trusting: bool = False) -> list[Proposal]:
    """The likeliest first. When `trusting`, what the analyser points at is at least as likely as it says."""
    pointed, proposals = list(pointed_at(scene)), []
    for proposal in proposals_for(scene, pointed, placer, habits=judge.habits):
        trusted = [
            found.argument.confidence
            for found in pointed
            if trusting
            and proposal.thing
            and found.gap.word == proposal.anchor
            and is_same(found.thing, proposal.thing)
        ]
        proposals.append(proposal.weighed(max([judge(features_of(scene, proposal, pointed)), *trusted])))
    return sorted(proposals, key=lambda proposal: -proposal.confidence)


def chosen(scene: Scene, likeliest_first: Sequence[Proposal], threshold: float) -> list[Proposal]:
    """A sentence gains one thing, and a turn nothing twice. What the user plainly points at comes first."""
    likely = [proposal for proposal in likeliest_first if proposal.confidence >= threshold]
    kept: list[Proposal] = []
    for proposal in sorted(likely, key=lambda proposal: proposal.kind not in _BY_WORDING):
        if not any(_clashes(scene, proposal, other) for other in kept) and not any(
            _ties(proposal, other) for other in likely
        ):
            kept.append(proposal)
    return kept


def _clashes(scene: Scene, proposal: Proposal, kept: Proposal) -> bool:
    one, other = (fold(each.insertions[0].phrase) for each in (proposal, kept))
    if (
        one in other
        or other in one
        or (kept.kind in _BY_WORDING and proposal.kind in ("argument", "topic", "offer", "answer"))
    ):
        return True
    is_apart = proposal.kind == kept.kind and proposal.kind in ("choice", "answer") and proposal.anchor != kept.anchor
    return scene.typed.sentence_of(proposal.anchor) is scene.typed.sentence_of(kept.anchor) and not is_apart


def _ties(proposal: Proposal, other: Proposal) -> bool:
    if not (proposal.thing and other.thing) or proposal.thing.is_like(other.thing) or proposal.kind in _BY_WORDING:
        return False
    same_gap = (proposal.anchor, proposal.role) == (other.anchor, other.role) and proposal.role != ""
    return same_gap and other.confidence > proposal.confidence - _TOO_CLOSE
