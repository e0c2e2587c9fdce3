"""The utterances of RealPersonaChat and the multi-party chat corpus."""

import json
from itertools import groupby
from pathlib import Path

from training.corpora.folder import CorpusFolder
from training.corpora.splits import Split, split_of_chat


def chat_files(folder: Path, split: Split) -> list[Path]:
    return sorted(path for path in folder.glob("**/dialogues/**/*.json") if split_of_chat(path.stem) == split)


def read_chats(folder: Path, split: Split) -> dict[str, list[str]]:
    """Each chat's turns, by the name of its file. A turn that names one of the speakers is left empty."""
    chats = {}
    for path in chat_files(folder, split):
        chat = json.loads(path.read_text(encoding="utf-8"))
        turns = groupby(chat["utterances"], key=lambda utterance: utterance["interlocutor_id"])
        texts = (" ".join(utterance["text"] for utterance in turn) for _, turn in turns)
        chats[path.stem] = ["" if any(name in text for name in chat["interlocutors"]) else text for text in texts]
    return chats


def chats_in(corpora: CorpusFolder, name: str) -> dict[str, list[str]]:
    """The chats that may be trained on."""
    folder = corpora.find(name)
    return read_chats(folder, "train") if folder else {}
