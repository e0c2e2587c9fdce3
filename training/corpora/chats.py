"""The utterances of RealPersonaChat and the multi-party chat corpus."""

import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path


def read_chats(folder: Path) -> Iterator[list[str]]:
    """Each chat as its turns. A turn that names one of the speakers is left empty."""
    for path in sorted(folder.glob("**/dialogues/**/*.json")):
        chat = json.loads(path.read_text(encoding="utf-8"))
        turns = groupby(chat["utterances"], key=lambda utterance: utterance["interlocutor_id"])
        texts = (" ".join(utterance["text"] for utterance in turn) for _, turn in turns)
        yield ["" if any(name in text for name in chat["interlocutors"]) else text for text in texts]
