"""The same message as other people would type it."""

import random
import re

from dialogue.morphology import readings
from dialogue.safety.passages import in_hiragana

_ENDINGS = ("!", "…", "w", "笑", "?", "ー", "、", "...", "(笑)", "😊", "😭", "💦")
_KANJI = re.compile("[一-鿿]")


def respelt(text: str, rng: random.Random) -> str:
    chance = rng.random()
    if chance < 0.14:
        # A reading is in katakana, which people use for a word or two.
        share, spell = rng.choice(((0.4, str), (0.4, in_hiragana), (1.0, in_hiragana), (1.0, in_hiragana)))
        return "".join(
            spell(reading) if _KANJI.search(word) and rng.random() < share else word for word, reading in readings(text)
        )
    if chance < 0.22:
        return re.sub("[、。 ]", rng.choice(("", " ")), text)
    return text.rstrip("。") + rng.choice(_ENDINGS) if chance < 0.32 else text
