"""Reading the int8 ONNX files that `training.onnx_export` writes: to run them, or to get their weights back."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray


def open_session(path: Path | bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # More threads gain little at this size, and would take cores from other turns.
    options.intra_op_num_threads = 1
    # The exact form takes an eighth of the analyser's time, and differs by less than int8 rounding does.
    options.add_session_config_entry("optimization.enable_gelu_approximation", "1")
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def unpack_weights(path: Path) -> dict[str, NDArray[np.float32]]:
    """By their names in torch."""
    import onnx

    graph = onnx.load(path).graph
    stored = {item.name: onnx.numpy_helper.to_array(item) for item in graph.initializer}
    for name in [name.removesuffix("_quantized") for name in stored if name.endswith("_quantized")]:
        levels = stored.pop(f"{name}_quantized").astype(np.float32) - stored.pop(f"{name}_zero_point")
        stored[name] = levels * stored.pop(f"{name}_scale")
    return {name.removesuffix(".T"): values.T if name.endswith(".T") else values for name, values in stored.items()}
