"""Teaching the analyser a builder's own dialogues, in `rasa train`."""

import hashlib
import random
import shutil
import tempfile
from functools import partial
from pathlib import Path

from dialogue.analysis import analyser
from dialogue.completion import judge
from dialogue.errors import InputError
from dialogue.storage.build_cache import cached_folder
from training.analyser.batches import batches_of, loss_of
from training.analyser.examples import Example, examples_of
from training.analyser.export import load_analyser, save_analyser
from training.completion import teaching
from training.loop import Stage, best_device, run_stage
from training.omissions import DESKS, MarkedDialogue, draw_labelled, is_for_analyser, read_marked

_EPOCHS = 8
_LEAST_PER_EPOCH = 32
_TUNED_LAYERS = 3
_LEARNING_RATE = 2e-4


def fine_tuned(start: Path, examples: Path, *, cache: Path) -> Path:
    """The folder of an analyser that has learnt `examples`. It is made again only if they or `start` change."""
    dialogues = read_marked(examples)
    if not dialogues:
        raise InputError(f"{examples} holds no dialogues.")
    code = [Path(__file__), Path(teaching.__file__), analyser.WEIGHTS / judge.FILE_NAME]
    files = [*code, start / analyser.NETWORK, start / analyser.DESCRIPTION]
    key = hashlib.sha256(repr(dialogues).encode() + b"".join(path.read_bytes() for path in files))
    return cached_folder(cache / "analyser" / key.hexdigest()[:24], partial(_teach, start, dialogues))


def _teach(start: Path, dialogues: list[MarkedDialogue], output: Path) -> None:
    """The network only learns arguments and demonstratives, and stays as it is if no mark is of those."""
    if any(is_for_analyser(dialogue, mark) for dialogue in dialogues for mark in dialogue.marks()):
        _fine_tune(start, dialogues, output)
        if own := analyser.read_description(start)[0].get("judge"):
            judge.store_judge(output, own)
    else:
        output.mkdir(parents=True)
        for name in analyser.FILES:
            shutil.copy(start / name, output)
    judge.store_judge(output, teaching.taught_judge(analyser.Analyser(output), dialogues))


def _fine_tune(start: Path, dialogues: list[MarkedDialogue], output: Path) -> None:
    network, vocabulary = load_analyser(start)
    known = read_marked(DESKS)
    # Only the top layers move, and most of each epoch is what the analyser already knows, so that it keeps it.
    network.encoder.requires_grad_(False).encoder.layer[-_TUNED_LAYERS:].requires_grad_(True)
    for embedding in (network.first_tags, network.last_tags, network.speakers):
        embedding.requires_grad_(False)
    own = dialogues * -(-_LEAST_PER_EPOCH // len(dialogues))

    def draw(rng: random.Random) -> list[list[Example]]:
        drawn = draw_labelled([*own, *rng.sample(known, min(2 * len(own), len(known)))], rng)
        return batches_of([example for dialogue in drawn for example in examples_of(dialogue, vocabulary)], rng)

    with tempfile.TemporaryDirectory() as work:
        stage = Stage("Fine-tuning the analyser", _EPOCHS, _LEARNING_RATE, draw)
        run_stage(stage, network=network.to(best_device()), loss_of=partial(loss_of, network), work=Path(work))
    save_analyser(network, vocabulary, output, temperature=analyser.read_description(start)[0]["temperature"])
