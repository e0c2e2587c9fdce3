"""Which of the things in a bot's message the user may now be talking about."""

import re

from dialogue.completion import guards
from dialogue.readings.names import Named
from dialogue.readings.reading import Subject
from dialogue.readings.wording import Wording

_PUT_FORWARD = re.compile(
    r"[^。\n]{0,24}?(?:いかが|如何|どうで|お[すス]+め|お[勧薦]め|オススメ|人気|ご紹介|ご提案|見つか|該当)"
    r"|(?:という[^。\n]{0,12}?)?(?:など)?(?:でしたら|なら|ですと|[がも]、?(?:ござい|御座い|あり)ます)"
)
_RECOMMENDING = re.compile("(?:すすめ|スメ|勧め|人気)[^。]{0,4}は、?.?$")
_SUGGESTED = re.compile("[^。\n]{0,12}?(?:いかが|如何)")
_IN_PASSING = re.compile(
    r"[^。\n]{0,16}?(?:必要|ご?持参|ご?提示|お持ち|ご用意(?:くだ|下さ))|から|まで|より|[^。、\n]{0,16}?ません(?!か)"
)


def brought_up(wording: Wording, latest: Subject) -> list[Named]:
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
    if offered := [named for named in new if _is_put_forward(wording, named)]:
        # In AとBがございます both are put forward.
        sentence = wording.sentence_at(offered[-1].start)
        return [named for named in new if named in offered or wording.sentence_at(named.start) is sentence]
    return [] if held or (new and latest.topics and not _is_the_answer(wording, new[0])) else new


def offers_a_stranger(wording: Wording) -> bool:
    return any(
        noun.is_thing and noun.cue == "offered" and wording.said.text[noun.end] != "を" for noun in wording.nouns
    )


def _is_put_forward(wording: Wording, named: Named) -> bool:
    is_option = named.start > len(wording.said.turn.text)
    is_recommended = _RECOMMENDING.search(wording.said.text, max(named.start - 10, 0), named.start)
    return bool(is_option or is_recommended or _PUT_FORWARD.match(wording.after(named)))


def _is_the_answer(wording: Wording, named: Named) -> bool:
    """Whether a name is what an answer gives or opens with, and not a detail that follows."""
    earlier = [s for s in wording.said.sentences if s.stop <= wording.sentence_at(named.start).first]
    return all(guards.is_bare(s.text) for s in earlier) or wording.after(named).startswith(("です", "という"))
