"""Composing a forest from its leaves up, all the nodes of one height at a time."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from karaka.models.tree.inputs import Forest


class Composition(nn.Module):
    """parent = tanh(W[left] x_left + W[right] x_right + b[left] + b[right]).

    With `labels`, each child's label picks its W and b (equation 5). Without, its side does, which
    is equation 1 with the matrix cut in two.
    """

    def __init__(self, width: int, labels: int | None) -> None:
        super().__init__()
        self.by_label = labels is not None
        # Half the identity starts a parent as the mean of its children, so depth loses nothing.
        noise = torch.randn(labels or 2, width, width) * 0.1 / width**0.5
        self.weight = nn.Parameter(torch.eye(width) / 2 + noise)
        self.bias = nn.Parameter(torch.zeros(labels or 2, width))

    def forward(self, leaves: Tensor, forest: Forest) -> Tensor:
        """From [words, width] to [nodes, width]."""
        inner = np.argsort(forest.heights, kind="stable")[len(forest.leaves) :]
        children = np.stack([forest.lefts[inner], forest.rights[inner]], 1)
        matrices = forest.labels[children] if self.by_label else np.indices(children.shape)[1]
        level_sizes = np.bincount(forest.heights[inner])[1:].tolist()
        indices = (forest.leaves, inner, children, matrices)
        return _Compose.apply(
            leaves,
            self.weight,
            self.bias,
            level_sizes,
            *(torch.from_numpy(array).to(leaves.device) for array in indices),
        )


def _multiply(vectors: Tensor, weight: Tensor, matrices: Tensor) -> Tensor:
    """Each row of `vectors` times its own matrix, without copying out the matrices."""
    width = weight.shape[1]
    rows = matrices.reshape(-1, 1) * width + torch.arange(width, device=weight.device)
    return embedding_bag(rows, weight.view(-1, width), mode="sum", per_sample_weights=vectors)


class _Compose(torch.autograd.Function):
    """The gradient is written out: autograd would build one for all the matrices at each height."""

    @staticmethod
    def forward(
        context: Any,
        leaves: Tensor,
        weight: Tensor,
        bias: Tensor,
        level_sizes: list[int],
        leaf_nodes: Tensor,
        inner: Tensor,
        children: Tensor,
        matrices: Tensor,
    ) -> Tensor:
        width, weight = leaves.shape[1], weight.detach()
        nodes = leaves.new_empty(len(leaves) + len(inner), width)
        nodes[leaf_nodes] = leaves
        levels = list(
            zip(*(x.split(level_sizes) for x in (inner, children, matrices)), strict=True)
        )
        for parents, pairs, chosen in levels:
            terms = _multiply(nodes[pairs.flatten()], weight, chosen).view(-1, 2, width)
            nodes[parents] = (terms + bias[chosen]).sum(1).tanh_()
        context.save_for_backward(nodes, weight, leaf_nodes, inner, children, matrices)
        context.levels = levels
        return nodes

    @staticmethod
    def backward(context: Any, *outer: Tensor) -> tuple[Tensor | None, ...]:
        nodes, weight, leaf_nodes, inner, children, matrices = context.saved_tensors
        gradient, slopes = outer[0].clone(), 1 - nodes.square()
        transposed = weight.transpose(1, 2).contiguous()
        for parents, pairs, chosen in reversed(context.levels):
            errors = (gradient[parents] * slopes[parents]).repeat_interleave(2, 0)
            gradient.index_add_(0, pairs.flatten(), _multiply(errors, transposed, chosen))

        chosen, order = matrices.flatten().sort(stable=True)
        inputs, errors = nodes[children.flatten()[order]], (gradient * slopes)[inner[order // 2]]
        counts = chosen.bincount(minlength=len(weight)).tolist()
        groups = zip(inputs.split(counts), errors.split(counts), strict=True)
        weight_gradient = torch.stack([given.T @ error for given, error in groups])
        bias_gradient = weight.new_zeros(weight.shape[:2]).index_add_(0, chosen, errors)
        return gradient[leaf_nodes], weight_gradient, bias_gradient, *[None] * 5
