"""Cutting the analyser's ONNX graph in two, so that a turn can be read without reading earlier ones again.

This is done as the file loads, so every analyser ever saved gains it.
"""

from collections.abc import Sequence
from pathlib import Path

import onnx
from onnx import NodeProto, TensorProto, ValueInfoProto, helper

STATES, OFFSET = "states", "offset"


def split_network(path: Path) -> tuple[bytes, bytes, dict[str, int]]:
    """The reader, the pointer, and the axis along which each of the reader's stored keys and values grows.

    The reader takes one turn's `pieces` and `words`, its `offset` in the window, and `past_NAME` for each stored
    array. It gives the words' states, `starts`, and the turn's part of each stored array. The pointer takes the
    whole network's inputs and the `states` of all words, and gives `pointers`.
    """
    model = onnx.load(path)
    nodes = list(model.graph.node)
    makers = {name: node for node in nodes for name in node.output}
    stored: dict[str, int] = {}

    def remember(node: NodeProto, axis: int) -> None:
        name, new = f"stored_{len(stored)}", node.input[1]
        stored[name] = axis
        nodes.extend(
            [
                helper.make_node("Cast", [new], [name], to=TensorProto.FLOAT16),
                helper.make_node("Cast", [f"past_{name}"], [f"wide_{name}"], to=TensorProto.FLOAT),
                helper.make_node("Concat", [f"wide_{name}", new], [f"all_{name}"], axis=axis),
            ]
        )
        node.input[1] = f"all_{name}"

    for node in model.graph.node:
        if node.op_type == "Softmax":
            # The mask only hides later turns, and the reader is given none.
            node.input[0] = makers[node.input[0]].input[0]
            remember(makers[makers[node.input[0]].input[0]], axis=3)
        elif node.op_type == "MatMul" and node.input[0] in makers and makers[node.input[0]].op_type == "Softmax":
            remember(node, axis=2)
        elif node.op_type == "Gather" and "position_embeddings" in node.input[0]:
            nodes.append(helper.make_node("Add", [node.input[1], OFFSET], ["positions"]))
            node.input[1] = "positions"
    states = next(node.output[0] for node in nodes if "word.3.weight" in node.input)
    for node in nodes:
        node.input[:] = [STATES if name == states else name for name in node.input]
    makers[states].output[0] = STATES

    given = {item.name: item for item in (*model.graph.input, *model.graph.output)}
    states_info = helper.make_tensor_value_info(STATES, TensorProto.FLOAT, [None, None])
    reader = _part(
        model,
        nodes,
        [given["pieces"], given["words"], helper.make_tensor_value_info(OFFSET, TensorProto.INT64, [])]
        + [_stored_info(f"past_{name}") for name in stored],
        [states_info, given["starts"], *map(_stored_info, stored)],
    )
    return reader, _part(model, nodes, [*model.graph.input, states_info], [given["pointers"]]), stored


def _stored_info(name: str) -> ValueInfoProto:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT16, [None] * 4)


def _part(
    model: onnx.ModelProto,
    nodes: Sequence[NodeProto],
    inputs: Sequence[ValueInfoProto],
    outputs: Sequence[ValueInfoProto],
) -> bytes:
    """Only the nodes and weights that lie between `inputs` and `outputs`. ONNX Runtime puts them in order."""
    makers = {name: number for number, node in enumerate(nodes) for name in node.output}
    seen, waiting = {item.name for item in inputs}, [item.name for item in outputs]
    kept = set()
    while waiting:
        if (name := waiting.pop()) not in seen:
            seen.add(name)
            if name in makers:
                kept.add(makers[name])
                waiting += nodes[makers[name]].input
    weights = [table for table in model.graph.initializer if table.name in seen]
    graph = helper.make_graph([nodes[number] for number in sorted(kept)], "part", inputs, outputs, weights)
    return bytes(
        helper.make_model(graph, opset_imports=model.opset_import, ir_version=model.ir_version).SerializeToString()
    )
