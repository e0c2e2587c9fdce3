"""The built-in generator's files. One copy serves both replies and fine-tuning."""

import json
from pathlib import Path

from dialogue.errors import InputError
from knowledge.generation.builtin.inputs import Lexicon
from knowledge.generation.builtin.tokens import Token
from knowledge.vectors import FILE_NAME, WordVectors

FORMAT_VERSION = 1
DESCRIPTION, READER, WRITER, RANKER = FILES = (
    "generator.json",
    "generator-reader.onnx",
    "generator-writer.onnx",
    "reply-ranker.npz",
)
NETWORK = (DESCRIPTION, READER, WRITER)
# Its own copy of the word vectors that it was trained with, which outlasts a retraining of fact selection.
VECTORS = "generator-vectors.npz"
# The folder, beside those files, of a network that was fine-tuned from them.
TUNED = "tuned"


def vectors_in(folder: Path) -> str:
    """Release 0.1.0 wrote no copy, and its generator shared fact selection's file."""
    return VECTORS if (folder / VECTORS).exists() else FILE_NAME


def read_description(folder: Path) -> tuple[dict[str, int], Lexicon]:
    """The network's shape and its lexicon. `folder` also holds the word vectors that it was trained with."""
    description = json.loads((folder / DESCRIPTION).read_text(encoding="utf-8"))
    if description["version"] != FORMAT_VERSION:
        raise InputError(
            f"The generator has format {description['version']}, not {FORMAT_VERSION}. Upgrade rasa-gyokan."
        )
    tokens = [Token(text, kind, tuple(keys)) for text, kind, keys in description["tokens"]]
    return description["shape"], Lexicon(tokens, WordVectors(folder, vectors_in(folder)))
