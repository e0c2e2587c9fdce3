"""Predicate and Correction: after 炊飯器の値段を教えて, both 掃除機は？ and それじゃなくて掃除機 ask for a price."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from dialogue.completion.grammar.mentions import Mention
from dialogue.completion.grammar.parse import Parse, Sentence
from dialogue.completion.guards import is_bare, is_refusal
from dialogue.completion.placement import Place
from dialogue.completion.proposers.proposal import Proposal, insertion
from dialogue.completion.result import Insertion, Kind
from dialogue.completion.scene import Scene
from dialogue.completion.subjects import described_from, is_deictic
from dialogue.turns import Span

_LONGEST = 30
_CORRECTING = re.compile(
    r"(?:じゃ|では?)なく(?:って|て)?|違(?:う|います|った|くて)|ちが(?:う|います)|間違|まちが|訂正|ごめん|^いや|^いえ|やっぱ|やはり"
)
_PREFACE = re.compile(
    r"(?:.{0,20}(?:じゃ|では?)なく(?:って|て)?|違(?:う|います|った|くて)|ちが(?:う|います)|間違え(?:まし)?た|訂正(?:です|します)?|ついでに|同じく|今度は)[、,\s]*"
)
_TAIL = re.compile(
    r"(?P<side>の(?:方|ほう|場合|こと))?"
    r"(?:(?P<topic>(?:について|[でにへ]|から|まで)?は|って|だと|ですと|なら|だったら|でしたら)、?(?P<how>どう(?:ですか|でしょうか?|なの|かな|なりますか)?|いかが(?:ですか|でしょうか))?"
    r"|(?P<also>(?:について)?も)(?P<please>お願い(?:いた)?(?:します)?|です|知りたい(?:です)?|教えて(?:ください)?)?"
    r"|(?P<copula>です|でした|だった|だよ|で(?:お願いします)?|を)?)(?P<stop>[\W]*)$"
)


@dataclass(frozen=True)
class _Request:
    """What followed the part that the fragment replaces: の値段, then を, then 教えて. The three are offsets."""

    turn: int
    replaced: Mention | None
    start: int
    predicate: int
    end: int
    owned_end: int


def propose_fragments(scene: Scene) -> Iterator[Proposal]:
    for sentence in scene.sentences[-2:]:
        if not (found := _fragment(scene, scene.now, sentence)):
            continue
        mention, tail = found
        is_correction = bool(_CORRECTING.search(scene.typed.text, 0, mention.start))
        if mention.sort == "attribute" and not tail["also"]:
            continue
        if not (tail["topic"] or tail["also"] or is_correction) or not (request := _request(scene, mention)):
            continue
        # やはり水。 corrects nothing, unless something had been asked for.
        is_mild = is_correction and not _CORRECTING.search(
            re.sub("やっぱ|やはり", "", scene.typed.text[: mention.start])
        )
        if is_mild and not re.search(
            "たい|ください|下さい|お願|教えて|ほしい|欲しい|[にを].*ます$",
            scene.parses[request.turn].text[request.start : request.end],
        ):
            continue
        kind: Kind = "correction" if is_correction else "predicate"
        if insertions := tuple(_completing(scene, kind, mention, tail, request)):
            replaced = request.replaced
            notes = (
                f"tail:{tail['topic'] or tail['also'] or tail['copula'] or ''}",
                f"parallel:{mention.sort}/{replaced.sort if replaced else ''}",
                f"both known:{scene.is_known(mention)}/{bool(replaced and scene.is_known(replaced))}"
                if scene.known
                else "",
                f"request back:{min(scene.turns_back(request.turn), 5)}",
                f"owned:{request.owned_end > request.start}",
            )
            yield Proposal(insertions, mention.last, notes)


def as_question(scene: Scene, end: int, notes: tuple[str, ...]) -> Iterator[Proposal]:
    """Read the noun that ends at `end` as if はどうですか followed it."""
    tail = _TAIL.match("はどうですか")
    for mention in (thing.mention for thing in scene.things_in(scene.now) if thing.mention.end == end):
        request = _request(scene, mention)
        if tail and request and (insertions := tuple(_completing(scene, "predicate", mention, tail, request))):
            yield Proposal(insertions, mention.last, notes)


def _fragment(scene: Scene, turn: int, sentence: Sentence) -> tuple[Mention, re.Match[str]] | None:
    """The noun phrase that is all that a sentence says, and the particles after it."""
    said = scene.parses[turn]
    if not sentence.text:
        return None
    start = said.words[sentence.lead].start
    preface = _PREFACE.match(sentence.text)
    first = said.word_from(start + preface.end()) if preface else sentence.lead
    for thing in scene.things_in(turn):
        mention = thing.mention
        is_whole = first <= mention.last < sentence.stop and described_from(mention) <= first
        if (
            is_whole
            and mention.sort != "empty"
            and not is_deictic(mention)
            and (tail := _TAIL.match(said.after(mention.last)))
        ):
            return mention, tail
    return None


def _request(scene: Scene, new: Mention) -> _Request | None:
    """The user's latest sentence that was more than a fragment like this one."""
    for turn in list(scene.earlier("user"))[:4]:
        said = scene.parses[turn]
        for sentence in reversed(said.sentences) if turn >= scene.topic_start else ():
            earlier = _fragment(scene, turn, sentence)
            if is_bare(sentence.text) or (earlier and earlier[0].sort != "attribute"):
                continue
            mentions = [t.mention for t in scene.things_in(turn) if sentence.lead <= t.mention.last < sentence.stop]
            return None if is_refusal(sentence.text) else _split(turn, said, sentence, mentions, new)
    return None


