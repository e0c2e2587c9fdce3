"""Teaching the built-in generator a builder's own dialogues, in `rasa train`."""

import hashlib
import random
import shutil
import tempfile
from functools import partial
from pathlib import Path

from tqdm import tqdm

from dialogue.errors import InputError
from dialogue.storage.build_cache import cached_folder
from knowledge import vectors
from knowledge.base import KnowledgeBase
from knowledge.generation.builtin import files
from knowledge.generation.builtin.inputs import TURN_TOKENS
from knowledge.generation.builtin.taught import save_taught
from knowledge.generation.builtin.tokens import tokenise
from knowledge.generation.builtin.torch_engine import load_network
from knowledge.selection.selector import FactSelector
from knowledge.sources.dialogue_files import read_dialogues
from knowledge.sources.listing import Sources
from training.corpora.written_replies import REFLECTIONS, Exchange, free_exchanges
from training.generator.export import save_generator
from training.generator.grounding import facts_for
from training.generator.loss import Example, batches_of, loss_of
from training.loop import Stage, best_device, run_stage

_EPOCHS = 4
_LEAST_PER_EPOCH = 200
_MOST_EXCHANGES = 20_000
# In full batches, a dozen dialogues get too few steps to be learnt.
_LEAST_STEPS_PER_EPOCH = 14


def generator_key(start: Path | None) -> str:
    if missing := [path.name for path in _files_of(start) if not path.exists()]:
        raise InputError(f"{start} holds no {missing[0]}. Name a folder written by `gyokan train generator`.")
    return hashlib.sha256(b"".join(path.read_bytes() for path in (Path(__file__), *_files_of(start)))).hexdigest()


def own_generator(start: Path | None, tuning: tuple[Sources, Path] | None, *, cache: Path) -> Path:
    """A folder with the generator `start`, fine-tuned if `tuning` gives sources and their built knowledge base."""

    def make(output: Path) -> None:
        # The network that it starts from is kept, to answer whatever the builder's dialogues do not cover.
        for folder in (output, output / files.TUNED) if tuning else (output,):
            folder.mkdir()
            for path in _files_of(start):
                shutil.copy(path, folder)
        if tuning:
            _fine_tune(output / files.TUNED, *tuning)

    return cached_folder(
        cache / "generator" / f"{generator_key(start)[:24]}-{tuning[1].name if tuning else 'as-is'}", make
    )


def _files_of(start: Path | None) -> list[Path]:
    folder = start or vectors.WEIGHTS
    return [folder / name for name in (*files.FILES, files.vectors_in(folder))]


def _batches(examples: list[Example], rng: random.Random) -> list[list[Example]]:
    full = batches_of(examples, rng)
    parts = -(-_LEAST_STEPS_PER_EPOCH // len(full))
    batches = [batch[part::parts] for batch in full for part in range(min(parts, len(batch)))]
    return rng.sample(batches, len(batches))


def _fine_tune(folder: Path, sources: Sources, base_folder: Path) -> None:
    # A generator can repeat what it has read, so customers' logged words are never taught to it.
    dialogues = (d for file in sources.dialogues for d in read_dialogues(file) if d.own and not d.private)
    own = [tuple(d.texts[: end + 1]) for d in dialogues for end in range(2 - d.user_first, len(d.texts), 2)]
    if not own:
        raise InputError("`fine_tune_generator` needs dialogues of your own under `dialogues`, in YAML or JSON Lines.")
    if len(own) > _MOST_EXCHANGES:
        raise InputError(f"`fine_tune_generator` takes at most {_MOST_EXCHANGES} exchanges, and there are {len(own)}.")
    base = KnowledgeBase(base_folder)
    selector = FactSelector(graph=base.graph, index=base.prototypes, vectors=vectors.shipped_vectors())

    def example_of(exchange: Exchange) -> Example:
        history = [tokenise(text[-200:]) for text in exchange[-len(TURN_TOKENS) - 1 : -1]]
        return Example(history, facts_for(exchange, selector), tokenise(exchange[-1][:200]))

    # Replies that it already knows keep it able to answer a turn that is only a little like the builder's.
    known = random.Random(0).sample(free_exchanges(REFLECTIONS), min(max(len(own), _LEAST_PER_EPOCH), 2000))
    examples = [example_of(exchange) for exchange in tqdm([*own, *known], desc="Selecting facts")]
    examples = examples[: len(own)] * -(-_LEAST_PER_EPOCH // len(own)) + examples[len(own) :]
    network, lexicon = load_network(folder)
    with tempfile.TemporaryDirectory() as work:
        stage = Stage("Fine-tuning the generator", _EPOCHS, 6e-4, partial(_batches, examples))
        run_stage(stage, network=network.to(best_device()), loss_of=partial(loss_of, network, lexicon), work=Path(work))
    save_generator(network, lexicon, folder)
    save_taught(folder, [(exchange[-2][-200:], exchange[-1]) for exchange in own])
