"""Saving the built-in generator."""

import json
from dataclasses import asdict
from pathlib import Path

import torch

from knowledge.generation.builtin import files
from knowledge.generation.builtin.engine import MEMORY, Rows, Step
from knowledge.generation.builtin.inputs import SPECIAL_TOKENS, Lexicon
from knowledge.generation.builtin.network import GeneratorNetwork
from knowledge.generation.builtin.torch_engine import Reader, Writer
from training.onnx_export import pack

_VARYING = {
    "query": [0, 1],
    "facts": [0, 1],
    "tokens": [0, 1],
    "steps": [0, 1],
    "visible": [0, 1, 2],
    "asked": [0, 1],
    "past": [1, 3],
    "bridge": [0],
    "remembered": [1, 3],
    "readable": [0, 2],
    "pointer_keys": [0, 1],
    "copyable": [0, 2],
    "memory_numbers": [0, 1],
    "present": [1, 3],
} | dict.fromkeys(Step._fields, (0, 1))


class _GivenVectors(torch.nn.Module):
    """The word vectors have their own file, so an exported part takes them as an input."""

    def __init__(self, part: Reader | Writer) -> None:
        super().__init__()
        self.part = part

    def forward(self, vectors: torch.Tensor, *inputs: torch.Tensor) -> tuple[torch.Tensor, ...]:
        self.part.network.vectors = vectors
        return self.part(*inputs)


def save_generator(network: GeneratorNetwork, lexicon: Lexicon, folder: Path) -> None:
    tokens = [(token.text, token.kind, token.keys) for token in lexicon.tokens[len(SPECIAL_TOKENS) :]]
    description = {"version": files.FORMAT_VERSION, "shape": asdict(network.shape), "tokens": tokens}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / files.DESCRIPTION).write_text(json.dumps(description, ensure_ascii=False), encoding="utf-8")

    def ones(*shape: int) -> torch.Tensor:
        return torch.ones(2, *shape, dtype=torch.long)

    reader, given = Reader(network.cpu().eval()), {"query": ones(5, 7), "facts": ones(6, 12)}
    rows = dict(zip(Rows._fields, (ones(3, 4), ones(3), ones(3, 4).bool(), ones(7, 2)), strict=True))
    memory = dict(zip(MEMORY, (part.detach() for part in reader(**given)), strict=True))
    for module, inputs, outputs, name in (
        (reader, given, MEMORY, files.READER),
        (Writer(network), rows | memory, (*Step._fields, "present"), files.WRITER),
    ):
        varying = {key: list(_VARYING[key]) for key in (*inputs, *outputs)}
        pack(
            _GivenVectors(module),
            {"vectors": network.vectors} | inputs,
            folder / name,
            outputs=outputs,
            varying=varying,
        )
