"""Large teachers learn the labels, and the small network that ships learns from them on far more text."""

import logging
import math
import random
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from dialogue.safety.classifier import TURN_LABELS
from dialogue.safety.verdict import ALARMS
from training.loop import Stage, best_device, run_stage
from training.safety.material import Material, mostly_alone, some
from training.safety.messages import Message
from training.safety.network import SafetyNetwork, Teachers, label_loss, rate_of, student_loss
from training.safety.table import Batch, Table

logger = logging.getLogger(__name__)

_SEARCHED, _SUSPICIOUS_SHARE = 150_000, 0.04
_SPLICES = 450_000
_BASE_WIDTH = 768


class Distillation:
    """`share` scales every amount of text."""

    def __init__(self, material: Material, tokenizer: Tokenizer, *, work: Path, share: float) -> None:
        self._material, self._tokenizer, self._work, self._share = material, tokenizer, work, share
        self._device, self._rng = best_device(), random.Random(0)
        self._budget = 4096 if self._device.type == "cuda" else 512
        self._suspicious: list[Message] = []
        # It plans anew for each shape of batch, which takes longer than the step.
        torch.backends.cuda.enable_cudnn_sdp(False)

    def train_teacher(self, teacher: Teachers) -> None:
        teacher.to(self._device)
        self._fit("broad", teacher, self._labelled(3), rate=6e-5)
        # The real turns that look most like alarms teach the most about what is not one.
        real = some(self._material.real, math.ceil(_SEARCHED * self._share), self._rng)
        worst = self.chances(teacher, real)[:, : len(ALARMS)].sum(-1).topk(int(len(real) * _SUSPICIOUS_SHARE))
        self._suspicious = [real[number] for number in worst.indices.tolist()]
        self._fit("sharp", teacher, self._labelled(6), rate=5e-5)

    def train_student(self, student: SafetyNetwork, teacher: Teachers) -> None:
        real = self._drawn(partial(mostly_alone, self._material.real), 1)
        spliced = self._material.spliced(math.ceil(_SPLICES * self._share), self._rng)
        table = Table([*real, *spliced, *self._labelled(11)], self._tokenizer, self._device)
        logger.info("The teacher reads %d messages", len(table.allowed))
        taught = table.scores(teacher, 8 * self._budget)
        stage = Stage("distilled", 4, 3e-4, partial(table.batches, 4 * self._budget))
        teach(student, table, taught, stage, self._work)

    def chances(self, network: nn.Module, turns: Sequence[Message]) -> Tensor:
        """[turn, label], in the order of TURN_LABELS."""
        scores = Table(turns, self._tokenizer, self._device, respell=False).scores(network, 8 * self._budget)
        return scores[:, : len(TURN_LABELS)].softmax(-1)

    def _fit(self, name: str, teachers: Teachers, messages: Sequence[Message], *, rate: float) -> None:
        table = Table(messages, self._tokenizer, self._device)
        logger.info("%s: %d messages", name, len(messages))

        def loss_of(batches: list[Batch]) -> Tensor:
            (batch,) = batches
            pieces, allowed = table.pieces(batch), table.allowed[batch.rows]
            return torch.stack([label_loss(teacher(pieces), allowed) for teacher in teachers]).sum()

        def own_rate_of(name: str) -> float:
            """A narrower encoder takes larger steps."""
            number, _, own_name = name.partition(".")
            width: int = teachers.get_parameter(f"{number}.head.weight").shape[1]
            return rate_of(own_name) * _BASE_WIDTH / width

        stage = Stage(name, 1, rate, partial(table.batches, self._budget))
        run_stage(stage, network=teachers, loss_of=loss_of, work=self._work, rate_of=own_rate_of)

    def _labelled(self, passes: int) -> list[Message]:
        return self._drawn(partial(self._material.labelled, self._suspicious), passes)

    def _drawn(self, draw: Callable[[random.Random], Iterable[Message]], passes: int) -> list[Message]:
        whole = math.ceil(passes * self._share)
        drawn = [message for _ in range(whole) for message in draw(self._rng)]
        return some(drawn, math.ceil(len(drawn) * passes * self._share / whole), self._rng)


def teach(student: SafetyNetwork, table: Table, taught: Tensor, stage: Stage[Batch], work: Path) -> None:
    """`taught` holds the scores that each of the table's messages should get."""

    def loss_of(batches: list[Batch]) -> Tensor:
        (batch,) = batches
        return student_loss(student(table.pieces(batch)), taught[batch.rows], table.allowed[batch.rows])

    run_stage(stage, network=student.to(taught.device), loss_of=loss_of, work=work, rate_of=rate_of)
