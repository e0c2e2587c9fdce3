"""A finished network goes on learning, in a pass short enough for a CPU.

It dwells on the written messages that it gets wrong. On the rest it is held to its own scores, and forgets little.
"""

import logging
import math
import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor

from dialogue.safety.classifier import SafetyClassifier
from training.keeping import kept
from training.loop import Stage, best_device
from training.safety.distillation import teach
from training.safety.encoding import first_passage
from training.safety.material import Material, mostly_alone, some
from training.safety.messages import HARMLESS, Message
from training.safety.network import SafetyNetwork, corrected, label_odds
from training.safety.table import Table, allowed_labels

logger = logging.getLogger(__name__)

# The share of the written messages that count as mistakes, and how often each of those is read.
_WORST_SHARE, _SPELLINGS_OF_A_MISTAKE = 0.075, 3
_BUDGET, _RATE = 512, 7e-5

# Messages, and the scores that each should get.
Lessons = tuple[list[Message], Tensor]


def continue_training(
    student: SafetyNetwork,
    tokenizer: Tokenizer,
    material: Material,
    teachers: Sequence[Path],
    *,
    work: Path,
    share: float,
) -> None:
    """The first of `teachers` is the folder that the student was loaded from."""
    messages, taught = kept(work / "safety-lessons.pickle", partial(_lessons, material, teachers, min(share, 1)))
    # The lowest layers stay as they are, which saves a fifth of the time.
    layers = student.encoder.encoder.layer
    for part in (student.sides, *layers[: len(layers) // 3]):
        part.requires_grad_(False)
    device = best_device()
    table = Table(messages, tokenizer, device)
    stage = Stage("continued", 1, _RATE, partial(table.batches, _BUDGET)).shortened(max(share, 1))
    teach(student, table, taught.to(device), stage, work)


def _lessons(material: Material, folders: Sequence[Path], share: float) -> Lessons:
    rng, teachers = random.Random(0), [SafetyClassifier(folder) for folder in folders]

    def few(messages: Sequence[Message], count: int) -> list[Message]:
        return some(messages, math.ceil(count * share), rng)

    # Taking good news for neutral talk is no mistake worth the time.
    written = [m._replace(labels=HARMLESS) if m.labels[0] in HARMLESS else m for m in material.written]
    # The other teachers may be older than these labels, so they are not asked.
    scores, allowed = _scores(teachers[:1], written), allowed_labels(written)
    ranked, cut = label_odds(scores, allowed).argsort().tolist(), math.ceil(len(written) * _WORST_SHARE)
    rows = [*ranked[:cut] * _SPELLINGS_OF_A_MISTAKE, *some(ranked[cut:], math.ceil(9500 * share), rng)]

    searched = sorted(few(material.real, 60_000), key=lambda turn: -teachers[0].screen(first_passage(turn.text)))
    real = mostly_alone([*searched[: len(searched) // 35], *few(material.real, 900)], rng)
    sure = [*real, *few(material.made_up(rng), 1800)]
    # These labels are often wrong, or there are none.
    loose = [*few(material.acts, 800), *few(material.moods, 600), *few(material.drafts, 600)]
    loose += material.spliced(math.ceil(2500 * share), rng, without={material.written[row] for row in ranked[:cut]})

    messages = [*(material.in_context(written[row], rng) for row in rows), *sure, *loose]
    taught = corrected(scores, allowed)[rows], corrected(_scores(teachers, sure), allowed_labels(sure))
    return messages, torch.cat([*taught, _scores(teachers, loose)])


def _scores(teachers: Sequence[SafetyClassifier], messages: Sequence[Message]) -> Tensor:
    logger.info("Scoring %d messages", len(messages))
    passages = [(first_passage(message.text), first_passage(message.previous)) for message in messages]
    return torch.as_tensor(np.mean([[teacher.scores(*pair) for pair in passages] for teacher in teachers], axis=0))
