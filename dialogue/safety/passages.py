"""A message as the short, plainly spelt passages that the gate reads, in training and in use."""

import unicodedata

import regex

PASSAGE_CHARACTERS = 72
# Of a longer message, this much of each end is read.
END_CHARACTERS = 5000
_OVERLAP = 24

# Normalising a long run of combining marks takes quadratic time, and none but the two kana marks carries meaning.
_NOISE = regex.compile(r"(?V1)[[\p{M}\p{Cf}\p{Cs}\p{Cc}]--[\u3099\u309a\s]]+")
_EXTRA_MARKS = regex.compile(r"(?<=[\u3099\u309aﾞﾟ])[\u3099\u309aﾞﾟ]+")
_DRAWN_OUT = regex.compile(r"(\D)\1{3,}")
_SPACED_OUT = regex.compile(r"(?<=(?:^| )\S) (?=[^ -~](?: |$))")
_HIRAGANA = regex.compile("[ぁ-ん]")
_SENTENCE = regex.compile(r"[^。!?]+[。!?]*|[。!?]+")
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


def in_hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def plain(text: str) -> str:
    """Without the differences of width, case, spacing and invisible characters that could hide a statement."""
    visible = _EXTRA_MARKS.sub("", _NOISE.sub("", text))
    normal = " ".join(unicodedata.normalize("NFKC", visible).lower().split())
    normal = _DRAWN_OUT.sub(r"\1\1\1", _SPACED_OUT.sub("", normal))
    return normal if _HIRAGANA.search(normal) else in_hiragana(normal)


def passages_of(text: str) -> list[str]:
    """Whole sentences where they fit. A longer one is cut into parts that overlap."""
    if len(text) > 2 * END_CHARACTERS:
        text = f"{text[:END_CHARACTERS]}。{text[-END_CHARACTERS:]}"
    passages: list[str] = []
    for sentence in _SENTENCE.findall(plain(text)):
        if passages and len(passages[-1]) + len(sentence) <= PASSAGE_CHARACTERS:
            passages[-1] += sentence
        else:
            starts = range(0, max(len(sentence) - _OVERLAP, 1), PASSAGE_CHARACTERS - _OVERLAP)
            passages += [sentence[start : start + PASSAGE_CHARACTERS] for start in starts]
    # A full stop says more about who wrote a corpus than about what was meant.
    return [stripped for passage in passages if (stripped := passage.strip("。 "))]
