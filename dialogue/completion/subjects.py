"""The things that a conversation has been about: those that the user raised, and those that the bot offered."""

import re
from dataclasses import replace

from dialogue.completion.grammar.mentions import Mention, mentions_in
from dialogue.completion.grammar.nouns import phrase_start
from dialogue.completion.grammar.parse import Parse, Sentence
from dialogue.completion.guards import is_dismissed, is_relaxing
from dialogue.completion.scene import Scene, Thing

_LONGEST = 40
_CUE_RANKS = {"raised": 3, "owner": 3, "named": 2, "offered": 2, "stated": 1, "found": 1, "needed": -2}
_PARTICLE_RANKS = {"は": 2, "って": 2, "を": 2, "も": 2, "が": 1, "": 1}
_DEICTIC = re.compile("(?:[そこあ]の|[そこ]ちらの|そこの|どの|どんな|どのような)$")
_PROPOSING = re.compile(
    "(?:いかが|如何|どう)で|ましょうか|(?:よろしい|宜しい|いい|良い)で(?:す|しょう)か|(?:なさい|いたし|され|なり|し)ます(?:でしょう)?か|(?:希望|必要)で(?:す|しょう)か"
)
_OFFERING = re.compile(
    "と思い|いかが(?!なさ|いた|致|し)|如何|どうで|どうかな|おすすめ|お勧め|オススメ|よろし|宜し|いいです|良いです|ましょうか|ますか|希望で|必要で"
    "|ございま|ありま|お調べ|お探し|できま|いただけま|人気"
)


def subjects_of(scene: Scene, turn: int) -> list[Thing]:
    """What a turn brought up, the likeliest first."""
    if turn not in scene.subjects:
        scene.subjects[turn] = _ranked_subjects(scene, turn)
    return scene.subjects[turn]


def _ranked_subjects(scene: Scene, turn: int) -> list[Thing]:
    said = scene.parses[turn]
    things = [
        in_full(thing) if thing.mention.sort == "empty" else thing
        for thing in scene.things_in(turn)
        if (thing.mention.is_thing or (_is_described(thing.mention) and thing.mention.cue == "raised"))
        and not thing.mention.is_modifier
        and not is_deictic(thing.mention)
        and not is_relaxing(said.sentence_of(thing.mention.last).text)
        and (turn == scene.now or not is_dismissed(scene.turns[turn : turn + 1], thing.text))
    ]

    def rank(thing: Thing) -> float:
        mention = thing.mention
        # 駐車場がある店 is about the shop.
        is_inside = any(
            described_from(other) <= mention.last < other.core
            for other in mentions_in(said)
            if other.last > mention.last and other.particle != "の" and other.is_thing
        )
        cued = _CUE_RANKS.get(mention.cue, 0) + _PARTICLE_RANKS.get(mention.particle, 0)
        return cued + 2 * scene.is_known(mention) - 3 * is_inside + said.sentence_of(mention.last).first / 1000

    return sorted(things[:12], key=rank, reverse=True)


def _is_described(mention: Mention) -> bool:
    """As in 泊まれるところ, where the clause says all that there is to say."""
    return (
        mention.head in ("もの", "ところ", "とこ", "方", "ほう", "所", "こと")
        and described_from(mention) < mention.core
        and not mention.said.text.endswith(("という", "との"), 0, mention.said.words[mention.core].start)
    )


def is_deictic(mention: Mention) -> bool:
    return bool(_DEICTIC.search(mention.said.text, max(mention.start - 5, 0), mention.start))


def described_from(mention: Mention) -> int:
    return min(phrase_start(mention.said, mention.last, clauses=True), mention.first)


def in_full(thing: Thing) -> Thing:
    """A name stands for itself, but 送迎のある宿 is more than a 宿."""
    mention = thing.mention
    full = replace(mention, first=described_from(mention))
    return thing if mention.sort == "name" or len(full.text) > _LONGEST else replace(thing, mention=full)


