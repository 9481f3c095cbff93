"""Choosing spans that do not overlap."""

from bisect import bisect_right
from collections.abc import Sequence


def best_disjoint(spans: Sequence[tuple[int, int, float]]) -> list[int]:
    """The indices, in text order, of the disjoint (start, end, gain) spans with the most gain."""
    order = sorted(range(len(spans)), key=lambda index: spans[index][1])
    ends = [spans[index][1] for index in order]
    # best[k] is the gain and the choice among the first k spans in that order.
    best: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
    for index in order:
        start, _, gain = spans[index]
        total, chosen = best[bisect_right(ends, start)]
        best.append((total + gain, (*chosen, index)) if total + gain > best[-1][0] else best[-1])
    return list(best[-1][1])
