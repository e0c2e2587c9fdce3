"""What the judge sees of a proposal: a bag of named features."""

import re
from collections.abc import Iterator, Sequence

from dialogue.completion import guards
from dialogue.completion.grammar.parse import Parse, Sentence
from dialogue.completion.lacking import support_for
from dialogue.completion.proposers.pointed import Pointed, is_same
from dialogue.completion.proposers.proposal import Proposal
from dialogue.completion.scene import Scene, Thing
from dialogue.completion.subjects import described_from, is_introduced, subjects_of
from dialogue.morphology import Word

# The start of each feature that is too particular to learn from a corpus, and that a builder's examples teach.
TAUGHT = "taught "
_SUPPORTS = (0.01, 0.03, 0.08, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.93)
_WISH = re.compile("たい|ください|下さい|お願い|おねがい|教えて|[ほ欲]しい|希望|もらえ|いただけ|探して")
_REMARK = re.compile(r"(?:[ねよな]|かも|けど|笑)[ー~]*\W*$")


def features_of(scene: Scene, proposal: Proposal, pointed: Sequence[Pointed]) -> list[str]:
    sentence = scene.typed.sentence_of(proposal.anchor)
    kind, gap = proposal.kind, f"{proposal.kind}/{proposal.role}"
    found = [f"kind:{kind}", f"gap:{gap}", *filter(None, proposal.notes)]
    if kind in ("choice", "predicate", "correction"):
        # These are found by their wording, and the rest of the turn says little about them.
        found += [f"{kind} question:{sentence.is_question}"]
    else:
        found += [*_of_sentence(scene, sentence), *_of_gap(scene, proposal, sentence), *_of_prompt(scene)]
    if proposal.thing:
        found += _crossed(scene, proposal, proposal.thing, sentence)
        found += [*_of_thing(scene, proposal.thing, sentence), *_of_analyser(scene, proposal.thing, sentence, pointed)]
    if kind not in ("choice", "predicate", "correction", "return"):
        found += _of_lacking(scene, proposal, sentence) if scene.analysis.lacked else ["no analyser", f"unaided {gap}"]
    return list(dict.fromkeys([*found, *_particular(scene, proposal, sentence)]))


def _crossed(scene: Scene, proposal: Proposal, thing: Thing, sentence: Sentence) -> Iterator[str]:
    """Combinations that matter too much to leave to so small a network."""
    gap, act = f"{proposal.kind}/{proposal.role}", _act(sentence)
    has_things = any(mention.is_thing for mention in scene.own(sentence))
    is_fresh = scene.turns_back(scene.last_said(thing)) <= 2
    asked = [_act(said) for turn in list(scene.earlier("user"))[:1] for said in scene.parses[turn].sentences[-1:]]
    yield from (f"act:{act}", f"earlier act:{asked}", f"{gap} {act} things:{has_things}")
    for way in (note for note in proposal.notes if note.startswith(("found as", "fit"))):
        yield from (f"{gap} {way}", f"{way} {act} things:{has_things}", f"{way} fresh:{is_fresh} {asked}")
    is_aside = not any(thing.key in scene.folded[turn] for turn in scene.earlier("user")) and not is_introduced(
        thing.mention
    )
    if is_aside and any(subjects_of(scene, turn) for turn in list(scene.earlier("user"))[:2]):
        yield from ("aside", f"aside {gap}", f"aside {act}")


def _act(sentence: Sentence) -> str:
    return (
        "wish"
        if _WISH.search(sentence.text)
        else "question"
        if sentence.is_question
        else "remark"
        if _REMARK.search(sentence.text)
        else "statement"
    )


def _at_least(name: str, value: float, *edges: float) -> Iterator[str]:
    return (f"{name}>={edge}" for edge in edges if value >= edge)


def _surest(pointed: Sequence[Pointed], sentence: Sentence) -> float:
    return max((p.argument.confidence for p in pointed if sentence.first <= p.gap.word < sentence.stop), default=0)