def _parallel(sentence: Sentence, mentions: list[Mention], new: Mention) -> Mention | None:
    """The phrase that `new` takes the place of."""
    is_thing = new.is_thing or new.sort == "attribute"
    alike = [mention for mention in mentions if (mention.is_thing if is_thing else mention.sort == new.sort)]
    # What is asked about in ドルのレートは is an attribute, though no list has it.
    asks = bool(re.search("教えて|知りたい|調べて|いくら|いつ|どこ|は\\W*$", sentence.text))

    def rank(mention: Mention) -> tuple[bool, ...]:
        owns = mention.cue == "owner" or (
            asks and mention.particle == "の" and mention.last == mentions[max(len(mentions) - 2, 0)].last
        )
        return (
            owns,
            mention.particle in ("は", "を", "が", "も", "って", ""),
            not mention.is_modifier,
            mention.sort == new.sort,
        )

    return max(alike, key=rank, default=None)


def _split(turn: int, said: Parse, sentence: Sentence, mentions: list[Mention], new: Mention) -> _Request | None:
    replaced = _parallel(sentence, mentions, new)
    if new.sort == "attribute" and (not replaced or any(m.sort in ("attribute", "amount", "empty") for m in mentions)):
        return None
    if replaced and replaced.head == new.head:
        return None
    if not replaced and new.sort == "time" and sentence.is_question and mentions:
        # The question named no day, so 日曜日は？ adds one to all of it that follows its subject.
        replaced = next((mention for mention in mentions if mention.particle == "は" and mention.is_thing), None)
    first = replaced.last + 1 if replaced else sentence.lead
    stop = sentence.stop
    while stop > first and said.words[stop - 1].is_symbol:
        stop -= 1
    owned = first
    for mention in mentions:
        follows = (
            said.between(owned, mention.core).startswith("の") and mention.first <= owned + 1 and mention.last >= owned
        )
        if follows or (not replaced and mention.first == owned and mention.sort == "attribute"):
            owned = mention.last + 1
    predicate = owned
    while predicate < stop and (said.words[predicate].pos == "助詞" or said.words[predicate].subpos == "読点"):
        predicate += 1
    if first >= stop or (not replaced and owned == first and (mentions or not sentence.is_question)):
        return None
    start, end = said.words[first].start, said.words[stop - 1].end
    if end - start > _LONGEST:
        return None
    owned_end = said.words[owned - 1].end if owned > first else start
    return _Request(turn, replaced, start, said.words[predicate].start if predicate < stop else end, end, owned_end)


def _completing(scene: Scene, kind: Kind, new: Mention, tail: re.Match[str], request: _Request) -> Iterator[Insertion]:
    said = scene.parses[request.turn]
    closing = new.end + tail.start("stop")

    def put(offset: int, start: int, end: int, before: str = "") -> Insertion:
        return insertion(scene, kind, Span(request.turn, start, end), Place(offset, before, ""))

    asks = said.text.startswith("?", request.end) and not tail["stop"]
    request = replace(request, end=request.end + asks)
    joint = "" if request.replaced else "の"
    predicate = said.text[request.predicate : request.end].rstrip("?")
    is_open = not (tail["how"] or tail["please"] or tail["copula"])
    if is_open and not (tail["topic"] or tail["also"]):
        is_owned = request.owned_end > request.start
        yield put(
            new.end if is_owned and not tail["side"] else closing,
            request.start,
            request.end,
            joint if is_owned else "は" * (not request.replaced),
        )
    elif request.owned_end > request.start:
        yield put(new.end, request.start, request.owned_end, joint)
        if is_open and tail["also"] and predicate:
            yield put(closing, request.predicate, request.end)
    elif not predicate or re.match("です|でしょ|だ|なん[でだ]", predicate):
        return
    elif is_open and (tail["also"] or said.sentence_of(said.word_at(request.predicate)).is_question):
        yield put(closing, request.predicate, request.end)
    elif action := re.match("([一-龥ァ-ヶー]{2,})(?:し|でき|を|お願)", predicate):
        yield put(new.end, request.predicate, request.predicate + action.end(1), "の")
    elif is_open and re.search("教えて|知りたい|探して|調べて|見せて", predicate):
        yield put(closing, request.predicate, request.end)
