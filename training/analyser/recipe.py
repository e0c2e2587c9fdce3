"""The shipped analyser's recipe: a large teacher learns every label, and the small network learns from both."""

import json
import logging
import random
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from functools import partial
from itertools import chain
from typing import Any, Literal, TypeVar

import torch
from tokenizers import Tokenizer

from dialogue.analysis.encoding import Vocabulary, Window
from dialogue.errors import InputError
from training.analyser.batches import BATCH_PIECES, batches_of, loss_of
from training.analyser.checking import omissions_found
from training.analyser.distillation import Pupil
from training.analyser.drawing import encode_deleted, encode_real, encode_unlabelled, encode_written
from training.analyser.examples import Example, examples_of
from training.analyser.export import blank_network
from training.analyser.mixture import Mixture, share_of
from training.analyser.network import AnalyserNetwork
from training.analyser.pretrained import choose_vocabulary, encoder_for
from training.analyser.pretraining import Cloze, excerpts, pzero, window_of
from training.corpora import asdc
from training.corpora.folder import CorpusFolder
from training.keeping import kept
from training.loop import Stage, batch_by_length, best_device, run_stage

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TEACHER = "FacebookAI/xlm-roberta-base"

_DELETION_EPOCHS, _TEACHER_EPOCHS, _PUPIL_EPOCHS = 2, 6, 13
# A step on a GPU costs much the same up to these sizes.
_GPU_TEACHER_PIECES, _GPU_PUPIL_PIECES = 8000, 18_000
_DRAWS = 3
_UNLABELLED_SHARE = 0.5
_DIALOGUES_PER_JOB = 400

logger = logging.getLogger(__name__)

Item = TypeVar("Item")
Pending = list[Future[list[Example]]]


