"""A network as one int8 ONNX file, which is served as it is and unpacked for fine-tuning."""

import logging
import tempfile
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from onnxruntime.quantization import quantize_dynamic


def pack(
    network: torch.nn.Module,
    sample: Mapping[str, torch.Tensor],
    path: Path,
    *,
    outputs: Sequence[str],
    varying: Mapping[str, Sequence[int]],
    is_quantised: Callable[[str], bool] = lambda node_name: True,
) -> None:
    """`varying` lists the axes of each input whose size may change."""
    with tempfile.TemporaryDirectory() as scratch, _quiet(), torch.no_grad():
        full = Path(scratch, "full.onnx")
        torch.onnx.export(
            network.cpu().eval(),
            tuple(sample.values()),
            full,
            input_names=list(sample),
            output_names=list(outputs),
            dynamic_axes=varying,
            # Otherwise weights are renamed or merged, and fine-tuning finds them by name.
            do_constant_folding=False,
            keep_initializers_as_inputs=True,
            dynamo=False,
            opset_version=17,
        )
        model = onnx.load(full)
        for item in [item for item in model.graph.input if item.name not in sample]:
            model.graph.input.remove(item)
        used = {name for node in model.graph.node for name in node.input}
        for table in [table for table in model.graph.initializer if table.name not in used]:
            model.graph.initializer.remove(table)
        # Seven-bit weights cannot overflow the 16-bit sums that processors without VNNI use.
        quantize_dynamic(
            _with_named_matrices(model),
            path,
            op_types_to_quantize=["MatMul", "Gather"],
            per_channel=True,
            reduce_range=True,
            nodes_to_exclude=[node.name for node in model.graph.node if not is_quantised(node.name)],
        )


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


def _with_named_matrices(model: onnx.ModelProto) -> onnx.ModelProto:
    """Store each transposed weight as `NAME.T`, since only a stored operand of MatMul gets quantised."""
    stored = {item.name: item for item in model.graph.initializer}

    def transposed(name: str) -> str:
        if stored[name].name == name:
            stored[name].CopyFrom(numpy_helper.from_array(numpy_helper.to_array(stored[name]).T, f"{name}.T"))
        return f"{name}.T"

    transposes = [node for node in model.graph.node if node.op_type == "Transpose" and node.input[0] in stored]
    renamed = {node.output[0]: transposed(node.input[0]) for node in transposes}
    for node in transposes:
        model.graph.node.remove(node)
    for node in model.graph.node:
        for attribute in node.attribute:
            if attribute.name == "transB" and attribute.i:
                attribute.i, node.input[1] = 0, transposed(node.input[1])
        node.input[:] = [renamed.get(name, name) for name in node.input]
    return model
