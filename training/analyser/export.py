"""The analyser's one stored copy: an int8 ONNX file, which is served as it is and unpacked for fine-tuning."""

import json
import logging
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from onnxruntime.quantization import quantize_dynamic
from transformers import AutoConfig, AutoModel

from dialogue import analyser
from dialogue.encoding import Vocabulary, Window
from dialogue.turns import Turn
from training.analyser.network import AnalyserNetwork

_AXES = {
    "pieces": {0: "pieces"},
    "words": {0: "words"},
    "queries": {0: "queries"},
    "features": {0: "queries", 1: "words"},
}


def blank_network(encoder_config: dict[str, Any], vocabulary: Vocabulary) -> AnalyserNetwork:
    # On a CPU in bfloat16, fused attention trains several times slower than plain.
    config = AutoConfig.for_model(**encoder_config)
    encoder = AutoModel.from_config(config, attn_implementation="eager")
    encoder.pooler = None
    return AnalyserNetwork(encoder, tag_count=len(vocabulary.tags))


def save_analyser(network: AnalyserNetwork, vocabulary: Vocabulary, folder: Path, *, temperature: float) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, _quiet():
        full = Path(scratch, "full.onnx")
        _export(network.cpu().eval(), vocabulary, full)
        model = _with_named_matrices(onnx.load(full))
        # Seven-bit weights cannot overflow the 16-bit sums that processors without VNNI use.
        quantize_dynamic(
            model,
            folder / analyser.NETWORK,
            op_types_to_quantize=["MatMul", "Gather"],
            per_channel=True,
            reduce_range=True,
            nodes_to_exclude=[node.name for node in model.graph.node if not _is_in_encoder(node.name)],
        )
    vocabulary.tokenizer.save(str(folder / analyser.TOKENIZER), pretty=False)
    config = {key: value for key, value in network.encoder.config.to_diff_dict().items() if not key.startswith("_")}
    description = {"version": analyser.FORMAT_VERSION, "temperature": temperature, "encoder": config}
    text = json.dumps(description | {"tags": vocabulary.tags}, ensure_ascii=False)
    (folder / analyser.DESCRIPTION).write_text(text, encoding="utf-8")


def load_analyser(folder: Path) -> tuple[AnalyserNetwork, Vocabulary]:
    description, vocabulary = analyser.read_description(folder)
    stored = {item.name: numpy_helper.to_array(item) for item in onnx.load(folder / analyser.NETWORK).graph.initializer}

    def unpack(name: str) -> torch.Tensor:
        if name in stored:
            return torch.tensor(stored[name])
        if f"{name}_quantized" in stored:
            levels = stored[f"{name}_quantized"].astype(np.float32) - stored[f"{name}_zero_point"]
            return torch.tensor(levels * stored[f"{name}_scale"])
        return unpack(f"{name}.T").T if not name.endswith(".T") else torch.tensor(stored[name])

    network = blank_network(description["encoder"], vocabulary)
    network.load_state_dict({name: unpack(name) for name in network.state_dict()})
    return network.eval(), vocabulary


@contextmanager
def _quiet() -> Iterator[None]:
    """The exporter and the quantiser write hundreds of lines of advice, some to the root logger."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    finally:
        logging.disable(logging.NOTSET)


def _export(network: AnalyserNetwork, vocabulary: Vocabulary, path: Path) -> None:
    turns = [Turn("user", "本が届きました。"), Turn("bot", "はい。"), Turn("user", "すぐに交換してほしいです。")]
    window = Window([vocabulary.encode(turn) for turn in turns], vocabulary.opening)
    queries = np.array(window.content_words(2))
    sample = (window.piece_table, window.word_table, queries, window.pair_features(queries))
    with torch.no_grad():
        # Constant folding would rename the weights, and fine-tuning finds them by name.
        torch.onnx.export(
            network,
            tuple(map(torch.from_numpy, sample)),
            path,
            input_names=list(_AXES),
            output_names=["pointers", "starts"],
            dynamic_axes=_AXES | {"pointers": {0: "queries", 2: "answers"}, "starts": {0: "words"}},
            do_constant_folding=False,
            dynamo=False,
            opset_version=17,
        )


def _with_named_matrices(model: onnx.ModelProto) -> onnx.ModelProto:
    """Store each transposed weight as `NAME.T`, since only a stored operand of MatMul gets quantised."""
    stored = {item.name: item for item in model.graph.initializer}

    def transpose(name: str) -> str:
        stored[name].CopyFrom(numpy_helper.from_array(numpy_helper.to_array(stored[name]).T, f"{name}.T"))
        return f"{name}.T"

    transposes = [node for node in model.graph.node if node.op_type == "Transpose" and node.input[0] in stored]
    renamed = {node.output[0]: f"{node.input[0]}.T" for node in transposes}
    for node in transposes:
        transpose(node.input[0])
        model.graph.node.remove(node)
    for node in model.graph.node:
        for attribute in node.attribute:
            if attribute.name == "transB" and attribute.i:
                attribute.i, node.input[1] = 0, transpose(node.input[1])
        node.input[:] = [renamed.get(name, name) for name in node.input]
    return model


def _is_in_encoder(node_name: str) -> bool:
    return node_name.startswith(("/encoder/", "/word_embeddings/"))