def _shape(word: Word) -> str:
    """Nouns are what differs between domains, so only their class is seen."""
    return f"{word.pos}/{word.subpos}" if word.is_nominal and word.pos != "代名詞" else word.lemma


def _ending(said: Parse, sentence: Sentence) -> Iterator[str]:
    words = [word for word in said.words[sentence.lead : sentence.stop] if not word.is_symbol][-6:]
    shapes = [_shape(word) for word in words]
    yield from shapes
    yield from ("+".join(shapes[-count:]) + "$" for count in (1, 2, 3))


def _of_sentence(scene: Scene, sentence: Sentence) -> Iterator[str]:
    typed, own = scene.typed, scene.own(sentence)
    yield f"sentence:{min(scene.sentences.index(sentence), 2) if sentence in scene.sentences else 0}"
    yield f"question:{sentence.is_question}/{bool(sentence.question_word)}"
    yield f"question word:{sentence.question_word}"
    yield f"opener:{typed.between(sentence.first, sentence.lead).strip('、, ')}"
    yield f"turn opens:{_shape(typed.words[0])}"
    if sentence.text:
        yield f"starts:{_shape(typed.words[sentence.lead])}"
    yield from _at_least("length", len(sentence.text), 7, 11, 16, 24, 36)
    yield from _at_least("own things", sum(mention.is_thing for mention in own), 1, 2, 3)
    for mention in own:
        yield from (
            f"own:{mention.sort}",
            f"own:{mention.sort}/{mention.particle}",
            f"own cue:{mention.sort}/{mention.cue}",
        )
    yield from (f"ends:{shape}" for shape in _ending(typed, sentence))
    if guards.is_refusal(sentence.text):
        yield "refuses"
    for subject in subjects_of(scene, scene.now):
        if subject.mention.last < sentence.first:
            yield f"subject before:{subject.mention.cue}"
            yield "subject before"


def _of_gap(scene: Scene, proposal: Proposal, sentence: Sentence) -> Iterator[str]:
    words, anchor = scene.typed.words, proposal.anchor
    offset = proposal.insertions[0].place.offset
    yield f"at start:{not sentence.text or offset <= words[sentence.lead].start}"
    if proposal.role not in ("TOPIC", ""):
        yield f"anchor:{words[anchor].lemma}"
        yield f"anchor class:{proposal.role}/{words[anchor].pos}/{words[anchor].usage}"
        yield f"after anchor:{proposal.role}/{''.join(map(_shape, words[anchor + 1 : anchor + 2]))}"
        yield f"before anchor:{proposal.role}/{_shape(words[anchor - 1]) if anchor > sentence.lead else ''}"


def _of_prompt(scene: Scene) -> Iterator[str]:
    for _, said, sentence in scene.prompt_sentences():
        yield f"prompt:{sentence.is_question}/{sentence.question_word}"
        yield from (f"prompt ends:{shape}" for shape in _ending(said, sentence) if "+" in shape)
        break
    prompt = "".join(scene.parses[turn].text for turn in scene.prompts)
    if re.search("ませんでした|ございません(?!か)|ありません(?!か)|できません(?!か)|なさそう|申し訳", prompt):
        yield "prompt has bad news"
    if re.search(
        "ござい|いたし|致し|でしょう|ください|かしこまり|承知|いかが|おります",
        "".join(scene.folded[turn] for turn in scene.earlier("bot")),
    ):
        yield "bot serves"
    if not re.search("です|ます|ませ|まし|でし|ください", prompt):
        yield "prompt is casual"
    if re.search("それとも|どちら[がにを]|どっち", prompt):
        yield "prompt has options"


