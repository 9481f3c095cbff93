from itertools import product

import numpy as np
import pytest

from karaka.structures.tree_decoding import decode_globally, keep_outermost, with_margin

LABELS = 3


def random_forest(seed):
    """Scores, parents and heights. A node's parent is any later node, or none."""
    rng = np.random.default_rng(seed)
    count = rng.integers(1, 8)
    above = np.array([rng.choice([-1, *range(node + 1, count)]) for node in range(count)])
    heights = np.zeros(count, dtype=int)
    for node in np.flatnonzero(above >= 0):
        heights[above[node]] = max(heights[above[node]], heights[node] + 1)
    return rng.normal(size=(count, LABELS)), above, heights


def ancestors(above, node):
    while (node := above[node]) >= 0:
        yield node


def allowed_labellings(above):
    pairs = [(node, outer) for node in range(len(above)) for outer in ancestors(above, node)]
    for labels in product(range(LABELS), repeat=len(above)):
        if not any(labels[inner] and labels[outer] for inner, outer in pairs):
            yield labels


def total(scores, labels):
    return sum(scores[node, label] for node, label in enumerate(labels))


@pytest.mark.parametrize("seed", range(30))
def test_global_decoding_finds_the_best_of_all_allowed_labellings(seed):
    scores, above, heights = random_forest(seed)
    best = max(allowed_labellings(above), key=lambda labels: total(scores, labels))
    assert tuple(decode_globally(scores, above, heights)) == best


@pytest.mark.parametrize("seed", range(30))
def test_loss_augmented_decoding_finds_the_worst_violation(seed):
    scores, above, heights = random_forest(seed)
    allowed = list(allowed_labellings(above))
    gold = np.array(allowed[seed % len(allowed)])
    best = max(allowed, key=lambda labels: total(scores, labels) + 0.7 * (gold != labels).sum())
    assert tuple(decode_globally(with_margin(scores, gold, 0.7), above, heights)) == best


@pytest.mark.parametrize("seed", range(10))
def test_node_by_node_decoding_drops_only_the_inner_arguments(seed):
    scores, above, heights = random_forest(seed)
    labels = scores.argmax(1)
    expected = [
        0 if any(labels[outer] for outer in ancestors(above, node)) else label
        for node, label in enumerate(labels)
    ]
    assert keep_outermost(labels, above, heights).tolist() == expected


def test_no_nodes():
    nothing = np.zeros(0, dtype=int)
    assert decode_globally(np.zeros((0, LABELS)), nothing, nothing).shape == (0,)
