"""More training of a shipped model on a host that has torch but no MeCab, Java, corpora or downloads.

    pack analyser|generator CORPORA WORK FILE DRAWS   tokenises DRAWS epochs of the recipe's labelled data into FILE
    train FILE SHARDS EPOCHS RATE                     on the host; writes the weights as files of under 16 MiB
    collect FILE SHARDS WEIGHTS                       back here; writes the model as it is served

FILE is a pickle, so only open one that you made.
"""

import io
import lzma
import pickle
import random
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import torch

from dialogue.analysis import analyser
from knowledge import vectors
from knowledge.generation.builtin.torch_engine import load_network
from training.analyser import batches
from training.analyser.export import load_analyser, save_analyser
from training.generator import loss
from training.generator.export import save_generator
from training.loop import Stage, best_device, run_stage

_SHARD_BYTES = 16_000_000


class _Model(NamedTuple):
    network: torch.nn.Module
    loss_of: Callable[[list[Any]], torch.Tensor]
    save: Callable[[Path], None]


def _shipped(name: str) -> _Model:
    if name == "generator":
        generator, lexicon = load_network(vectors.WEIGHTS)
        return _Model(generator, partial(loss.loss_of, generator, lexicon), partial(save_generator, generator, lexicon))
    network, vocabulary = load_analyser(analyser.WEIGHTS)
    network.encoder.get_input_embeddings().requires_grad_(False)
    save = partial(save_analyser, network, vocabulary)
    return _Model(network, partial(batches.loss_of, network), save)


def pack(name: str, corpora: str, work: str, file: str, draws: str) -> None:
    # The recipes read corpora with libraries that the host lacks.
    from training.analyser.continuing import draw_pass
    from training.analyser.mixture import Mixture
    from training.corpora.folder import CorpusFolder
    from training.generator.recipe import GeneratorRecipe

    folder = CorpusFolder(data=Path(corpora), work=Path(work))
    draw: Callable[[random.Random], list[list[Any]]]
    if name == "generator":
        draw = GeneratorRecipe(folder, weights=vectors.WEIGHTS).draw_reflections
    else:
        draw = partial(draw_pass, Mixture(folder), analyser.read_description(analyser.WEIGHTS)[1])
    write_pack(Path(file), name, [draw(random.Random(number)) for number in range(int(draws))])


def write_pack(file: Path, name: str, epochs: list[list[list[Any]]]) -> None:
    file.write_bytes(lzma.compress(pickle.dumps((name, epochs))))


def train(file: str, shards: str, epochs: str, rate: str) -> None:
    name, drawn = pickle.loads(lzma.decompress(Path(file).read_bytes()))
    model, weights = _shipped(name), io.BytesIO()
    stage: Stage[Any] = Stage(name, int(epochs), float(rate), lambda rng: rng.sample(e := rng.choice(drawn), len(e)))
    with tempfile.TemporaryDirectory() as work:
        run_stage(stage, network=model.network.to(best_device()), loss_of=model.loss_of, work=Path(work))
    torch.save({key: value.half().cpu() for key, value in model.network.state_dict().items()}, weights)
    weights.seek(0)
    Path(shards).mkdir(parents=True, exist_ok=True)
    for number, shard in enumerate(iter(partial(weights.read, _SHARD_BYTES), b"")):
        Path(shards, f"{name}-{number:02}.shard").write_bytes(shard)


def collect(file: str, shards: str, weights: str) -> None:
    name, _ = pickle.loads(lzma.decompress(Path(file).read_bytes()))
    model, joined = _shipped(name), b"".join(path.read_bytes() for path in sorted(Path(shards).glob(f"{name}-*.shard")))
    model.network.load_state_dict(torch.load(io.BytesIO(joined)))
    model.save(Path(weights))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