def _of_thing(scene: Scene, thing: Thing, sentence: Sentence) -> Iterator[str]:
    mention, speaker = thing.mention, scene.turns[thing.turn].speaker
    source, last_said = mention.said.sentence_of(mention.last), scene.last_said(thing)
    yield from (
        f"said by:{speaker}",
        f"sort:{mention.sort}",
        f"cue:{speaker}/{mention.cue}",
        f"particle:{speaker}/{mention.particle}",
    )
    yield f"source:{speaker}/{source.is_question}/{bool(source.question_word)}"
    yield f"described:{described_from(mention) < mention.core}/{mention.first < mention.core}"
    yield from _at_least("back", scene.turns_back(thing.turn), 2, 3, 4, 6, 9)
    yield from _at_least("last said", scene.turns_back(last_said), 2, 3, 4, 6)
    yield from _at_least("thing length", len(thing.text), 2, 3, 5, 9, 16)
    yield from _at_least("sentences after", sum(s.first > mention.last for s in mention.said.sentences), 1, 2)
    sayers = [turn.speaker for turn, text in zip(scene.turns[:-1], scene.folded, strict=False) if thing.key in text]
    yield from _at_least("times said", len(sayers), 2, 3)
    if len(set(sayers)) > 1:
        yield "said by both"
    if mention.text[-1] in "』」":
        yield "title"
    if mention.said.text[mention.start - 1 : mention.start] in ("と", "か", "や") or mention.particle in ("か", "や"):
        yield "one of several"
    newer = [found[0] for turn in scene.earlier("user") if turn > last_said and (found := subjects_of(scene, turn))]
    yield from _at_least("newer subjects", len(newer), 1, 2)
    yield from (f"newer cue:{subject.mention.cue}" for subject in newer)
    if any(
        is_introduced(other.mention)
        for turn in scene.earlier("bot")
        if turn > last_said
        for other in scene.things_in(turn)
    ):
        yield "newer offer"
    yield f"typed already:{round(2 * thing.share_in(scene.typed.shown) + 0.4)}"
    if mention.head in sentence.text:
        yield "head typed"
    verbs = {
        w.lemma
        for w in mention.said.words[mention.last + 1 : source.stop]
        if w.subpos == "一般" or w.usage == "サ変可能"
    }
    if any(word.lemma in verbs for word in scene.typed.words[sentence.lead : sentence.stop]):
        yield "predicate echoed"


def _of_analyser(scene: Scene, thing: Thing, sentence: Sentence, pointed: Sequence[Pointed]) -> Iterator[str]:
    if not scene.analysis.lacked:
        return
    same = [found for found in pointed if is_same(found.thing, thing)]
    yield from _at_least("pointed", _surest(same, sentence), 0.2, 0.5, 0.7, 0.85, 0.95)
    yield from _at_least("other pointed", _surest([p for p in pointed if p not in same], sentence), 0.2, 0.5, 0.85)
    if not _surest(same, sentence):
        yield "pointed elsewhere" if same else "not pointed"


def _of_lacking(scene: Scene, proposal: Proposal, sentence: Sentence) -> Iterator[str]:
    made = proposal.insertions[0]
    support = support_for(scene, sentence, made)
    elsewhere = max((support_for(scene, other, made) for other in scene.sentences[:6] if other != sentence), default=0)
    rest = sum(found.confidence for found in scene.lacked_by(sentence)) - support
    group = "answer" if proposal.kind == "answer" else "referent"
    yield f"analysed {group}"
    yield from _at_least(f"lacked {group}", support, *_SUPPORTS)
    yield from _at_least("lacked", support, *_SUPPORTS)
    yield from _at_least("lacked elsewhere", elsewhere, 0.1, 0.3, 0.6)
    yield from _at_least("other lacked", rest, 0.05, 0.15, 0.3, 0.5, 0.75)


def _particular(scene: Scene, proposal: Proposal, sentence: Sentence) -> Iterator[str]:
    start = f"{TAUGHT}{proposal.kind}"
    way = f"{start} {next((note for note in proposal.notes if note.startswith('found as')), '')}"
    prompt = next((found.text for _, _, found in scene.prompt_sentences()), "")
    words = scene.typed.words[proposal.anchor : min(proposal.anchor + 2, sentence.stop)]
    phrase = proposal.insertions[0].phrase
    yield f"{way} words:{'+'.join(word.lemma for word in words)}"
    yield f"{way} sentence:{sentence.text.rstrip('。.!?')}"
    yield f"{start} {phrase} prompt:{prompt}"
