"""Every proposal for a turn that the guards let through."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from dialogue.completion import guards
from dialogue.completion.grammar.options import options_in
from dialogue.completion.grammar.parse import Sentence
from dialogue.completion.lacking import support_for
from dialogue.completion.placement import Placer, place_by_grammar
from dialogue.completion.proposers.answers import propose_answers
from dialogue.completion.proposers.choices import propose_choices
from dialogue.completion.proposers.fragments import propose_fragments
from dialogue.completion.proposers.habits import Habit, propose_habits
from dialogue.completion.proposers.pointed import Pointed
from dialogue.completion.proposers.proposal import Proposal
from dialogue.completion.proposers.referents import propose_referents
from dialogue.completion.proposers.returns import propose_returns
from dialogue.completion.scene import Scene, Thing
from dialogue.completion.subjects import is_proposed, subjects_of
from dialogue.morphology import fold

_SURE = 0.8
_TRANSACTION = re.compile("申し?込|申請|予約|注文|購入|契約|解約|登録|買|頼|お?願|くだ|下さ|キャンセル")
_TERMS = re.compile("いくら|かか[りる]|料金|値段|手数料|費用|いつまで|期限|締め?切")


def proposals_for(
    scene: Scene, pointed: Sequence[Pointed], placer: Placer = place_by_grammar, *, habits: Sequence[Habit] = ()
) -> list[Proposal]:
    if not scene.now or not scene.sentences:
        return []
    pointing = list(propose_habits(scene, habits)) or list(propose_choices(scene)) or list(propose_returns(scene))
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
    yield thing.text.isascii() and thing.text.count(" ") > 3 and not (thing.text.istitle() or thing.text.isupper())
    yield guards.is_example(scene.turns[thing.turn], thing.span.start, thing.span.end)
    if kind == "answer":
        return
    yield guards.is_dismissed(scene.turns[:-1], thing.text)
    if kind == "return":
        return
    yield thing.turn < scene.topic_start
    sentence = scene.typed.sentence_of(proposal.anchor)
    yield guards.is_refusal(scene.typed.between(sentence.first, sentence.stop)) and not (
        kind == "topic" and guards.is_relaxing(sentence.text) and scene.own(sentence)
    )
    yield kind == "offer" and guards.says_no(scene.typed.text)
    yield any(_misfits(scene, proposal, thing, sentence))
    # After something else has been said, よろしくお願いします only closes the turn.
    is_closing = sentence is not scene.sentences[0] and sentence.text.startswith(("よろしく", "宜しく"))
    yield is_closing and not (thing.turn in scene.prompts and is_proposed(thing))
    yield _is_only_required(scene, proposal, thing, sentence)
    yield proposal.role == "yes" and guards.is_refusal(scene.typed.text)
    # These two misread many real turns, in which a noun only looks like a new subject or a name like a list.
    if support_for(scene, sentence, proposal.insertions[0]) < _SURE:
        yield _is_superseded(scene, thing, sentence.stop)
        yield _is_one_of_several(scene, thing)


def _misfits(scene: Scene, proposal: Proposal, thing: Thing, sentence: Sentence) -> Iterator[bool]:
    """Ways in which the sentence would be nonsense with the thing in it, however likely the thing is."""
    role, mention, anchor = proposal.role, thing.mention, scene.typed.words[proposal.anchor]
    yield guards.asks_for_a_person(sentence.text)
    yield role in ("yes", "TOPIC") and thing.share_in(scene.typed.shown) > 0.5
    yield role == "TOPIC" and scene.typed.words[sentence.lead].pos in ("助詞", "助動詞")
    yield role == "TOPIC" and not re.search(r"[^\W\d]", sentence.text)
    # イヤホン借りたい has its object, though no particle marks it.
    is_unmarked = any(m.is_thing and m.last + 1 == proposal.anchor for m in scene.own(sentence))
    yield role in ("ACC", "NOM") and is_unmarked
    # ストリートですか has named the ストリートピアノ.
    first = mention.said.words[mention.core]
    yield role in ("NOM", "TOPIC") and first.pos == "名詞" and len(first.text) > 2 and first.text in sentence.text
    # A difference is between two things, and nobody orders a price.
    yield role == "GEN" and anchor.lemma in ("違い", "差") and "と" not in thing.text
    yield mention.sort == "attribute" and anchor.lemma in ("注文", "購入", "買う")


def _is_only_required(scene: Scene, proposal: Proposal, thing: Thing, sentence: Sentence) -> bool:
    """After 学生証をご提示ください, it is not the 学生証 that the user applies for, or asks the price of."""
    is_required = thing.mention.cue == "needed" and scene.turns[thing.turn].speaker == "bot" and not is_proposed(thing)
    anchor = scene.typed.words[proposal.anchor]
    return is_required and bool(_TRANSACTION.match(scene.typed.text, anchor.start) or _TERMS.search(sentence.text))


def _is_one_of_several(scene: Scene, thing: Thing) -> bool:
    """After 炊飯器か掃除機がおすすめです, nothing says which one 一つください means."""
    turn = scene.last_said(thing)
    said = scene.parses[turn]
    options = [fold(said.shown[start:end]) for start, end in options_in(said, loosely=False)]
    is_listed = any(thing.key in option for option in options) and sum(option in thing.key for option in options) < 2
    return is_listed and not all(thing.key in option for option in options) and thing.turn == turn


def _is_superseded(scene: Scene, thing: Thing, stop: int) -> bool:
    """Whether the user has since raised something else, which the bot may well not know. `stop` ends the sentence."""
    if scene.turns[thing.turn].speaker == "bot" and (thing.mention.sort == "name" or thing.turn in scene.prompts):
        return False
    since = [subjects_of(scene, turn)[:1] for turn in scene.earlier("user") if turn > scene.last_said(thing)]
    now = [
        s for s in subjects_of(scene, scene.now) if s.mention.last < stop and s.mention.particle in ("を", "の", "も")
    ]
    return any(
        subject.mention.cue in ("raised", "owner") and not subject.is_like(thing) for subject in chain(*since, now)
    )
