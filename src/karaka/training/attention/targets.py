"""From labelled sentences to tagged rows (the paper's table 3)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from karaka.models.attention_rows import Row, Vocabulary
from karaka.structures.bio import OUTSIDE, begin, spans_to_tags
from karaka.structures.spans import best_disjoint
from karaka.training.examples import NOTHING, Belief, Example, PredicateTarget, SpanTarget

_LIKELY = 0.35  # a teacher's span counts from this probability on


class TaggedRow(NamedTuple):
    row: Row
    tags: list[int]
    choices: dict[int, list[int]]
    """The right tags of each word that starts a span with several possible labels."""


class RowTagger:
    def __init__(self, vocabulary: Vocabulary, labels: dict[str, list[str]], window: int) -> None:
        self.vocabulary, self.window = vocabulary, window
        self.by_role = "roles" in labels
        [names] = labels.values()
        self.label_ids = {name: number for number, name in enumerate(names)}

    def __call__(self, example: Example) -> Iterator[TaggedRow]:
        predicates = list(filter(self.can_teach, example.predicates))
        rows = self.vocabulary.rows(example.words, [p.index for p in predicates], self.window)
        return map(self._tagged, rows, predicates)

    def can_teach(self, predicate: PredicateTarget) -> bool:
        """Whether every word's tag is known."""
        if self.by_role:
            return predicate.covers == "arguments"
        # PropBank hangs a light verb's answers on its noun.
        is_light = any(_best(span.roles) == ["ARGM-PRR"] for span in _likely(predicate.spans))
        return predicate.covers != "nothing" and not is_light

    def _tagged(self, row: Row, predicate: PredicateTarget) -> TaggedRow:
        spans, choices = [], {}
        for span in _likely(predicate.spans):
            start, end = max(span.start - row.offset, 0), min(span.end - row.offset, len(row.words))
            names = _best(span.roles if self.by_role else span.questions) or [NOTHING]
            if start >= end or start <= row.predicate < end:
                continue
            labels = [self.label_ids.get(name) for name in names]
            if len(labels) > 1:
                choices[start] = [OUTSIDE if label is None else begin(label) for label in labels]
            # The later words need one label to follow. Any will do, if none is favoured.
            if (label := labels[(start + len(row.words)) % len(labels)]) is not None:
                spans.append((start, end, label))
        return TaggedRow(row, spans_to_tags(spans, row.predicate, len(row.words)), choices)


def target_arrays(rows: Sequence[TaggedRow], tag_count: int) -> tuple[np.ndarray, np.ndarray]:
    """The [row, word] tags that the decoder is fed, and the [row, word, tag] right outputs."""
    tags = np.full((len(rows), max(len(row.tags) for row in rows)), OUTSIDE, dtype=np.int64)
    for number, row in enumerate(rows):
        tags[number, : len(row.tags)] = row.tags
    right = np.eye(tag_count, dtype=bool)[tags]
    for number, row in enumerate(rows):
        for word, choices in row.choices.items():
            right[number, word, choices] = True
    return tags, right


def _likely(spans: Sequence[SpanTarget]) -> list[SpanTarget]:
    chosen = best_disjoint([(span.start, span.end, span.probability - _LIKELY) for span in spans])
    return [spans[index] for index in chosen]


def _best(belief: Belief) -> list[str]:
    """A distribution's likeliest label, or all the labels of a choice."""
    most = max(belief.values(), default=0)
    return [label for label, weight in belief.items() if weight == most]
