"""Writing a trained network as ONNX graphs, checked against PyTorch."""

import logging
import warnings
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import orjson
import torch

from karaka.errors import ModelError
from karaka.models.graph import open_graph
from karaka.models.pieces import WINDOW_PIECES, Window
from karaka.models.transformer import (
    ARGUMENTS,
    ENCODER,
    LEXICON,
    PARSER,
    ROLESETS,
    TOKENIZER,
    TransformerModel,
)
from karaka.networks.transformer import Parser, TransformerNetwork
from karaka.training.examples import Example
from karaka.training.transformer.quantize import quantize

Inputs = dict[str, torch.Tensor]
_TOLERANCE, _CHECKED = 2e-3, 40


def export_model(
    model: TransformerModel,
    network: TransformerNetwork,
    folder: Path,
    samples: Sequence[Example],
    int8: bool,
) -> None:
    (folder / TOKENIZER).write_text(model.pieces.tokenizer_json, encoding="utf-8")
    (folder / LEXICON).write_bytes(orjson.dumps(asdict(model.lexicon)))
    np.save(folder / ROLESETS, model.roleset_vectors.astype(np.float16))

    windows = [model.pieces.windows(sample.words)[0] for sample in samples]
    encoder_checks = [_encoder_inputs(window, 1) for window in windows]
    # Every size in the traced example must be above one, or the exporter takes it for fixed.
    traced = _encoder_inputs(
        model.pieces.windows(["Dogs", "chase", "red", "cars", "today", "."])[0], 2
    )
    free = torch.export.Dim.DYNAMIC
    sizes = {0: free, 1: torch.export.Dim("length", max=WINDOW_PIECES + 16)}
    _export(
        network.words, traced, [sizes, sizes, {0: free}], folder / ENCODER, encoder_checks, int8
    )

    def argument_inputs(inputs: Inputs) -> Inputs:
        with torch.no_grad():
            states = network.words(**inputs)[0].reshape(
                len(inputs["pieces"]), -1, network.words.width
            )
        predicates = torch.arange(min(states.shape[1] - 1, 1), states.shape[1], 2)
        return {"states": states, "owners": torch.zeros_like(predicates), "predicates": predicates}

    argument_checks = [argument_inputs(inputs) for inputs in encoder_checks]

    _export(
        network.arguments,
        argument_inputs(traced),
        [{0: free, 1: free}, {0: free}, {0: free}],
        folder / ARGUMENTS,
        argument_checks,
        int8,
    )
    _export(
        Parser(network.arguments.phrases).eval(),
        {"states": argument_inputs(traced)["states"]},
        [{0: free, 1: free}],
        folder / PARSER,
        [{"states": inputs["states"]} for inputs in argument_checks],
        int8,
    )


def _encoder_inputs(window: Window, copies: int) -> Inputs:
    firsts = [row * len(window.pieces) + first for row in range(copies) for first in window.firsts]
    return {
        "pieces": torch.tensor([window.pieces] * copies),
        "shapes": torch.tensor([window.shapes] * copies),
        "firsts": torch.tensor(firsts),
    }


def _export(
    module: torch.nn.Module,
    traced: Inputs,
    sizes: list[dict],
    path: Path,
    checks: list[Inputs],
    int8: bool,
) -> None:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module, tuple(traced.values()), dynamic_shapes=sizes, opset_version=20, verbose=False
        )
    assert program is not None
    graph = program.model_proto
    # The exporter's notes hold stack traces, and with them the trainer's file paths.
    body = graph.graph
    annotated: list[Any] = [graph, body, *body.node, *body.input, *body.output, *body.initializer]
    for item in annotated:
        del item.metadata_props[:]
    del body.value_info[:]
    onnx.save(graph, path)
    _check(module, path, checks[:_CHECKED])
    if int8:
        quantize(path, [_arrays(inputs) for inputs in checks])


def _arrays(inputs: Inputs) -> dict[str, np.ndarray]:
    return {name: tensor.numpy() for name, tensor in inputs.items()}


def _check(module: torch.nn.Module, path: Path, checks: list[Inputs]) -> None:
    run = open_graph(path)
    for inputs in checks:
        with torch.no_grad():
            expected = module(**inputs)
        found = run(**_arrays(inputs))
        for ours, theirs in zip(expected, found, strict=True):
            if ours.shape != theirs.shape or not np.allclose(ours, theirs, _TOLERANCE, _TOLERANCE):
                raise ModelError(f"the exported {path.name} does not agree with PyTorch")
