"""Teaching a trained analyser the labelled dialogues, on a CPU, where the whole recipe would take days."""

import random
from functools import partial
from pathlib import Path

import torch

from dialogue.analysis.encoding import ROLES, Vocabulary
from training.analyser.batches import batches_of, loss_of
from training.analyser.drawing import encode_real, encode_written
from training.analyser.examples import Example
from training.analyser.export import blank_network, load_analyser
from training.analyser.mixture import Mixture, share_of
from training.analyser.network import AnalyserNetwork
from training.corpora import asdc
from training.corpora.folder import CorpusFolder
from training.corpora.splits import is_for_judge
from training.loop import Stage, best_device, run_stage
from training.omissions import DESKS, read_marked

_FROZEN_LAYERS = 5
_BY_ROLE = ("additive.", "role_queries.", "role_keys.", "non_words.2.")


def continued(start: Path, corpora: CorpusFolder, *, share: float) -> tuple[AnalyserNetwork, Vocabulary]:
    """One pass with no teacher."""
    network, vocabulary = _with_every_role(start)
    network.encoder.requires_grad_(False).encoder.layer[_FROZEN_LAYERS:].requires_grad_(True)
    for embedding in (network.first_tags, network.last_tags, network.speakers):
        embedding.requires_grad_(False)
    run_stage(
        Stage("continued", 1, 1.5e-4, partial(draw_pass, Mixture(corpora), vocabulary)).shortened(share),
        network=network.to(best_device()),
        loss_of=partial(loss_of, network),
        work=corpora.work / "analyser",
        rate_of=lambda name: 1 if "encoder." in name else 4,
    )
    return network, vocabulary


def draw_pass(mixture: Mixture, vocabulary: Vocabulary, rng: random.Random) -> list[list[Example]]:
    """Mostly real turns, with enough of the rest to keep what a trained analyser knows."""
    real = partial(encode_real, vocabulary=vocabulary, rng=rng)
    renamed = partial(real, nouns=mixture.nouns)
    desks = [dialogue for dialogue in read_marked(DESKS) if not is_for_judge(dialogue.turns[0].text)]
    examples = [
        *real(share_of(mixture.research(rng), 0.2, rng), weight=1),
        *real(share_of(mixture.linked("real-persona-chat"), 0.85, rng), weight=3),
        *renamed(mixture.linked("jmultiwoz-tc"), weight=3),
        *renamed(mixture.rewritten(asdc.read_dialogues), weight=4),
        *renamed(share_of(mixture.rewritten(asdc.read_exchanges), 0.12, rng), weight=2),
        *encode_written([*desks, *share_of(mixture.written, 0.1, rng)], vocabulary, rng, weight=2),
    ]
    return batches_of(examples, rng)


def _with_every_role(start: Path) -> tuple[AnalyserNetwork, Vocabulary]:
    """In an analyser of format 1, the role OMITTED starts as a copy of NOM."""
    old, vocabulary = load_analyser(start)
    weights = {
        name: torch.cat([table, table[: len(table) // old.role_count * (len(ROLES) - old.role_count)]])
        if name.startswith(_BY_ROLE)
        else table
        for name, table in old.state_dict().items()
    }
    network = blank_network(old.encoder.config.to_diff_dict(), vocabulary)
    network.load_state_dict(weights)
    return network, vocabulary
