"""The recipe of fact selection: the word vectors, and then the two rankers that read them."""

import shutil
from itertools import chain
from pathlib import Path

from knowledge import vectors
from knowledge.answers import riddles
from knowledge.selection import selector
from training.corpora.chats import chats_in
from training.corpora.folder import CorpusFolder
from training.corpora.written_replies import free_exchanges, starter_exchanges
from training.fact_ranker import train_fact_ranker
from training.manifest import write_manifest
from training.riddles import train_riddle_ranker
from training.vectors import train_vectors

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_CORPORA = ("real-persona-chat", "multi-party-chat", "conceptnet-ja", "jcommonsenseqa")


def train_selection(corpora: CorpusFolder, output: Path, *, encoder: str | None = None) -> None:
    """A file that the work folder already holds is not made again."""
    # Asked for first, so that a missing corpus is reported before the long stages.
    _, _, conceptnet, questions = map(corpora.find, _CORPORA)
    pairs, work = chats_in(corpora, "real-persona-chat"), corpora.work / "selection"
    if not (work / vectors.FILE_NAME).exists():
        groups = chats_in(corpora, "multi-party-chat")
        chats = chain(pairs.values(), groups.values(), starter_exchanges(), free_exchanges())
        train_vectors(chats, encoder=encoder or ENCODER, output=work)
    if not (work / selector.RANKER_FILE).exists():
        train_fact_ranker(chats=pairs, conceptnet=conceptnet, weights=work)
    files = [vectors.FILE_NAME, selector.RANKER_FILE]
    if questions and conceptnet:
        train_riddle_ranker(questions, conceptnet, work)
        files.append(riddles.RANKER_FILE)
    output.mkdir(parents=True, exist_ok=True)
    for name in files:
        shutil.copy(work / name, output)
    write_manifest(output, "selection", corpora, read=_CORPORA, files=files, encoder=encoder or ENCODER)
