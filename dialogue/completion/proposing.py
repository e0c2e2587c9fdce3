"""Every proposal for a turn that the guards let through."""

from collections.abc import Iterator, Sequence

from dialogue.completion import guards
from dialogue.completion.grammar.options import options_in
from dialogue.completion.placement import Placer, place_by_grammar
from dialogue.completion.proposers.answers import propose_answers
from dialogue.completion.proposers.choices import propose_choices
from dialogue.completion.proposers.fragments import propose_fragments
from dialogue.completion.proposers.pointed import Pointed
from dialogue.completion.proposers.proposal import Proposal
from dialogue.completion.proposers.referents import propose_referents
from dialogue.completion.proposers.returns import propose_returns
from dialogue.completion.scene import Scene, Thing
from dialogue.completion.subjects import subjects_of
from dialogue.morphology import fold


def proposals_for(scene: Scene, pointed: Sequence[Pointed], placer: Placer = place_by_grammar) -> list[Proposal]:
    if not scene.now or not scene.sentences:
        return []
    pointing = list(propose_choices(scene)) or list(propose_returns(scene))
    others = [*propose_fragments(scene), *propose_answers(scene), *propose_referents(scene, pointed, placer)]
    return [proposal for proposal in (*pointing, *others) if not any(_objections(scene, proposal))]


def _objections(scene: Scene, proposal: Proposal) -> Iterator[bool]:
    thing, kind = proposal.thing, proposal.kind
    yield (
        kind != "return"
        and scene.break_offset is not None
        and proposal.insertions[0].place.offset > scene.break_offset - (proposal.role != "yes")
    )
    if thing is None:
        return
    yield thing.key.removeprefix("お").removeprefix("ご") in scene.folded[-1]
    # An English sentence is no name.
    yield thing.text.isascii() and thing.text.count(" ") > 3
    yield guards.is_example(scene.turns[thing.turn], thing.span.start, thing.span.end)
    if kind == "answer":
        return
    yield guards.is_dismissed(scene.turns[:-1], thing.text)
    if kind == "return":
        return
    yield thing.turn < scene.topic_start
    sentence = scene.typed.sentence_of(proposal.anchor)
    yield guards.is_refusal(sentence.text) and not (
        kind == "topic" and guards.is_relaxing(sentence.text) and scene.own(sentence)
    )
    yield kind == "offer" and guards.says_no(scene.typed.text)
    yield proposal.role == "yes" and guards.is_refusal(scene.typed.text)
    yield _is_superseded(scene, thing)
    yield _is_one_of_several(scene, thing)


def _is_one_of_several(scene: Scene, thing: Thing) -> bool:
    """After 炊飯器か掃除機がおすすめです, nothing says which one 一つください means."""
    turn = scene.last_said(thing)
    said = scene.parses[turn]
    options = [fold(said.shown[start:end]) for start, end in options_in(said, loosely=False)]
    is_listed = any(thing.key in option for option in options) and sum(option in thing.key for option in options) < 2
    return is_listed and not all(thing.key in option for option in options) and thing.turn == turn


def _is_superseded(scene: Scene, thing: Thing) -> bool:
    """Whether the user has since raised something else, which the bot may well not know."""
    if thing.mention.sort == "name" and scene.turns[thing.turn].speaker == "bot":
        return False
    return any(
        subject.mention.cue in ("raised", "owner") and not subject.is_like(thing)
        for turn in scene.earlier("user")
        if turn > scene.last_said(thing)
        for subject in subjects_of(scene, turn)[:1]
    )
