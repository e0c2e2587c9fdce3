"""The built-in generator's files. One copy serves both replies and fine-tuning."""

import json
from dataclasses import asdict
from pathlib import Path

from safetensors.torch import load_file, save_file

from dialogue.errors import InputError
from knowledge.generation.inputs import SPECIAL_TOKENS, Lexicon
from knowledge.generation.layers import Shape
from knowledge.generation.network import GeneratorNetwork
from knowledge.generation.tokens import Token
from knowledge.vectors import WordVectors

FORMAT_VERSION = 1
DESCRIPTION, PARAMETERS = "generator.json", "generator.safetensors"


def save_generator(network: GeneratorNetwork, lexicon: Lexicon, folder: Path) -> None:
    tokens = [(token.text, token.kind, token.keys) for token in lexicon.tokens[len(SPECIAL_TOKENS) :]]
    description = {"version": FORMAT_VERSION, "shape": asdict(network.shape), "tokens": tokens}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / DESCRIPTION).write_text(json.dumps(description, ensure_ascii=False), encoding="utf-8")
    save_file({name: value.half().cpu() for name, value in network.state_dict().items()}, folder / PARAMETERS)


def load_generator(folder: Path) -> tuple[GeneratorNetwork, Lexicon]:
    """`folder` also holds the word vectors that the generator was trained with."""
    description = json.loads((folder / DESCRIPTION).read_text(encoding="utf-8"))
    if description["version"] != FORMAT_VERSION:
        raise InputError(
            f"The generator has format {description['version']}, not {FORMAT_VERSION}. Upgrade rasa-gyokan."
        )
    lexicon = Lexicon(
        [Token(text, kind, tuple(keys)) for text, kind, keys in description["tokens"]], WordVectors(folder)
    )
    network = GeneratorNetwork(Shape(**description["shape"]), lexicon)
    network.load_state_dict(load_file(folder / PARAMETERS))
    return network.eval(), lexicon
