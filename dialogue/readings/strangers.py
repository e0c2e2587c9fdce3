"""Things that a turn is about, though the bot has no word for them."""

import re
from collections.abc import Iterator

from dialogue.completion.grammar.mentions import Mention
from dialogue.morphology import Word
from dialogue.readings.vocabulary import Vocabulary
from dialogue.readings.wording import Wording, term_of

_RAISING = ("raised", "owner", "named")
_IDIOM = re.compile("(?:しょう|しかた|仕方|しよう)が?(?:な[いく]|あり)")
_HOUR = re.compile(r"\d時(?:半|\d+分)?$")
_ASKS_THE_HOUR = re.compile("(?:は|って)、?何時")


def strangers_in(wording: Wording, vocabulary: Vocabulary) -> Iterator[Mention]:
    """The ends of a route are no subject, known or not."""
    words = wording.said.words
    for noun in () if wording.gives_roles else wording.nouns:
        owns = _owns_a_deed(noun)
        is_about = owns or noun.cue in _RAISING or noun.particle in ("は", "が", "を", "も", "って")
        parts = [word for word in words[noun.core : noun.last + 1] if word.pos == "名詞"]
        # 振込先 is a part of the bot's business, and 自動車ローン is none although ローン is.
        is_own = not parts or vocabulary.keyed_by(term_of(parts[0]))
        is_new = any(not vocabulary.is_familiar(term_of(word)) and (owns or not _is_act(word)) for word in parts)
        if noun.is_thing and is_about and is_new and not is_own and not _is_no_thing(noun):
            yield noun


def _owns_a_deed(noun: Mention) -> bool:
    """As 免許 does in 免許の更新はどこで."""
    following = noun.said.words[noun.last + 2 : noun.last + 4]
    is_plain = noun.particle == "の" and noun.sort == "thing" and len(following) == 2
    return is_plain and _is_act(following[0]) and following[1].text in ("は", "を", "も", "って")


def _is_no_thing(noun: Mention) -> bool:
    """An idiom, a time of day, or an event whose time is asked, as in チェックインは何時."""
    text, head = noun.said.text, noun.said.words[noun.last]
    is_event = head.usage.startswith("サ変") and _ASKS_THE_HOUR.match(text, noun.end)
    return bool(is_event or _IDIOM.match(text, head.start) or _HOUR.search(noun.text))


def is_raised(stranger: Mention, wording: Wording) -> bool:
    """Whether it is what the user asks for or about, and not just a condition, as in 朝食は和食がいい."""
    return (
        stranger.cue in _RAISING
        or _owns_a_deed(stranger)
        or (wording.mood == "question" and stranger.particle in ("は", "って"))
    )


def _is_act(word: Word) -> bool:
    return word.usage.startswith("サ変") and not re.fullmatch("[ァ-ヶー]+", word.text)
