"""Which of the things in a bot's message the user may now be talking about."""

import re
from collections.abc import Collection

from dialogue.completion import guards
from dialogue.readings.names import Named, Thing
from dialogue.readings.reading import Subject
from dialogue.readings.wording import Wording

_OFFERED = re.compile(r"(?!も)[^。\n]{0,24}?(?:いかが|如何|どうで|お[すス]+め|お[勧薦]め|オススメ|人気|ご紹介|ご提案)")
_FOUND = re.compile(
    r"[^。\n]{0,24}?(?:見つか|該当)|(?:という[^。\n]{0,12}?)?(?:など)?(?:でしたら|なら|ですと|[がも]、?(?:ござい|御座い|あり)ます)"
)
_REGRETTING = re.compile("申し訳|あいにく|生憎|残念|ません|品切|売り?切|満[席室車員]|休[業館診み]|終了")
_CANNOT = re.compile(
    "(?:申し訳|もうしわけ|あいにく|生憎|残念)[^。]*(?:。[^。]*)?(?:ません|満[席室車員]|品切|売り?切)|ませんでした"
)
_FOR_OTHERS = re.compile("(?:方|お客様|場合)に?は")
_TOPIC = re.compile("(?:の[^。、]{1,10}?)?は")
_RECOMMENDING = re.compile("(?:すすめ|スメ|勧め|人気)[^。]{0,4}は、?.?$")
_SUGGESTED = re.compile("[^。\n]{0,40}?(?:いかが|如何)(?:で|かし)")
_IN_PASSING = re.compile(
    r"[^。\n]{0,16}?(?:必要|ご?持参|ご?提示|お持ち|ご用意(?:くだ|下さ))|から|まで|より|[^。、\n]{0,16}?ません(?!か)"
)


def brought_up(wording: Wording, latest: Subject, *, stale: Collection[Thing] = ()) -> list[Named]:
    """None where the `latest` subject stays, as the user's does through a long answer that offers nothing else."""
    turn, held = wording.said.turn, {referent.thing for referent in latest.things}
    new = [
        named
        for named in wording.named
        if named.thing not in held
        and wording.is_nameable(named)
        and (not guards.is_example(turn, named.start, named.end) or _SUGGESTED.match(wording.after(named)))
        and not _IN_PASSING.match(wording.after(named))
    ]
    kinds = {thing.kind for thing in held}
    if offered := [named for named in new if _is_put_forward(wording, named, has_rival=named.thing.kind in kinds)]:
        # In AとBがございます both are put forward.
        sentence = wording.sentence_at(offered[-1].start)
        return [named for named in new if named in offered or wording.sentence_at(named.start) is sentence]
    if answered := _answered_about(wording, held):
        return answered
    new = [named for named in new if named.thing.kind not in kinds and named.thing not in stale]
    return new if new and (not (held or latest.topics) or _is_the_answer(wording, new[0])) else []


def _answered_about(wording: Wording, held: Collection[Thing]) -> list[Named]:
    """An answer that is plainly of another thing, or of one of several, shows what the question was about."""
    own = [named for named in wording.named if named.start < len(wording.said.turn.text)]
    own = [named for named in own if any(named.thing.kind == thing.kind for thing in held)]
    if len({named.thing for named in own}) != 1 or {own[0].thing} == set(held):
        return []
    lead = wording.said.words[wording.sentence_at(own[0].start).lead]
    is_the_topic = own[0].start <= lead.start + 1 and _TOPIC.match(wording.after(own[0]))
    return own[:1] if is_the_topic and _opens(wording, own[0]) and not regrets(wording) else []


def regrets(wording: Wording) -> bool:
    """Whether the bot says that it cannot do what was asked."""
    return bool(_CANNOT.search(wording.said.text))


def offers_a_stranger(wording: Wording) -> bool:
    return any(
        noun.is_thing and noun.cue == "offered" and wording.said.text[noun.end] != "を" for noun in wording.nouns
    )


def _is_put_forward(wording: Wording, named: Named, *, has_rival: bool) -> bool:
    """Against the user's own thing, it takes more than a button, a later 〜ならお得です or a tip for other people."""
    text, after = wording.said.text, wording.after(named)
    if named.start > len(wording.said.turn.text):
        return not has_rival
    sentence = wording.sentence_at(named.start)
    if not has_rival and sentence.is_question and sentence is wording.said.sentences[-1] and after.startswith("も"):
        return True
    if has_rival and _FOR_OTHERS.search(text, wording.said.words[sentence.first].start, named.start):
        return False
    if _OFFERED.match(after) or _RECOMMENDING.search(text, max(named.start - 10, 0), named.start):
        return True
    stands_out = not has_rival or _opens(wording, named) or _REGRETTING.search(text, 0, named.start)
    return bool(stands_out and _FOUND.match(after))


def _is_the_answer(wording: Wording, named: Named) -> bool:
    """Whether a name is what an answer gives or opens with, and not a detail that follows."""
    return _opens(wording, named) or wording.after(named).startswith(("です", "という"))


def _opens(wording: Wording, named: Named) -> bool:
    first = wording.sentence_at(named.start).first
    return all(guards.is_bare(sentence.text) for sentence in wording.said.sentences if sentence.stop <= first)
