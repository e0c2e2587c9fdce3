"""Arguments, references, topics and offers: each likely thing in each gap, whether grammar or the analyser found it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from dialogue.completion.grammar.parse import Sentence
from dialogue.completion.lacking import lacked_things
from dialogue.completion.placement import PARTICLES, Place, Placer, beside, is_between_phrases
from dialogue.completion.proposers.gaps import Gap, gaps_in, is_grammatical
from dialogue.completion.proposers.pointed import Pointed, is_same
from dialogue.completion.proposers.proposal import Proposal, insertion
from dialogue.completion.result import Kind, Mark
from dialogue.completion.scene import Scene, Thing
from dialogue.completion.subjects import antecedents, is_proposed
from dialogue.phrases import compound_start

_SENTENCES = 4
_ACCEPTING = ("please", "good", "so")
# What these are said of keeps が. Any other quality is said of a topic, as in 梨は甘いですね.
_FEELINGS = frozenset("好き 大好き 嫌い 苦手 得意 欲しい 必要 良い 無い 心配".split())
_YES = re.compile(r"(?:あ、)?(?:はい|ええ|うん|そうですね)(?=[、。!\s])")
_TAKEN = re.compile(
    r"(?:で|に|を|が|は)?、?(?:ぜひ|是非|とても)?(?:お願|おねが|いい|良い|よい|結構|大丈夫|構|かま|し[まてよ]|決め|くだ|下さ|頼|あると|助か|\W*$)"
)
_ACTION = re.compile(
    r"[をはもに]、?[おご]?(?P<verb>(?:[一-龥][いきしちり])?[一-龥ァ-ヶー]+[ぁ-ん]{0,2}?|つなぎ)(?:いた|致|させていただき|され|なさい)?し?ま(?:しょう|す)"
)
_PLAIN_ACTIONS = re.compile(
    "探|調べ|検索|用意|手配|案内|付|追加|[取と]り?$|持|出|希望|利用|紹介|注文|購入|選|使|求|御座"
)


def propose_referents(scene: Scene, pointed: Sequence[Pointed], placer: Placer) -> Iterator[Proposal]:
    """A thing is proposed once in a sentence, in the gap that suits it best."""
    lacked = {sentence: list(lacked_things(scene, sentence)) for sentence in scene.sentences[:_SENTENCES]}
    things = _things(scene, [*chain(*lacked.values()), *(found.thing for found in pointed)])
    yield from _agreed_to(scene, things)
    for sentence, wanted in lacked.items():
        gaps = list(gaps_in(scene, sentence))
        own = [found for found in pointed if sentence.lead <= found.gap.word < sentence.stop]
        # What is accepted straight after an offer is that offer.
        accepts = any(
            gap.role in _ACCEPTING or (gap.role == "COREF" and _TAKEN.match(scene.typed.after(gap.word)))
            for gap in gaps
        )
        offered = [thing for thing, labels in things if accepts and "offer" in labels and is_proposed(thing)]
        for thing, labels in things:
            is_lacked = any(is_same(thing, other) for other in wanted)
            found = [each.gap for each in own if is_same(each.thing, thing)]
            if is_lacked or (thing in offered if offered else labels or found):
                ranked = sorted(
                    [*(gap for gap in found if is_grammatical(scene, gap)), *gaps],
                    key=lambda gap: (gap.role != "COREF", not _is_accepting(gap, found)),
                )
                made = (_filled(scene, sentence, gap, thing, labels, placer) for gap in ranked)
                if best := next(filter(None, made), None):
                    yield best


def _agreed_to(scene: Scene, things: list[tuple[Thing, list[str]]]) -> Iterator[Proposal]:
    """A yes that goes on to something else has still taken the offer."""
    agreed = _YES.match(scene.typed.text)
    if not agreed or any(gap.role in (*_ACCEPTING, "COREF") for gap in gaps_in(scene, scene.sentences[0])):
        return
    for thing, labels in things:
        if "offer" in labels and is_proposed(thing) and not (after := _asked_for(thing)).endswith("よう"):
            made = insertion(scene, "offer", thing.span, Place(agreed.end(), "、", after[:-1] + "で"))
            yield Proposal((made,), scene.sentences[0].lead, ("found as:offer", "proposed:True"), thing, "yes")


def _is_accepting(gap: Gap, found: Sequence[Gap]) -> bool:
    """Whether the gap is an お願いします that stands alone, with nothing before it that lacks the thing."""
    return gap.role in _ACCEPTING and all(other.word >= gap.word for other in found)


def _things(scene: Scene, pointed: Sequence[Thing]) -> list[tuple[Thing, list[str]]]:
    """Each distinct thing, with the ways in which grammar found it."""
    distinct: dict[str, tuple[Thing, list[str]]] = {}
    for label, thing in antecedents(scene).items():
        for other in (found for found in pointed if is_same(found, thing)):
            # The analyser knows best where an odd name begins and ends, and grammar where a description does.
            if len(other.key) > len(thing.key):
                thing = replace(other, mention=replace(other.mention, cue=other.mention.cue or thing.mention.cue))
                break
        key = next((key for key, (other, _) in distinct.items() if is_same(other, thing)), thing.key)
        distinct.setdefault(key, (thing, []))[1].append(label)
    for found in pointed:
        # What is meant by the ヨガ of ヨガのクラス is the class.
        if not any(is_same(found, t) or t.key == f"{found.key}の{t.mention.head}" for t, _ in distinct.values()):
            distinct[found.key] = (found, [])
    return list(distinct.values())


def _filled(
    scene: Scene, sentence: Sentence, gap: Gap, thing: Thing, labels: list[str], placer: Placer
) -> Proposal | None:
    typed, word = scene.typed, scene.typed.words[gap.word]
    has_topic = any(mention.particle in ("は", "って") for mention in scene.own(sentence))
    has_topic = has_topic or sentence.text.rstrip("?。").endswith("は")
    is_offer = thing.turn in scene.prompts and any(label.endswith("offer") for label in labels)
    kind: Kind = "argument"
    mark = None
    if gap.role == "COREF":
        kind, place = "offer" if is_offer and _TAKEN.match(typed.after(gap.word)) else "reference", beside(word)
    elif gap.role == "TOPIC":
        kind, place = "topic", Place(word.start, "", "は、" if has_topic or len(sentence.text) > 14 else "は")
    elif gap.role in _ACCEPTING:
        if gap.role == "good" and word.start > typed.words[sentence.lead].start:
            return None
        kind = "offer" if is_offer else "argument"
        place = Place(word.start, "", {"good": "、", "so": "は、"}.get(gap.role) or _asked_for(thing))
    else:
        place = placer(typed.words, gap.word, gap.role, thing.text)
        if place.before and thing.mention.sort != "name":
            # タクシーを予約 may mean a firm that was named, but プリンターを返品 means a プリンター.
            return None
        is_judged = sentence.is_question or (word.pos in ("形容詞", "形状詞") and word.lemma not in _FEELINGS)
        if place.after == "が" and is_judged and not has_topic and "、" not in typed.after(gap.word):
            # A topic comes before a question word.
            is_asked = typed.words[sentence.lead].start < place.offset and sentence.question_word
            place = replace(place, after="は", offset=typed.words[sentence.lead].start if is_asked else place.offset)
        mark = Mark(typed.words[compound_start(typed.words, gap.word)].start, thing.text + PARTICLES[gap.role])
    if not place.before:
        index = typed.word_from(place.offset)
        if index < sentence.lead:
            place = replace(place, offset=typed.words[sentence.lead].start)
        elif index > sentence.lead and not is_between_phrases(typed.words, index):
            return None
    notes = (*(f"found as:{label}" for label in labels or ["pointed"]), f"proposed:{is_offer and is_proposed(thing)}")
    return Proposal((insertion(scene, kind, thing.span, place, mark),), gap.word, notes, thing, gap.role)


def _asked_for(thing: Thing) -> str:
    """After 炊飯器を交換しましょうか, お願いします asks for an exchange and not for a 炊飯器."""
    said, last = thing.mention.said, thing.mention.last
    action = _ACTION.match(said.after(last))
    if action and not _PLAIN_ACTIONS.match(action["verb"]):
        verb = said.words[said.word_at(thing.mention.end + action.end("verb") - 1)]
        return (
            f"{'に' if action[0][0] == 'に' else 'を'}{verb.base}よう"
            if verb.pos == "動詞"
            else f"の{action['verb'].removesuffix('し')}を"
        )
    return "で" if re.match("で|に(?:なさ|いた|致|し)|が(?:よろし|宜し|いい|良い)", said.after(last)) else "を"
