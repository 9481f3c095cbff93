"""The best tree over scored spans."""

import numpy as np


def best_brackets(scores: np.ndarray) -> list[list[tuple[int, int]]]:
    """For each sentence, the nested (start, end) spans with the greatest total score.

    `scores` is [sentences, first word, last word]. Parents come before their children. A span that
    scores nothing is left out, so a tree need not be binary; the whole sentence is always kept.
    """
    count, length, _ = scores.shape
    gains = scores.clip(min=0)
    # The best total within each span, indexed by its width and by its start or by its end.
    from_start = np.zeros((count, length + 1, length + 1))
    to_end = np.zeros_like(from_start)
    left_widths = np.zeros(from_start.shape, dtype=np.int64)
    for width in range(1, length + 1):
        starts = length - width + 1
        best = gains.diagonal(width - 1, 1, 2)
        if width > 1:
            halves = from_start[:, 1:width, :starts] + to_end[:, width - 1 : 0 : -1, width:]
            left_widths[:, width, :starts] = halves.argmax(1) + 1
            best = best + halves.max(1)
        from_start[:, width, :starts] = to_end[:, width, width:] = best

    trees = []
    for row in range(count):
        spans, waiting = [], [(0, length)]
        while waiting:
            start, end = waiting.pop()
            if end - start == length or scores.item(row, start, end - 1) > 0:
                spans.append((start, end))
            if end - start > 1:
                middle = start + left_widths.item(row, end - start, start)
                waiting += [(middle, end), (start, middle)]
        trees.append(spans)
    return trees
