"""One tag a word: O outside, V on the predicate, and B- then I- tags over each labelled span.

Tags are numbers. Label k has the tags `begin(k)` and `begin(k) + 1`.
"""

from collections.abc import Iterable, Sequence

import numpy as np

OUTSIDE, PREDICATE = 0, 1


def begin(label: int) -> int:
    return 2 + 2 * label


def tag_names(labels: Sequence[str]) -> list[str]:
    return ["O", "V", *(f"{edge}-{label}" for label in labels for edge in "BI")]


def allowed_transitions(tag_count: int) -> np.ndarray:
    """[previous, next] is False where an I- tag would not continue a span of its own label."""
    allowed = np.ones((tag_count, tag_count), dtype=bool)
    for inside in range(begin(0) + 1, tag_count, 2):
        allowed[:, inside] = False
        allowed[inside - 1 : inside + 1, inside] = True
    return allowed


def spans_to_tags(spans: Iterable[tuple[int, int, int]], predicate: int, length: int) -> list[int]:
    """The tags of disjoint (start, end, label) spans, none of which holds the predicate."""
    tags = [OUTSIDE] * length
    tags[predicate] = PREDICATE
    for start, end, label in spans:
        tags[start:end] = [begin(label)] + [begin(label) + 1] * (end - start - 1)
    return tags


def tags_to_spans(tags: Sequence[int]) -> list[tuple[int, int, int]]:
    """The (start, end, label) spans of tags that keep to `allowed_transitions`."""
    spans: list[tuple[int, int, int]] = []
    for index, tag in enumerate(tags):
        if tag >= begin(0):
            label, is_inside = divmod(tag - begin(0), 2)
            spans.append((spans.pop()[0] if is_inside else index, index + 1, label))
    return spans
