"""The recipe for the shipped analyser: the research corpora, then what bots' users type, then a teacher."""

import json
import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Literal, TypeVar

import torch
from accelerate import PartialState
from tokenizers import Tokenizer

from dialogue.analysis.encoding import Vocabulary, Window
from dialogue.errors import InputError
from training.analyser.distillation import Pupil, unlabelled
from training.analyser.examples import BATCH_PIECES, Example, batches_of, examples_of, loss_of
from training.analyser.export import blank_network
from training.analyser.network import AnalyserNetwork
from training.analyser.pretrained import load_encoder
from training.analyser.pretraining import Cloze, excerpts, pzero, window_of
from training.corpora.annotated import read_jcre3, read_kwdlc, read_kwdlc_as_turns, read_wac
from training.corpora.chats import chats_in
from training.corpora.folder import CorpusFolder
from training.corpora.travel_desk import read_travel_desk
from training.keeping import kept
from training.labels import LabelledDialogue
from training.loop import Stage, batch_by_length, best_device, run_stage, save_whole
from training.omissions import WRITTEN, draw_labelled, read_marked

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TEACHER = "FacebookAI/xlm-roberta-base"
_HEAD_RATE = 4.0
_TEACHER_HEAD_RATE = 10.0
# These dialogues have few labels for their length.
_WRITTEN_WEIGHT = 2.5
_DISTANT_WEIGHT = 3.0
_SPOKEN_WEIGHT = 1.5
_WRITTEN_PER_EPOCH = 4000
_CHAT_EXCERPTS_PER_EPOCH = 600
_DESK_EXCERPTS_PER_EPOCH = 100

Item = TypeVar("Item")
Reader = Callable[[Path], Iterator[LabelledDialogue]]


