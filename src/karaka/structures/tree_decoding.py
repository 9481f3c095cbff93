"""Choosing a label for each node of a forest. Label 0 means that the node is no argument.

`scores` is [nodes, labels]. `above` holds the index of each node's parent, or NO_NODE, and
`heights` any numbers that are greater for a parent than for its children.
"""

import numpy as np

from karaka.structures.binary_trees import NO_NODE


def decode_globally(scores: np.ndarray, above: np.ndarray, heights: np.ndarray) -> np.ndarray:
    """The labels with the greatest total score among those where no argument holds another.

    This is Li and Chang's Algorithm 1, with both of its scores taken relative to a subtree
    without arguments, and with all nodes of one height handled at once.
    """
    labels = scores.argmax(1)
    as_argument = scores.max(1) - scores[:, 0]
    from_children = np.zeros_like(as_argument)
    for level in _levels(above, heights):
        np.add.at(from_children, above[level], np.maximum(as_argument[level], from_children[level]))
    return keep_outermost(np.where(as_argument > from_children, labels, 0), above, heights)


def keep_outermost(labels: np.ndarray, above: np.ndarray, heights: np.ndarray) -> np.ndarray:
    """The labels, less those of the arguments that lie inside another."""
    inside = np.zeros(len(labels), dtype=bool)
    for level in reversed(_levels(above, heights)):
        inside[level] = inside[above[level]] | (labels[above[level]] != 0)
    return np.where(inside, 0, labels)


def with_margin(scores: np.ndarray, gold: np.ndarray, margin: float) -> np.ndarray:
    """The scores with `margin` added to every wrong label, for loss-augmented decoding."""
    return scores + margin * (np.arange(scores.shape[1]) != gold[:, None])


def _levels(above: np.ndarray, heights: np.ndarray) -> list[np.ndarray]:
    """The nodes that have a parent, grouped by height, lowest first."""
    nodes = np.flatnonzero(above != NO_NODE)
    nodes = nodes[np.argsort(heights[nodes], kind="stable")]
    return np.split(nodes, np.flatnonzero(np.diff(heights[nodes])) + 1)
