from itertools import combinations, pairwise
from random import Random

import numpy as np
import pytest

from karaka.structures.cky import best_brackets
from karaka.structures.spans import best_disjoint


def subsets(items):
    return (subset for size in range(len(items) + 1) for subset in combinations(items, size))


@pytest.mark.parametrize("seed", range(30))
def test_disjoint_spans_match_enumeration(seed):
    rng = Random(seed)
    spans = [(*sorted(rng.sample(range(8), 2)), rng.uniform(-0.5, 1)) for _ in range(8)]
    allowed = (s for s in subsets(sorted(spans)) if all(a[1] <= b[0] for a, b in pairwise(s)))
    best = max(allowed, key=lambda subset: sum(gain for *_, gain in subset))
    assert [spans[index] for index in best_disjoint(spans)] == list(best)


@pytest.mark.parametrize("length", [1, 2, 3, 4])
def test_brackets_match_enumeration(length):
    scores = np.random.default_rng(length).normal(0.3, 1, (5, length, length))
    spans = [span for span in combinations(range(length + 1), 2) if span != (0, length)]
    nested = [
        subset
        for subset in subsets(spans)
        if not any(a[0] < b[0] < a[1] < b[1] for a, b in combinations(subset, 2))
    ]
    for table, found in zip(scores, best_brackets(scores), strict=True):
        best = max(nested, key=lambda subset: sum(table[a, b - 1] for a, b in subset))
        assert found == sorted([(0, length), *best], key=lambda span: (span[0], -span[1]))