class AnalyserRecipe:
    """`workers` encode the dialogues. `share` shortens or lengthens every stage."""

    def __init__(self, corpora: CorpusFolder, workers: Executor, *, encoder: str = ENCODER, share: float = 1) -> None:
        self._mixture, self._workers, self._share = Mixture(corpora), workers, share
        self._work = corpora.work / "analyser"
        self._is_on_gpu = best_device().type == "cuda"
        tokenizer, tags = kept(
            self._work / "vocabulary.pickle", lambda: choose_vocabulary(encoder, self._mixture.texts())
        )
        self.vocabulary = Vocabulary(tokenizer=Tokenizer.from_str(tokenizer), tags=tags)
        self.network = self._start(encoder)

    def train(self, teacher_name: str | None) -> None:
        excerpts = self._mixture.unlabelled(random.Random(0)) if teacher_name else []
        deleted = self._encoded([turns for turns in excerpts if len(turns) > 4], encode_deleted, random.Random(0))
        draws = [self._labelled(random.Random(number)) for number in range(_DRAWS if self._share >= 0.5 else 1)]
        kept_back = {
            name: self._encoded(
                self._mixture.linked(name, kept_back=True), partial(encode_real, weight=1), random.Random(0)
            )
            for name in ("real-persona-chat", "jmultiwoz-tc")
        }
        plain = self._encoded(excerpts, encode_unlabelled, random.Random(0))

        def draw(pieces: int, others: Pending, share: float, rng: random.Random) -> list[list[Example]]:
            examples = [*_finished(rng.choice(draws)), *share_of(_finished(others), share, rng)]
            return batches_of(examples, rng, pieces if self._is_on_gpu else BATCH_PIECES)

        def check(title: str, network: AnalyserNetwork) -> None:
            for name, pending in kept_back.items():
                pieces = _GPU_PUPIL_PIECES if self._is_on_gpu else BATCH_PIECES
                found = omissions_found(network, _finished(pending), pieces=pieces)
                logger.info("The %s on dialogues of %s that were kept back: %s", title, name, found)

        # The rate suits a small encoder. One of BERT-base's size diverges at it.
        rate = 3e-4 * min(384 / self.network.encoder.config.hidden_size, 1) ** 2
        stage = Stage("pupil", _PUPIL_EPOCHS, rate, partial(draw, _GPU_PUPIL_PIECES, plain, _UNLABELLED_SHARE))
        if teacher_name is None:
            self._run(stage, self.network, partial(loss_of, self.network))
        else:
            teacher = self._start(teacher_name)
            for lessons in (
                Stage("deletions", _DELETION_EPOCHS, 8e-5, partial(draw, _GPU_PUPIL_PIECES, deleted, 1)),
                Stage("teacher", _TEACHER_EPOCHS, 5e-5, partial(draw, _GPU_TEACHER_PIECES, [], 0)),
            ):
                self._run(lessons, teacher, partial(loss_of, teacher), head_rate=10)
            check("teacher", teacher)
            pupil = Pupil(self.network, teacher.encoder.config.hidden_size)
            self._run(stage, pupil, partial(pupil.loss_of, teacher))
        check("analyser", self.network)

    def pretrain(self, kind: Literal["cloze", "pzero"], pieces: int) -> None:
        """Read about `pieces` pieces of RealPersonaChat before any labels."""
        chats = self._mixture.chats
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
            self._run(Stage(kind, 1, 1e-4, draw_pzero), self.network, partial(loss_of, self.network), share=1)
        else:
            cloze = Cloze(self.network)
            self._run(Stage(kind, 1, 1e-4, draw_cloze), cloze, cloze.loss_of, share=1)

    def _run(
        self,
        stage: Stage[Any],
        network: torch.nn.Module,
        loss: Callable[[list[Any]], torch.Tensor],
        *,
        head_rate: float = 3,
        share: float | None = None,
    ) -> None:
        run_stage(
            stage.shortened(share or self._share / self._drawn_share),
            network=network.to(best_device()),
            loss_of=loss,
            work=self._work,
            rate_of=lambda name: 1 if "encoder." in name else head_rate,
        )

    @property
    def _drawn_share(self) -> float:
        """A run of less than an epoch encodes only the dialogues that it will read."""
        return min(self._share * _PUPIL_EPOCHS, 1)

    def _labelled(self, rng: random.Random) -> Pending:
        """A source's weight makes up for how few labels it has for its length."""
        mixture = self._mixture
        as_said, renamed = encode_real, partial(encode_real, nouns=mixture.nouns)
        return [
            *self._encoded(mixture.research(rng), partial(as_said, weight=1), rng),
            *self._encoded(mixture.linked("real-persona-chat"), partial(as_said, weight=3), rng),
            *self._encoded(mixture.linked("jmultiwoz-tc"), partial(renamed, weight=3), rng),
            *self._encoded(share_of(mixture.bookings(), 0.2, rng), partial(as_said, weight=3), rng),
            *self._encoded(mixture.rewritten(asdc.read_dialogues), partial(renamed, weight=4), rng),
            *self._encoded(
                share_of(mixture.rewritten(asdc.read_exchanges), 0.45, rng), partial(renamed, weight=2), rng
            ),
            *self._encoded(mixture.written, partial(encode_written, weight=2), rng),
        ]

    def _encoded(self, items: Sequence[Any], encode: Callable[..., list[Example]], rng: random.Random) -> Pending:
        drawn = share_of(items, self._drawn_share, rng)
        return [
            self._workers.submit(
                encode, drawn[at : at + _DIALOGUES_PER_JOB], self.vocabulary, random.Random(rng.random())
            )
            for at in range(0, len(drawn), _DIALOGUES_PER_JOB)
        ]

    def _start(self, name: str) -> AnalyserNetwork:
        encoder = encoder_for(name, self.vocabulary)
        torch.manual_seed(0)
        network = blank_network(json.loads(encoder.config.to_json_string()), self.vocabulary, fused=self._is_on_gpu)
        network.encoder.load_state_dict(encoder.state_dict())
        # Pieces that training never meets then stay in step with those that it does.
        network.encoder.get_input_embeddings().requires_grad_(False)
        return network


def _finished(pending: Pending) -> list[Example]:
    return list(chain.from_iterable(job.result() for job in pending))
