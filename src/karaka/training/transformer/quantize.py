"""int8 matrix products whose result for one word does not depend on the rest of the batch.

ONNX Runtime's own dynamic quantization takes one scale for the whole input, so a sentence's result
would move with its neighbours. Here every row has a scale of its own.
"""

import numpy as np
import onnx
from onnx import helper, numpy_helper

# Seven bits: on CPUs without VNNI, sums of uint8 x int8 products saturate with eight.
_WEIGHT_LIMIT = 63
_TABLE_LIMIT = 127
_LARGE_TABLE_ROWS = 1000

_CONSTANTS = {
    "q.one": np.array(1, dtype=np.float32),
    "q.step": np.array(1 / 127, dtype=np.float32),
    "q.tiny": np.array(1e-8, dtype=np.float32),
    "q.zero_point": np.array(128, dtype=np.uint8),
    "q.last_axis": np.array([-1], dtype=np.int64),
}


class _Rewriter:
    def __init__(self, graph: onnx.GraphProto) -> None:
        self.weights = {item.name: numpy_helper.to_array(item) for item in graph.initializer}
        self.weights |= _CONSTANTS
        self.nodes: list[onnx.NodeProto] = []
        self.quantized: dict[str, tuple[str, str]] = {}

    def add(self, op: str, inputs: list[str], output: str, **attributes: object) -> str:
        self.nodes.append(helper.make_node(op, inputs, [output], **attributes))  # type: ignore[arg-type]
        return output

    def rewrite(self, node: onnx.NodeProto) -> None:
        if node.op_type == "MatMul" and node.input[1] in self.weights:
            self.product(node.input[0], node.input[1], node.output[0])
        elif node.op_type == "Gemm" and node.input[1] in self.weights:
            name, output = node.input[1], node.output[0]
            if any(item.name == "transB" and item.i for item in node.attribute):
                self.weights[name := f"{name}.T"] = self.weights[node.input[1]].T
            self.product(node.input[0], name, f"{output}.product")
            self.add("Add", [f"{output}.product", node.input[2]], output)
        elif node.op_type == "Gather" and self.is_large_table(node.input[0]):
            self.lookup(node.input[0], node.input[1], node.output[0])
        else:
            self.nodes.append(node)

    def is_large_table(self, name: str) -> bool:
        table = self.weights.get(name)
        return table is not None and table.ndim == 2 and len(table) > _LARGE_TABLE_ROWS

    def store(self, name: str, axis: int, limit: int) -> tuple[str, str]:
        weights = self.weights[name]
        scales = np.maximum(np.abs(weights).max(axis, keepdims=True), 1e-8) / limit
        self.weights[f"{name}.int8"] = np.round(weights / scales).astype(np.int8)
        self.weights[f"{name}.scales"] = scales.astype(np.float32)[0] if axis == 0 else scales
        return f"{name}.int8", f"{name}.scales"

    def rows(self, name: str) -> tuple[str, str]:
        """An activation as uint8 and its row scales, made once for all its products."""
        if name not in self.quantized:
            size = self.add("Abs", [name], f"{name}.size")
            peak = self.add("ReduceMax", [size, "q.last_axis"], f"{name}.peak", keepdims=1)
            peak = self.add("Max", [peak, "q.tiny"], f"{name}.safe_peak")
            scale = self.add("Mul", [peak, "q.step"], f"{name}.scale")
            inverse = self.add("Reciprocal", [scale], f"{name}.inverse")
            scaled = self.add("Mul", [name, inverse], f"{name}.scaled")
            rows = self.add("QuantizeLinear", [scaled, "q.one", "q.zero_point"], f"{name}.uint8")
            self.quantized[name] = rows, scale
        return self.quantized[name]

    def product(self, activation: str, weights: str, output: str) -> None:
        rows, row_scales = self.rows(activation)
        columns, column_scales = self.store(weights, 0, _WEIGHT_LIMIT)
        inputs = [rows, columns, "q.one", column_scales, "q.zero_point"]
        raw = self.add("MatMulIntegerToFloat", inputs, f"{output}.raw", domain="com.microsoft")
        self.add("Mul", [raw, row_scales], output)

    def lookup(self, table: str, indices: str, output: str) -> None:
        rows, scales = self.store(table, 1, _TABLE_LIMIT)
        picked = self.add("Gather", [rows, indices], f"{output}.int8")
        floats = self.add("Cast", [picked], f"{output}.float", to=onnx.TensorProto.FLOAT)
        self.add("Mul", [floats, self.add("Gather", [scales, indices], f"{output}.scales")], output)


def quantize(model: onnx.ModelProto) -> None:
    """Rewrite, in place, every product with a weight matrix and every large embedding table."""
    graph = model.graph
    rewriter = _Rewriter(graph)
    for node in graph.node:
        rewriter.rewrite(node)
    used = {name for node in rewriter.nodes for name in node.input}
    del graph.node[:], graph.initializer[:]
    graph.node.extend(rewriter.nodes)
    graph.initializer.extend(
        numpy_helper.from_array(array, name)
        for name, array in rewriter.weights.items()
        if name in used
    )
    if all(item.domain != "com.microsoft" for item in model.opset_import):
        model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
