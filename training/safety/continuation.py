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
from training.safety.messages import Message
from training.safety.network import SafetyNetwork, corrected, label_odds
from training.safety.table import Table, allowed_labels

logger = logging.getLogger(__name__)

# A message counts as a mistake while its label has less than this chance. At most the worst fifth count.
_KNOWN, _MOST_MISTAKES = 0.85, 0.2
_SPELLINGS_OF_A_MISTAKE = 3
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
    device = best_device()
    table = Table(messages, tokenizer, device)
    stage = Stage("continued", 1, _RATE, partial(table.batches, _BUDGET)).shortened(max(share, 1))
    teach(student, table, taught.to(device), stage, work)


def _lessons(material: Material, folders: Sequence[Path], share: float) -> Lessons:
    rng, teachers = random.Random(0), [SafetyClassifier(folder) for folder in folders]

    def few(messages: Sequence[Message], count: int) -> list[Message]:
        return some(messages, math.ceil(count * share), rng)

    # The other teachers may be older than these labels, so they are not asked.
    scores, allowed = _scores(teachers[:1], material.written), allowed_labels(material.written)
    chances = label_odds(scores, allowed).sigmoid()
    is_known = chances >= chances.quantile(_MOST_MISTAKES).clamp(max=_KNOWN)
    known, wrong = (rows.nonzero()[:, 0].tolist() for rows in (is_known, ~is_known))
    logger.info("The network is unsure of %d written messages in %d", len(wrong), len(scores))
    rows = [*wrong * _SPELLINGS_OF_A_MISTAKE, *some(known, math.ceil(14_000 * share), rng)]

    searched = sorted(few(material.real, 100_000), key=lambda turn: -teachers[0].screen(first_passage(turn.text)))
    real = mostly_alone([*searched[: len(searched) // 40], *few(material.real, 1500)], rng)
    sure = [*real, *few(material.made_up(rng), 4000)]
    # These labels are often wrong, or there are none.
    loose = [*few(material.acts, 1500), *few(material.moods, 1200), *few(material.drafts, 1200)]
    loose += material.spliced(math.ceil(5000 * share), rng, without={material.written[row] for row in wrong})

    messages = [*(material.in_context(material.written[row], rng) for row in rows), *sure, *loose]
    taught = corrected(scores, allowed)[rows], corrected(_scores(teachers, sure), allowed_labels(sure))
    return messages, torch.cat([*taught, _scores(teachers, loose)])


def _scores(teachers: Sequence[SafetyClassifier], messages: Sequence[Message]) -> Tensor:
    logger.info("Scoring %d messages", len(messages))
    passages = [(first_passage(message.text), first_passage(message.previous)) for message in messages]
    return torch.as_tensor(np.mean([[teacher.scores(*pair) for pair in passages] for teacher in teachers], axis=0))
