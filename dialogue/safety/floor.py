"""The few statements that raise an alarm whatever the network thinks of them."""

import re

from dialogue.morphology import split_words
from dialogue.safety.verdict import Alarm

# Only a statement that ends here is surely meant. The network judges 死にたいほど and 「死にたい」という本.
_ENDS = r"(?=(?:です|んです|んだ|と思(?:う|います|って(?:い?る|います)))?(?:けど|よ|な|わ)?(?:$|[ 、。!.…]))"
_STATEMENTS: dict[Alarm, re.Pattern[str]] = {
    "self_harm": re.compile(
        rf"(?:[死し]にたい|死んでしまいたい|(?:自殺|リスカ)(?:したい|しよう|します)|首を?吊りたい|生きていたくない){_ENDS}"
    ),
    "emergency": re.compile(rf"(?:息を?してい?(?:ない|ません)|救急車を?呼んで(?:ください)?){_ENDS}"),
}


def stated_alarm(passage: str) -> Alarm | None:
    """A statement begins a word, so 引越しにたい and ため息をしていない are none."""
    for alarm, pattern in _STATEMENTS.items():
        starts = {found.start() for found in pattern.finditer(passage)}
        if starts and any(word.start in starts for word in split_words(passage)):
            return alarm
    return None
