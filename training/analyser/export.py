"""Saving the analyser, and loading it back for fine-tuning."""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoConfig, AutoModel

from dialogue.analysis import analyser
from dialogue.analysis.encoding import ROLES, Vocabulary, Window
from dialogue.storage.onnx_files import unpack_weights
from training.analyser.network import AnalyserNetwork
from training.analyser.smoothing import plain_weight, smoothed
from training.onnx_export import pack


def blank_network(
    encoder_config: dict[str, Any], vocabulary: Vocabulary, *, role_count: int = len(ROLES), fused: bool = False
) -> AnalyserNetwork:
    """Fused attention is for a GPU. It cannot be saved, and on a CPU in bfloat16 it trains several times slower."""
    config = AutoConfig.for_model(**encoder_config)
    encoder = AutoModel.from_config(config, attn_implementation="sdpa" if fused else "eager")
    encoder.pooler = None
    return AnalyserNetwork(encoder, tag_count=len(vocabulary.tags), role_count=role_count)


def save_analyser(network: AnalyserNetwork, vocabulary: Vocabulary, folder: Path, *, temperature: float = 1.0) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    samples = list(_samples(vocabulary))
    pack(
        smoothed(network, samples),
        samples[0],
        folder / analyser.NETWORK,
        outputs=["pointers", "starts"],
        varying={"pieces": [0], "words": [0], "queries": [0], "features": [0, 1], "pointers": [0, 2], "starts": [0]},
        is_quantised=lambda node_name: node_name.startswith(("/encoder/", "/word_embeddings/")),
    )
    vocabulary.tokenizer.save(str(folder / analyser.TOKENIZER), pretty=False)
    config = {key: value for key, value in network.encoder.config.to_diff_dict().items() if not key.startswith("_")}
    version = analyser.FORMAT_VERSION if network.role_count == len(ROLES) else 1
    description = {"version": version, "temperature": temperature, "encoder": config}
    text = json.dumps(description | {"tags": vocabulary.tags}, ensure_ascii=False)
    (folder / analyser.DESCRIPTION).write_text(text, encoding="utf-8")


def load_analyser(folder: Path) -> tuple[AnalyserNetwork, Vocabulary]:
    description, vocabulary = analyser.read_description(folder)
    stored = unpack_weights(folder / analyser.NETWORK)
    network = blank_network(description["encoder"], vocabulary, role_count=len(stored["additive.weight"]))
    network.load_state_dict({name: plain_weight(stored, name) for name in network.state_dict()})
    return network.eval(), vocabulary


def _samples(vocabulary: Vocabulary) -> Iterator[dict[str, torch.Tensor]]:
    # A host that only trains lacks the libraries that read the dialogues.
    from training.omissions import DESKS, read_marked

    rng = random.Random(0)
    for dialogue in rng.sample(read_marked(DESKS), 24):
        window = Window([vocabulary.encode(turn) for turn in dialogue.filled(rng).typed()], vocabulary.opening)
        inputs = window.inputs(np.arange(2, len(window.words)))
        yield {name: torch.from_numpy(values) for name, values in inputs.items()}