class AnalyserRecipe:
    def __init__(self, corpora: CorpusFolder, *, encoder: str = ENCODER, name: str = "analyser") -> None:
        self._corpora = corpora
        self._work = corpora.work / name
        self._read = cache(self._read_once)
        self.network, self.vocabulary = self._start(encoder)

    def run(self, stage: Stage[Example], *, head_rate: float = _HEAD_RATE) -> None:
        network, rate_of = self.network.to(best_device()), partial(_rate_of, head_rate=head_rate)
        run_stage(stage, network=network, loss_of=partial(loss_of, network), work=self._work, rate_of=rate_of)

    def train_teacher(self, encoder: str, share: float) -> AnalyserNetwork:
        """A larger network that reads the same pieces, trained on every kind of label at once."""
        with PartialState().main_process_first():
            teacher = AnalyserRecipe(self._corpora, encoder=encoder, name="teacher")
        if teacher.vocabulary.tokenizer.get_vocab() != self.vocabulary.tokenizer.get_vocab():
            raise InputError(f"The teacher {encoder} has other subwords than the encoder. Name another, or `none`.")

        def draw(rng: random.Random) -> list[list[Example]]:
            return batches_of(self._mixture(rng, kwdlc=1, wac=0.12, desk_share=0.02), rng)

        teacher.network.freeze_lower_half()
        teacher.run(Stage("teacher", 3, 6e-5, draw).shortened(share), head_rate=_TEACHER_HEAD_RATE)
        return teacher.network

    def distil(self, stage: Stage[Example], teacher: AnalyserNetwork) -> None:
        pupil = Pupil(self.network, teacher.encoder.config.hidden_size).to(best_device())
        loss = partial(pupil.loss_of, teacher.to(best_device()).eval())
        run_stage(stage, network=pupil, loss_of=loss, work=self._work, rate_of=_rate_of)

    def pretrain(self, kind: Literal["cloze", "pzero"], pieces: int) -> None:
        """Read about `pieces` pieces of RealPersonaChat before any labels."""
        chats = self._chats
        if not chats:
            raise InputError("Pretraining needs real-persona-chat.")

        def within_budget(
            items: Iterator[Item], length_of: Callable[[Item], int], rng: random.Random
        ) -> list[list[Item]]:
            drawn, total = [], 0
            while total < pieces:
                drawn.append(next(items))
                total += length_of(drawn[-1])
            return batch_by_length(drawn, lengths_of=lambda item: (length_of(item),), budget=BATCH_PIECES, rng=rng)

        def draw_pzero(rng: random.Random) -> list[list[Example]]:
            hidden = filter(None, (pzero(turns, rng) for turns in excerpts(chats, rng)))
            return within_budget((e for d in hidden for e in examples_of(d, self.vocabulary, weight=20)), len, rng)

        def draw_cloze(rng: random.Random) -> list[list[Window]]:
            windows = (window_of(turns, self.vocabulary) for turns in excerpts(chats, rng))
            return within_budget(windows, lambda window: len(window.piece_table), rng)

        if kind == "pzero":
            self.run(Stage(kind, 1, 1e-4, draw_pzero))
        else:
            cloze = Cloze(self.network).to(best_device())
            stage = Stage(kind, 1, 1e-4, draw_cloze)
            run_stage(stage, network=cloze, loss_of=cloze.loss_of, work=self._work, rate_of=_rate_of)

    def draw_research(self, rng: random.Random) -> list[list[Example]]:
        dialogues = [
            *self._kwdlc(rng),
            *_share(self._read("wac", read_wac), 0.4, rng),
            *self._read("jcre3", read_jcre3),
        ]
        return batches_of([example for d in dialogues for example in examples_of(d, self.vocabulary)], rng)

    def draw_dialogues(self, rng: random.Random) -> list[list[Example]]:
        return batches_of(self._mixture(rng, kwdlc=0.6, wac=0.05, desk_share=0.1), rng)

    def draw_with_unlabelled(self, rng: random.Random) -> list[list[Example]]:
        chats = self._chats
        said = list(islice(excerpts(chats, rng), _CHAT_EXCERPTS_PER_EPOCH)) if chats else []
        desk = self._read("jmultiwoz-tc", read_travel_desk)
        for dialogue in rng.sample(desk, min(_DESK_EXCERPTS_PER_EPOCH, len(desk))):
            said.append(dialogue.turns[: rng.randint(2, len(dialogue.turns))][-5:])
        examples = [example for turns in said if len((example := unlabelled(turns, self.vocabulary)).queries)]
        return batches_of([*examples, *self._mixture(rng, kwdlc=0.6, wac=0.1, desk_share=0.05)], rng)

    @cached_property
    def _chats(self) -> list[list[str]]:
        return list(chats_in(self._corpora, "real-persona-chat").values())

    def _mixture(self, rng: random.Random, *, kwdlc: float, wac: float, desk_share: float) -> list[Example]:
        """Every kind of labelled data, with these shares of the large corpora."""
        research = [*_share(self._kwdlc(rng), kwdlc, rng), *_share(self._read("wac", read_wac), wac, rng)]
        written = read_marked(WRITTEN)
        desk = self._read("jmultiwoz-tc", read_travel_desk)
        bookings = _share([dialogue for dialogue in desk if dialogue.links], desk_share, rng)
        others = _share([dialogue for dialogue in desk if not dialogue.links], desk_share / 4, rng)
        examples = [example for d in research for example in examples_of(d, self.vocabulary)]
        for dialogues, weight in (
            (self._read("jcre3", read_jcre3), _SPOKEN_WEIGHT),
            ([*bookings, *others], _DISTANT_WEIGHT),
            (draw_labelled(rng.sample(written, min(_WRITTEN_PER_EPOCH, len(written))), rng), _WRITTEN_WEIGHT),
        ):
            examples += [example for d in dialogues for example in examples_of(d, self.vocabulary, weight=weight)]
        return examples

    def _kwdlc(self, rng: random.Random) -> list[LabelledDialogue]:
        pairs = zip(self._read("kwdlc", read_kwdlc), self._read("kwdlc", read_kwdlc_as_turns), strict=True)
        return [as_turns if rng.random() < 0.25 else whole for whole, as_turns in pairs]

    def _read_once(self, name: str, reader: Reader) -> list[LabelledDialogue]:
        folder, path = self._corpora.find(name), self._corpora.work / "analyser" / f"{reader.__name__}.pickle"
        return kept(path, lambda: list(reader(folder))) if folder else []

    def _start(self, name: str) -> tuple[AnalyserNetwork, Vocabulary]:
        path = self._work / "start.pt"
        if not path.exists():
            encoder, vocabulary = load_encoder(name, self._vocabulary_texts())
            parts = {"tokenizer": vocabulary.tokenizer.to_str(), "tags": vocabulary.tags}
            save_whole({**parts, "config": encoder.config.to_json_string(), "encoder": encoder.state_dict()}, path)
        start = torch.load(path)
        vocabulary = Vocabulary(tokenizer=Tokenizer.from_str(start["tokenizer"]), tags=start["tags"])
        torch.manual_seed(0)
        network = blank_network(json.loads(start["config"]), vocabulary)
        network.encoder.load_state_dict(start["encoder"])
        # Pieces that training never meets then stay in step with those that it does.
        network.encoder.get_input_embeddings().requires_grad_(False)
        return network, vocabulary

    def _vocabulary_texts(self) -> Iterator[str]:
        for name, reader in (("kwdlc", read_kwdlc), ("wac", read_wac), ("jcre3", read_jcre3)):
            yield from (turn.text for dialogue in self._read(name, reader) for turn in dialogue.turns)
        yield from (text for chat in self._chats[::6] for text in chat)
        if not self._chats:
            yield from (turn.text for dialogue in read_marked(WRITTEN) for turn in dialogue.typed())


def _rate_of(parameter_name: str, head_rate: float = _HEAD_RATE) -> float:
    return 1.0 if "encoder." in parameter_name else head_rate


def _share(dialogues: Sequence[LabelledDialogue], share: float, rng: random.Random) -> list[LabelledDialogue]:
    return rng.sample(dialogues, round(share * len(dialogues)))
