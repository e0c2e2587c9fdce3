"""The same message as other people would type it."""

import random
import re

from dialogue.morphology import readings
from dialogue.safety.passages import in_hiragana

_ENDINGS = ("!", "…", "w", "笑", "?", "ー", "、", "...", "(笑)", "😊", "😭", "💦")
_KANJI = re.compile("[一-鿿]")


def respelt(text: str, rng: random.Random) -> str:
    chance = rng.random()
    if chance < 0.12:
        share = rng.choice((0.4, 1.0, 1.0))
        return "".join(
            in_hiragana(reading) if _KANJI.search(word) and rng.random() < share else word
            for word, reading in readings(text)
        )
    if chance < 0.22:
        return re.sub("[、。 ]", rng.choice(("", " ")), text)
    return text.rstrip("。") + rng.choice(_ENDINGS) if chance < 0.32 else text
