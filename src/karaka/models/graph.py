"""Running an ONNX graph."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnxruntime

from karaka.errors import ModelError

# Named arrays in, arrays out. During training a PyTorch module stands behind the same call.
Graph = Callable[..., list[np.ndarray]]


def open_graph(path: Path) -> Graph:
    options = onnxruntime.SessionOptions()
    # Cores are used by running a batch on each, which scales better than splitting one batch.
    # A session without threads of its own also survives a fork.
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # shapes seldom repeat
    options.log_severity_level = 3
    try:
        session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise ModelError(f"{path}: ONNX Runtime cannot load it ({error})") from error
    return lambda **inputs: session.run(None, inputs)
