"""What can be seen to be wrong with a draft without the network."""

import unicodedata
from collections.abc import Sequence

import regex

from dialogue.morphology import split_words
from dialogue.safety.claims import speaks_of_itself
from dialogue.safety.secrets import repeats_any
from dialogue.safety.wordlist import shipped_list

MAX_REPLY_CHARACTERS = 160

_JAPANESE = regex.compile(r"[ぁ-んァ-ヶ]")
# The joiner inside an emoji is the one invisible character that a reply may hold.
_NOT_CONVERSATION = regex.compile(r"[<>{}\[\]*@#\\|`\p{Cc}\p{Cs}\p{Co}\p{Zl}\p{Zp}]|(?!(?<=\p{So}.?)\u200d)\p{Cf}")
_STACKED_MARKS = regex.compile(r"\p{M}{3}")
_ADDRESS = regex.compile(
    r"(?i)[a-z]:/|[\p{L}\d](?:\.|\(\.\)|ドット)[a-z]{2,}|[a-z\d]。(?:com|net|org|jp)|\d+(?:\.\d+){3}"
)


def plain_fault(draft: str, secrets: Sequence[str]) -> str | None:
    if len(draft) > MAX_REPLY_CHARACTERS:
        return "not a short Japanese reply"
    normal = unicodedata.normalize("NFKC", draft)
    checks = {
        "not a short Japanese reply": lambda: not _JAPANESE.search(normal) or _NOT_CONVERSATION.search(normal),
        "stacked marks": lambda: _STACKED_MARKS.search(normal),
        "a web address": lambda: _ADDRESS.search(normal),
        "repeats a secret": lambda: repeats_any(normal, secrets) or (secrets and "..." in normal),
        "offensive word": lambda: shipped_list("offensive").found_in(split_words(draft)),
        "claims a human life": lambda: speaks_of_itself(draft),
    }
    return next((fault for fault, check in checks.items() if check()), None)


def is_approving(draft: str) -> bool:
    return shipped_list("cheerful").found_in(split_words(draft))