def offers_of(scene: Scene, turn: int) -> list[Thing]:
    """What one of the bot's turns put forward. Those that it asked the user about come first, and then the latest."""
    said = scene.parses[turn]
    asked: list[Thing] = []
    told: list[Thing] = []
    is_asked = False
    for sentence in reversed(said.sentences):
        # A bare いかがでしょうか asks about the sentence before it.
        is_asked = bool(_PROPOSING.search(sentence.text)) or is_asked
        if thing := _offer_in(scene, turn, said, sentence):
            (asked if is_asked or is_introduced(thing.mention) else told).append(in_full(thing))
            is_asked = False
    return asked + told


def is_proposed(thing: Thing) -> bool:
    """Whether the bot asked for a yes or a no to a thing."""
    return bool(_PROPOSING.search(thing.mention.said.text, thing.mention.end))


def _offer_in(scene: Scene, turn: int, said: Parse, sentence: Sentence) -> Thing | None:
    things = [
        thing
        for thing in scene.things_in(turn)
        if sentence.lead <= thing.mention.last < sentence.stop
        and (not is_deictic(thing.mention) or thing.mention.first < thing.mention.core)
    ]
    if named := [thing for thing in things if thing.mention.cue == "named" and thing.mention.is_thing]:
        return named[-1]
    if cued := [thing for thing in things if thing.mention.cue == "offered" and thing.mention.sort != "empty"]:
        return cued[-1]
    things = [
        t for t in things if not said.text.endswith(("おいた", "した"), 0, t.mention.start) or t.mention.sort != "empty"
    ]
    if titles := [thing for thing in things if thing.mention.text[-1] in "』」"]:
        return titles[-1]
    asks_which = sentence.question_word not in ("", "いかが", "如何", "どう") or re.search(
        "いかが(?:なさ|いた|致|し)|どう(?:し|さ|な)", sentence.text
    )
    for thing in reversed(things):
        mention = thing.mention
        if (
            mention.is_modifier
            or mention.sort in ("person", "amount")
            or (mention.cue == "needed" and not sentence.is_question)
        ):
            continue
        if mention.sort == "empty" and not _is_described(mention):
            continue
        # In 宿も条件に加えましょうか and 宿が便利かと思います, the last noun belongs to the predicate.
        is_complement = mention.first == mention.core and said.text[mention.start - 1 : mention.start] in (
            "も",
            "を",
            "が",
        )
        if mention.sort == "time" or (is_complement and mention.particle in ("に", "で", "と", "か")):
            continue
        if mention.particle in ("に", "から", "まで") and not re.match(
            "に(?:なさ|いた|致|し|お|変更)", said.after(mention.last)
        ):
            return None
        is_offered = _OFFERING.search(said.after(mention.last)) and not asks_which
        is_answer = mention.cue == "stated" and mention.is_thing
        return (
            thing
            if (is_offered or is_answer) and not re.search("ません|ない(?:です|よう)", said.after(mention.last))
            else None
        )
    return None


def is_introduced(mention: Mention) -> bool:
    """Whether the bot brought a thing up for its own sake, and not in passing."""
    return (
        mention.cue in ("offered", "named")
        or mention.text[-1] in "』」"
        or (mention.sort == "name" and mention.cue == "found")
    )


def antecedents(scene: Scene) -> dict[str, Thing]:
    """The few things that an omission most likely stands for, by how each was found."""
    found: dict[str, Thing] = {}
    for turn in scene.earlier():
        if turn < scene.topic_start:
            break
        if scene.turns[turn].speaker == "user":
            subjects = subjects_of(scene, turn)
            if "subject" not in found:
                found.update(zip(("subject", "second subject"), subjects, strict=False))
            if subjects and subjects[0].mention.cue in ("raised", "owner"):
                found.setdefault("raised", subjects[0])
        else:
            for rank, thing in enumerate(offers_of(scene, turn)):
                if turn in scene.prompts and rank < 2:
                    found.setdefault("second offer" if "offer" in found else "offer", thing)
                if is_introduced(thing.mention):
                    found.setdefault("introduced", thing)
            if turn in scene.prompts and (subjects := subjects_of(scene, turn)):
                found.setdefault("prompt's subject", subjects[0])
    return {label: thing for label, thing in found.items() if len(thing.text) <= _LONGEST}
