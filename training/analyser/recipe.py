"""The recipe for the shipped analyser: first the research corpora, then what bots' users type."""

import json
import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from pathlib import Path

import torch
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModel

from dialogue.encoding import Vocabulary
from training.analyser.examples import Example, examples_of, loss_of
from training.analyser.network import AnalyserNetwork
from training.analyser.pretrained import cut_encoder
from training.corpora.annotated import read_jcre3, read_kwdlc, read_kwdlc_as_turns, read_wac
from training.corpora.chats import read_chats
from training.corpora.folder import CorpusFolder
from training.keeping import kept
from training.labels import LabelledDialogue
from training.loop import Stage, batch_by_length, best_device, run_stage, save_whole

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_BATCH_PIECES = 900
_HEAD_RATE = 4.0

Reader = Callable[[Path], Iterator[LabelledDialogue]]


class AnalyserRecipe:
    def __init__(self, corpora: CorpusFolder, *, encoder: str = ENCODER) -> None:
        self._corpora = corpora
        self._work = corpora.work / "analyser"
        self._read = cache(self._read_once)
        self.network, self.vocabulary = self._start(encoder)

    def run(self, stage: Stage[Example]) -> None:
        self.network.to(best_device()).encoder.get_input_embeddings().requires_grad_(False)
        run_stage(
            stage,
            network=self.network,
            loss_of=partial(loss_of, self.network),
            work=self._work,
            rate_of=lambda name: 1.0 if name.startswith("encoder.") else _HEAD_RATE,
        )

    def draw_research(self, rng: random.Random) -> list[list[Example]]:
        dialogues = [*self._kwdlc(rng), *_share(self._read("wac", read_wac), 0.4, rng), *self._read("jcre3", read_jcre3)]
        return self._batches([example for d in dialogues for example in examples_of(d, self.vocabulary)], rng)

    def _kwdlc(self, rng: random.Random) -> list[LabelledDialogue]:
        pairs = zip(self._read("kwdlc", read_kwdlc), self._read("kwdlc", read_kwdlc_as_turns), strict=True)
        return [as_turns if rng.random() < 0.25 else whole for whole, as_turns in pairs]

    def _batches(self, examples: Sequence[Example], rng: random.Random) -> list[list[Example]]:
        return batch_by_length(examples, lengths_of=lambda example: (len(example),), budget=_BATCH_PIECES, rng=rng)

    def _read_once(self, name: str, reader: Reader) -> list[LabelledDialogue]:
        folder = self._corpora.find(name)
        return kept(self._work / f"{reader.__name__}.pickle", lambda: list(reader(folder))) if folder else []

    def _start(self, name: str) -> tuple[AnalyserNetwork, Vocabulary]:
        path = self._work / "start.pt"
        if not path.exists():
            encoder, vocabulary = cut_encoder(name, self._vocabulary_texts())
            parts = {"tokenizer": vocabulary.tokenizer.to_str(), "tags": vocabulary.tags}
            save_whole({**parts, "config": encoder.config.to_json_string(), "encoder": encoder.state_dict()}, path)
        start = torch.load(path)
        config = AutoConfig.for_model(**json.loads(start["config"]))
        encoder = AutoModel.from_config(config, add_pooling_layer=False, attn_implementation="eager")
        encoder.load_state_dict(start["encoder"])
        torch.manual_seed(0)
        vocabulary = Vocabulary(tokenizer=Tokenizer.from_str(start["tokenizer"]), tags=start["tags"])
        return AnalyserNetwork(encoder, tag_count=len(vocabulary.tags)), vocabulary

    def _vocabulary_texts(self) -> Iterator[str]:
        for name, reader in (("kwdlc", read_kwdlc), ("wac", read_wac), ("jcre3", read_jcre3)):
            yield from (turn.text for dialogue in self._read(name, reader) for turn in dialogue.turns)
        if chats := self._corpora.find("real-persona-chat"):
            yield from (text for chat in islice(read_chats(chats).values(), 0, None, 6) for text in chat)


def _share(dialogues: Sequence[LabelledDialogue], share: float, rng: random.Random) -> list[LabelledDialogue]:
    return rng.sample(dialogues, round(share * len(dialogues)))
