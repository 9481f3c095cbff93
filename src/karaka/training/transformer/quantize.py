"""int8 matrix products whose result for one word does not depend on the rest of the batch.

ONNX Runtime's own dynamic quantization takes one scale for the whole input, so a sentence's result
would move with its neighbours. Here every scale is fixed at export, from sample inputs. A few
channels of a transformer's activations are far larger than the rest, so each channel is first
scaled by a factor of its own, which the weights undo.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper
from onnx.external_data_helper import set_external_data

from karaka.models.graph import float_twin

# Seven bits: on CPUs without VNNI, sums of uint8 x int8 products saturate with eight.
_WEIGHT_LIMIT = 63
_TABLE_LIMIT = 127
_LARGE_TABLE_ROWS = 1000
_INLINE_BYTES = 1024
# How much of a channel's size moves from the activation into the weights.
_SMOOTHING = 0.75

Ranges = dict[str, tuple[np.ndarray, np.ndarray]]


def quantize(path: Path, samples: Sequence[Mapping[str, np.ndarray]]) -> None:
    """Replace the graph with an int8 one and its float twin, which share one file of weights."""
    model = onnx.load(path)
    weights = {item.name: numpy_helper.to_array(item) for item in model.graph.initializer}
    steps = _find_products(model.graph, weights)
    products = [step for step in steps if isinstance(step, _Product)]
    rewriter = _Rewriter(weights, products, _measure(model, products, samples))
    for step in steps:
        rewriter.add(step)

    used = {name for node in (*rewriter.int8, *rewriter.floats) for name in node.input}
    del model.graph.initializer[:]
    model.graph.initializer.extend(
        numpy_helper.from_array(array, name) for name, array in weights.items() if name in used
    )
    if all(item.domain != "com.microsoft" for item in model.opset_import):
        model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    weights_file = path.with_suffix(".weights")
    weights_file.touch()  # made by ONNX, it would be unreadable to other users
    for item in model.graph.initializer:
        if len(item.raw_data) > _INLINE_BYTES:
            set_external_data(item, weights_file.name)
    onnx.save(model, path)
    stored = list(model.graph.initializer)
    for nodes, target in (rewriter.int8, path), (rewriter.floats, float_twin(path)):
        needed = {name for node in nodes for name in node.input}
        del model.graph.node[:], model.graph.initializer[:]
        model.graph.node.extend(nodes)
        model.graph.initializer.extend(item for item in stored if item.name in needed)
        target.write_bytes(model.SerializeToString())


@dataclass
class _Product:
    """`output = activation @ matrix + bias`, by name but for the matrix. The bias may be ""."""

    activation: str
    matrix: np.ndarray
    bias: str
    output: str


def _find_products(
    graph: onnx.GraphProto, weights: Mapping[str, np.ndarray]
) -> list[_Product | onnx.NodeProto]:
    """The nodes in order, with each linear layer and its bias as one step."""
    steps: list[_Product | onnx.NodeProto] = []
    unbiased: dict[str, _Product] = {}
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in weights:
            product = _Product(node.input[0], weights[node.input[1]], "", node.output[0])
            steps.append(unbiased.setdefault(product.output, product))
        elif node.op_type == "Gemm" and node.input[1] in weights:
            matrix = weights[node.input[1]]
            if any(item.name == "transB" and item.i for item in node.attribute):
                matrix = matrix.T
            steps.append(_Product(node.input[0], matrix, "".join(node.input[2:]), node.output[0]))
        elif node.op_type == "Add" and node.input[0] in unbiased and node.input[1] in weights:
            product = unbiased.pop(node.input[0])
            product.bias, product.output = node.input[1], node.output[0]
        else:
            steps.append(node)
    return steps


def _measure(
    model: onnx.ModelProto, products: list[_Product], samples: Sequence[Mapping[str, np.ndarray]]
) -> Ranges:
    """The lowest and highest value, zero included, of each channel that enters a product."""
    widths = {product.activation: len(product.matrix) for product in products}
    probe = onnx.ModelProto()
    probe.CopyFrom(model)
    del probe.graph.output[:]
    probe.graph.node.extend(
        helper.make_node("Identity", [name], [f"{name}.seen"]) for name in widths
    )
    probe.graph.output.extend(onnx.ValueInfoProto(name=f"{name}.seen") for name in widths)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(
        probe.SerializeToString(), options, providers=["CPUExecutionProvider"]
    )
    ranges = {name: (np.zeros(width), np.zeros(width)) for name, width in widths.items()}
    for inputs in samples:
        for name, values in zip(widths, session.run(None, inputs), strict=True):
            low, high = ranges[name]
            rows = values.reshape(-1, widths[name])
            ranges[name] = (
                np.minimum(low, rows.min(0, initial=0)),
                np.maximum(high, rows.max(0, initial=0)),
            )
    return ranges


class _Rewriter:
    """Builds the nodes of both graphs, and adds what they need to `weights`."""

    def __init__(
        self, weights: dict[str, np.ndarray], products: list[_Product], ranges: Ranges
    ) -> None:
        self.weights, self.products, self.ranges = weights, products, ranges
        self.weights["one"] = np.array(1, dtype=np.float32)
        self.int8: list[onnx.NodeProto] = []
        self.floats: list[onnx.NodeProto] = []

    def add(self, step: _Product | onnx.NodeProto) -> None:
        if isinstance(step, _Product):
            self._product(step)
            return
        table = self.weights.get(step.input[0]) if step.op_type == "Gather" else None
        is_large = table is not None and table.ndim == 2 and len(table) > _LARGE_TABLE_ROWS
        nodes = self._lookup(step.input[0], step.input[1], step.output[0]) if is_large else [step]
        self.int8 += nodes
        self.floats += nodes

    def _product(self, product: _Product) -> None:
        name, out = product.activation, product.output
        if f"{name}.factors" not in self.weights:
            self._scale_activation(name)
        matrix = product.matrix / self.weights[f"{name}.factors"][:, None]
        columns, scales = self._store(f"{out}.matrix", matrix, 0, _WEIGHT_LIMIT)
        inputs = [f"{name}.uint8", columns, "one", scales, f"{name}.zero", "", product.bias]
        self.int8.append(_node("MatMulIntegerToFloat", inputs, out, domain="com.microsoft"))
        # ONNX Runtime folds the first two into a float matrix as it loads the graph.
        self.floats += [
            _node("Cast", [columns], f"{out}.cast", to=onnx.TensorProto.FLOAT),
            _node("Mul", [f"{out}.cast", scales], f"{out}.floats"),
            _node("MatMul", [f"{name}.scaled", f"{out}.floats"], f"{out}.raw"),
            _node("Add", [f"{out}.raw", product.bias], out)
            if product.bias
            else _node("Identity", [f"{out}.raw"], out),
        ]

    def _scale_activation(self, name: str) -> None:
        """Make it fill the range of uint8, once for all its products."""
        low, high = self.ranges[name]
        sizes = np.maximum(-low, high)
        # A channel that the samples hardly woke may be as large as any other in use.
        sizes = sizes.clip(min=max(np.median(sizes), 0.05 * sizes.max(), 1e-3))
        matrices = np.hstack([p.matrix for p in self.products if p.activation == name])
        factors = np.abs(matrices).max(1).clip(min=1e-6) ** (1 - _SMOOTHING) / sizes**_SMOOTHING
        bottom, top = (low * factors).min(), max((high * factors).max(), 1e-3)
        step = (top - bottom) / 255
        self.weights[f"{name}.factors"] = (factors / step).astype(np.float32)
        self.weights[f"{name}.zero"] = np.array(round(255 * -bottom / (top - bottom)), np.uint8)
        scaling = _node("Mul", [name, f"{name}.factors"], f"{name}.scaled")
        rounding = _node(
            "QuantizeLinear", [f"{name}.scaled", "one", f"{name}.zero"], f"{name}.uint8"
        )
        self.int8 += [scaling, rounding]
        self.floats.append(scaling)

    def _lookup(self, table: str, indices: str, out: str) -> list[onnx.NodeProto]:
        rows, scales = self._store(table, self.weights[table], 1, _TABLE_LIMIT)
        return [
            _node("Gather", [rows, indices], f"{out}.int8"),
            _node("Cast", [f"{out}.int8"], f"{out}.cast", to=onnx.TensorProto.FLOAT),
            _node("Gather", [scales, indices], f"{out}.scales"),
            _node("Mul", [f"{out}.cast", f"{out}.scales"], out),
        ]

    def _store(self, name: str, matrix: np.ndarray, axis: int, limit: int) -> tuple[str, str]:
        scales = np.maximum(np.abs(matrix).max(axis, keepdims=True), 1e-12) / limit
        self.weights[f"{name}.int8"] = np.round(matrix / scales).astype(np.int8)
        self.weights[f"{name}.scales"] = (scales[0] if axis == 0 else scales).astype(np.float32)
        return f"{name}.int8", f"{name}.scales"


def _node(op: str, inputs: list[str], output: str, **attributes: Any) -> onnx.NodeProto:
    return helper.make_node(op, inputs, [output], **attributes)
