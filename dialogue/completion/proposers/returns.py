"""Return: さっきのやつ and 壊れたのは go back to an earlier subject."""

import re
from collections.abc import Iterator

from dialogue.completion.grammar.mentions import mentions_in
from dialogue.completion.guards import is_example
from dialogue.completion.placement import Place
from dialogue.completion.proposers.proposal import Proposal, insertion
from dialogue.completion.scene import Scene, Thing
from dialogue.completion.subjects import in_full, is_introduced, offers_of, subjects_of

_ONE = r"(?:やつ|奴|ヤツ|方(?![法向面角])|ほう|もの|物|件|話|ところ|とこ|商品|品)"
_EARLIER = re.compile(
    r"(?:(?P<first>(?:一番)?(?:最初|はじめ|初め))|さっき|先ほど|先程|さきほど|(?<![一-龥])前|例)"
    rf"(?:の|に?(?:言っ|聞い|見|話し|教え|紹介|おすすめ|勧め|伺っ|出|調べ)[ぁ-ん]{{0,9}}?[たる])(?P<one>{_ONE}|の|(?=[はをがもでにっ]|\W|$))?"
)
_DESCRIBED = re.compile(rf"の(?=[はをも]|って|が|、)|{_ONE}(?=[はをがもでにっの]|\W|$)")
_LIGHT = ("為る", "居る", "有る", "成る", "言う", "無い", "良い", "出来る", "仕舞う", "来る", "頂く", "貰う", "呉れる")


def propose_returns(scene: Scene) -> Iterator[Proposal]:
    typed = scene.typed
    if (found := _EARLIER.search(typed.text)) and typed.is_edge(found.start()):
        named = next((m for m in mentions_in(typed) if m.start <= found.end() < m.end), None)
        if found["one"] is not None and not (named and named.is_thing):
            thing, end, how = earlier_subject(scene, first=bool(found["first"])), found.end(), "one"
        elif named and named.is_thing:
            thing, end, how = _called(scene, named.head, first=bool(found["first"])), named.end, "named"
        else:
            yield from _described(scene)
            return
        if thing:
            yield _proposal(scene, thing, end, (f"return:{how}", f"return word:{found[0][:2]}"))
    else:
        yield from _described(scene)


def _described(scene: Scene) -> Iterator[Proposal]:
    typed = scene.typed
    for found in list(_DESCRIBED.finditer(typed.text, 1))[:3]:
        last = typed.word_at(found.start() - 1)
        is_past = typed.words[last].lemma == "た"
        if typed.is_edge(found.start()) and (
            is_past or (typed.words[last].pos == "形容詞" and found[0] in ("やつ", "の"))
        ):
            words = [
                w
                for w in typed.words[max(last - 4, 0) : last + 1]
                if w.pos in ("動詞", "形容詞", "形状詞") or w.usage == "サ変可能"
            ]
            telling = next((word for word in reversed(words) if word.lemma not in _LIGHT), None)
            if telling and (thing := _described_by(scene, telling.lemma)):
                notes = ("return:described", f"return by:{is_past}/{found[0]}")
                yield _proposal(scene, thing, found.end(), notes)


def _raised(scene: Scene) -> list[Thing]:
    """Each distinct subject and offer, the latest first."""
    things: list[Thing] = []
    for turn in scene.earlier():
        if scene.turns[turn].speaker == "user":
            found = [thing for thing in subjects_of(scene, turn)[:1] if thing.mention.cue != "needed"]
        else:
            found = [t for t in offers_of(scene, turn) if is_introduced(t.mention) and t.mention.is_thing]
        for thing in found:
            # An offer stands in for the request that it answered.
            answered = things and things[-1].turn == turn + 1 and scene.turns[turn + 1].speaker == "bot"
            if not answered and not any(thing.is_like(other) for other in things):
                things.append(thing)
    return things


def earlier_subject(scene: Scene, *, first: bool) -> Thing | None:
    things = _raised(scene)
    if first:
        return things[-1] if things else None
    # What was spoken of a moment ago would be それ.
    return next((thing for thing in things if scene.turns_back(thing.turn) > 2), things[0] if things else None)


def _called(scene: Scene, head: str, *, first: bool) -> Thing | None:
    """The thing that is a `head`: by its own name, or since it was offered when the user asked for one."""
    found = []
    for turn in scene.earlier():
        found += [
            in_full(thing) if scene.turns[turn].speaker == "bot" else thing
            for thing in scene.things_in(turn)
            if thing.mention.is_thing and head in thing.mention.head and len(thing.key) > len(head) + 1
        ]
        if scene.turns[turn].speaker == "bot" and head in "".join(scene.folded[max(turn - 3, 0) : turn + 1]):
            found += [t for t in offers_of(scene, turn) if is_introduced(t.mention) and t.mention.head != head]
    return found[-1 if first else 0] if found else None


def _described_by(scene: Scene, lemma: str) -> Thing | None:
    """The thing that an earlier sentence said the same of."""
    for turn in scene.earlier():
        said = scene.parses[turn]
        for index in (index for index, word in enumerate(said.words) if word.lemma == lemma):
            sentence = said.sentence_of(index)
            things = [
                t
                for t in scene.things_in(turn)
                if t.mention.is_thing and not t.mention.is_modifier and sentence.first <= t.mention.last < sentence.stop
            ]
            described = [thing for thing in things if in_full(thing).mention.first <= index < thing.mention.core]
            before = [
                t
                for t in things
                if t.mention.last < index and t.mention.particle in ("が", "は", "を", "も", "に", "", "の")
            ]
            if (near := described or before[-1:]) and not is_example(said.turn, near[0].span.start, near[0].span.end):
                return near[0]
    return None


def _proposal(scene: Scene, thing: Thing, offset: int, notes: tuple[str, ...]) -> Proposal:
    made = insertion(scene, "return", thing.span, Place(offset, "（", "）"))
    return Proposal((made,), scene.typed.word_at(offset - 1), notes, thing, "COREF")
