"""Which revision of each corpus the shipped models and the figures used, and which part of it may be trained on."""

import re
import zlib
from typing import Literal, NamedTuple

Split = Literal["train", "dev", "test"]


class Source(NamedTuple):
    """A repository on GitHub, and a commit of it."""

    repository: str
    revision: str


SOURCES = {
    "kwdlc": Source("ku-nlp/KWDLC", "c6ae49d29eca4e1134c6676d682adf5ed6a25f5a"),
    "wac": Source("ku-nlp/WikipediaAnnotatedCorpus", "7d87af5ebb4ddb5aca5b6b99f00d66cfa239c570"),
    "jcre3": Source("riken-grp/J-CRe3", "c3b0394eae86469adebe78b53749c05542803fa2"),
    "real-persona-chat": Source("nu-dialogue/real-persona-chat", "28d0b6b3865b29cabc26c230a2db37cdf315e937"),
    "multi-party-chat": Source(
        "nu-dialogue/multi-relational-multi-party-chat-corpus", "e6e39cb896df88781c7a2e0451226a527c5f1e2e"
    ),
    "jmultiwoz-tc": Source("llm-jp/JMultiWOZ-TC", "2dbbe66c9f3779b2639bf096a0bf6ce5f7b90144"),
    "asdc": Source("megagonlabs/asdc", "f37d6575c73602adcb8ae3687520726793baa672"),
    "commonsense-moral-ja": Source(
        "Language-Media-Lab/commonsense-moral-ja", "1d232e86b0448a2686939a5e7bc1a3731637fe37"
    ),
    "jcommonsenseqa": Source("yahoojapan/JGLUE", "6f071c09316baae89c3d083a90985b4b1cb9968c"),
    "jmrd": Source("ku-nlp/JMRD", "a20b0a89b4cf6ce1db320039f6e27df10604bf4c"),
}

# The corpora below publish no split. The others' readers follow the authors' own.
_BY_REMAINDER: dict[int, Split] = {0: "test", 1: "dev"}
_REAL_PERSONA_CHAT_ID = re.compile("[0-9]{5}")


def split_of_chat(name: str) -> Split:
    """By the name of the chat's file. The multi-party chats, named like A00101, are all for training."""
    return _BY_REMAINDER.get(int(name) % 50, "train") if _REAL_PERSONA_CHAT_ID.fullmatch(name) else "train"


def is_for_judge(dialogue_id: str) -> bool:
    """The analyser learns no label of a fifth of the training dialogues, so the judge can see how far to trust it."""
    return zlib.crc32(f"judge {dialogue_id}".encode()) % 5 == 0


def split_of_travel_dialogue(dialogue_id: str) -> Split:
    """By JMultiWOZ-TC's `dialogue_id`, so that all the turns of a dialogue stay together."""
    return _BY_REMAINDER.get(zlib.crc32(dialogue_id.encode()) % 10, "train")
