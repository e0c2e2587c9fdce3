"""The utterances of RealPersonaChat and the multi-party chat corpus."""

import json
from itertools import groupby
from pathlib import Path

from training.corpora.folder import CorpusFolder


def read_chats(folder: Path) -> dict[str, list[str]]:
    """Each chat's turns, by the name of its file. A turn that names one of the speakers is left empty."""
    chats = {}
    for path in sorted(folder.glob("**/dialogues/**/*.json")):
        chat = json.loads(path.read_text(encoding="utf-8"))
        turns = groupby(chat["utterances"], key=lambda utterance: utterance["interlocutor_id"])
        texts = (" ".join(utterance["text"] for utterance in turn) for _, turn in turns)
        chats[path.stem] = ["" if any(name in text for name in chat["interlocutors"]) else text for text in texts]
    return chats


def chats_in(corpora: CorpusFolder, name: str) -> dict[str, list[str]]:
    folder = corpora.find(name)
    return read_chats(folder) if folder else {}
