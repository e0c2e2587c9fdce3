"""A quick measure, during training, of how well a network finds what sentences lack."""

import random
from collections import Counter
from collections.abc import Sequence

import torch

from dialogue.analysis.encoding import NON_WORDS, ROLES
from training.analyser.batches import Batch, batches_of, outputs_of, padded
from training.analyser.examples import Example
from training.analyser.network import AnalyserNetwork
from training.loop import fast_precision


@torch.no_grad()
def omissions_found(network: AnalyserNetwork, examples: Sequence[Example], *, pieces: int) -> str:
    """Precision and recall over words, each of which stands for its sentence."""
    device, role, none = next(network.parameters()).device, ROLES.index("OMITTED"), NON_WORDS.index("none")
    tally: Counter[str] = Counter()
    for some in batches_of(examples, random.Random(0), pieces):
        with fast_precision(device):
            pointers = outputs_of(network, Batch(some, device)).pointers
        answers = padded([example.answers for example in some], False, device, pointers.shape[1:])[:, :, role]
        best, known = pointers[:, :, role].argmax(-1, keepdim=True), answers.any(-1)
        said, is_right, needed = known & (best[..., 0] != none), answers.gather(-1, best)[..., 0], ~answers[..., none]
        counted = {"said": said, "right": said & is_right, "needed": known & needed, "found": is_right & needed}
        tally.update({name: int(flags.sum()) for name, flags in counted.items()})
    precision, recall = tally["right"] / max(tally["said"], 1), tally["found"] / max(tally["needed"], 1)
    return f"precision {precision:.1%}, recall {recall:.1%}"
