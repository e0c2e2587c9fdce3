"""RealPersonaChat's replies that bring in a new noun, and the training chats that a selector may index."""

import json
import random
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

import fugashi

from benchmarks.scoring.edges import Edge
from benchmarks.scoring.rows import Json, as_lines
from benchmarks.scoring.text import fold, said_in
from training.corpora.chats import chat_files
from training.corpora.splits import Split

_CASES, _CONTEXT = 2000, 3
# A fixed list of the commonest nouns would beat any selector, so they are not counted.
_COMMONEST = 100


def new_nouns(folder: Path, split: Split, edges: Collection[Edge]) -> list[Json]:
    nouns_in = _noun_finder({term for _, ends in edges for term in ends})
    texts = (said["text"] for chat in _chats(folder, "train") for said in chat["utterances"])
    counts = Counter(noun for text in texts for noun in nouns_in(text))
    common, cases = {noun for noun, _ in counts.most_common(_COMMONEST)}, []
    for chat in _chats(folder, split):
        for number, reply in list(enumerate(chat["utterances"]))[_CONTEXT:]:
            turns = [_turn(said, reply) for said in chat["utterances"][number - _CONTEXT : number]]
            new = [noun for noun in nouns_in(reply["text"]) if noun not in common and noun not in said_in(turns)]
            if new and turns[-1]["speaker"] == "user":
                name = f"{chat['dialogue_id']}-{number}"
                cases.append({"id": name, "turns": turns, "nouns": new, "reply": reply["text"]})
    return random.Random(0).sample(cases, min(_CASES, len(cases)))


def write_training_chats(folder: Path, output: Path) -> None:
    """`--dialogues` reads all that it is given, and the whole corpus holds the replies to be foreseen."""
    output.write_bytes(as_lines(_chats(folder, "train")))


def _chats(folder: Path, split: Split) -> Iterator[Json]:
    return (json.loads(path.read_bytes()) for path in chat_files(folder, split))


def _turn(said: Json, reply: Json) -> Json:
    return {"speaker": "bot" if said["interlocutor_id"] == reply["interlocutor_id"] else "user", "text": said["text"]}


def _noun_finder(terms: Collection[str]) -> Callable[[str], list[str]]:
    """MeCab reads the text as typed, so that the gold file does not change with the product's own word splitting."""
    tagger = fugashi.Tagger()

    def nouns_in(text: str) -> list[str]:
        words = (word for word in tagger(text) if word.feature_raw.startswith(("名詞,普通名詞", "名詞,固有名詞")))
        nouns = {fold(word.surface) for word in words if not word.feature_raw.startswith("名詞,普通名詞,副詞可能")}
        return sorted(noun for noun in nouns if noun in terms and not re.fullmatch("[ぁ-ん]{1,2}", noun))

    return nouns_in
