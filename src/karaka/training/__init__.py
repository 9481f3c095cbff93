"""Training, export and distillation. They need the `train` extra."""

from karaka.errors import require_extra

require_extra("train", "torch", "transformers", "onnx")
