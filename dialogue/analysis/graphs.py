"""Cutting the analyser's ONNX graph in two, so that a turn can be read without reading earlier ones again.

This is done as the file loads, so every analyser ever saved gains it.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import onnx
from onnx import NodeProto, TensorProto, ValueInfoProto, helper

STATES, OFFSET, MASK, STORED = "states", "offset", "mask", "stored"
_RUNTIME = helper.make_opsetid("com.microsoft", 1)


def split_network(path: Path, *, heads: int, size: int) -> tuple[bytes, bytes, list[str]]:
    """The reader, the pointer, and the names under which the reader takes each layer's past keys and values.

    The reader takes some turns' `pieces` and `words`, their `offset` in the window, the `mask` to add to their
    attention, and the past. It gives the words' states, `starts`, and `stored`, which is these turns' part of the past
    as [name, head, piece, feature]. The pointer takes the whole network's inputs and the `states` of all words, and
    gives `pointers`.
    """
    model = onnx.load(path)
    nodes = list(model.graph.node)
    makers = {name: node for node in nodes for name in node.output}
    readers = {name: node for node in nodes for name in node.input}
    pasts: dict[str, str] = {}

    def before(name: str, steps: int) -> str:
        return before(makers[name].input[0], steps - 1) if steps else name

    def after(name: str, steps: int) -> str:
        return after(readers[name].output[0], steps - 1) if steps else name

    for node in model.graph.node:
        if node.op_type == "Softmax":
            # Each operand was reshaped and transposed, and their product divided and masked.
            products, mixing = makers[before(node.input[0], 2)], readers[node.output[0]]
            query, key, value = (before(name, 2) for name in (*products.input, mixing.input[1]))
            own = {f"past_{len(pasts)}": key, f"past_{len(pasts) + 1}": value}
            nodes += _attention(query, own, after(mixing.output[0], 2), heads)
            pasts |= own
        elif node.op_type == "Gather" and "position_embeddings" in node.input[0]:
            nodes.append(helper.make_node("Add", [node.input[1], OFFSET], ["positions"]))
            node.input[1] = "positions"
    nodes += _storing(list(pasts.values()), heads, size)
    states = next(node.output[0] for node in nodes if "word.3.weight" in node.input)
    for node in nodes:
        node.input[:] = [STATES if name == states else name for name in node.input]
    makers[states].output[0] = STATES

    given = {item.name: item for item in (*model.graph.input, *model.graph.output)}
    states_info = _info(STATES, TensorProto.FLOAT, 2)
    reader = _part(
        model,
        nodes,
        [given["pieces"], given["words"], _info(OFFSET, TensorProto.INT64, 0), _info(MASK, TensorProto.FLOAT, 4)]
        + [_info(name, TensorProto.FLOAT16, 4) for name in pasts],
        [states_info, given["starts"], _info(STORED, TensorProto.FLOAT16, 4)],
    )
    return reader, _part(model, nodes, [*model.graph.input, states_info], [given["pointers"]]), list(pasts)


def _attention(query: str, pasts: Mapping[str, str], output: str, heads: int) -> list[NodeProto]:
    """ONNX Runtime's own operator, in place of a dozen nodes. `pasts` maps the past key and value to the new ones."""
    return [
        *(helper.make_node("Cast", [name], [f"wide_{name}"], to=TensorProto.FLOAT) for name in pasts),
        helper.make_node(
            "MultiHeadAttention",
            [query, *pasts.values(), "", "", MASK, *(f"wide_{name}" for name in pasts)],
            [output, *(f"all_{name}" for name in pasts)],
            domain=_RUNTIME.domain,
            num_heads=heads,
        ),
    ]


def _storing(names: Sequence[str], heads: int, size: int) -> list[NodeProto]:
    return [
        helper.make_node("Concat", names, ["new"], axis=0),
        helper.make_node("Cast", ["new"], ["narrow"], to=TensorProto.FLOAT16),
        helper.make_node("Constant", [], ["by_head"], value_ints=[len(names), -1, heads, size // heads]),
        helper.make_node("Reshape", ["narrow", "by_head"], ["split"]),
        helper.make_node("Transpose", ["split"], [STORED], perm=[0, 2, 1, 3]),
    ]


def _info(name: str, kind: int, rank: int) -> ValueInfoProto:
    return helper.make_tensor_value_info(name, kind, [None] * rank)


def _part(
    model: onnx.ModelProto,
    nodes: Sequence[NodeProto],
    inputs: Sequence[ValueInfoProto],
    outputs: Sequence[ValueInfoProto],
) -> bytes:
    """Only the nodes and weights that lie between `inputs` and `outputs`. ONNX Runtime puts them in order.

    Of two nodes that make the same output, the later counts.
    """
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
    opsets = [*model.opset_import, _RUNTIME]
    return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=model.ir_version).SerializeToString())
