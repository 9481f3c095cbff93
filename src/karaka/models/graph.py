"""Running an ONNX graph."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnxruntime

from karaka.errors import InputError, ModelError

# Named arrays in, arrays out. During training a PyTorch module stands behind the same call.
Graph = Callable[..., list[np.ndarray]]

_PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}


def float_twin(path: Path) -> Path:
    """Beside an int8 graph, the graph that multiplies the same weights as floats."""
    return path.with_suffix(".float.onnx")


def open_graph(path: Path, device: str = "cpu") -> Graph:
    if device not in _PROVIDERS:
        raise InputError(f"no device named {device!r}; choose from {', '.join(_PROVIDERS)}")
    provider = _PROVIDERS[device]
    if provider not in onnxruntime.get_available_providers():
        raise ModelError(
            "this ONNX Runtime has no GPU provider: replace onnxruntime with onnxruntime-gpu"
        )
    # The GPU provider has no kernel for the int8 products.
    if device == "cuda" and float_twin(path).exists():
        path = float_twin(path)
    options = onnxruntime.SessionOptions()
    # Cores are used by running a batch on each, which scales better than splitting one batch.
    # A session without threads of its own also survives a fork.
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # shapes seldom repeat
    options.log_severity_level = 3
    try:
        session = onnxruntime.InferenceSession(path, options, providers=[provider])
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise ModelError(f"{path}: ONNX Runtime cannot load it ({error})") from error
    # Left alone, it would go on with the CPU and a warning.
    if provider not in session.get_providers():
        raise ModelError(
            "ONNX Runtime cannot start its GPU provider: check the GPU, CUDA and cuDNN"
        )
    return lambda **inputs: session.run(None, inputs)
