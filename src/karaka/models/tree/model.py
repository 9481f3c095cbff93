"""Labelling with the recursive network. Another model parses whatever comes without a tree."""

from bisect import insort
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np

from karaka.document import Sentence
from karaka.models.lexicon import QUESTION_LABELS
from karaka.models.protocol import Labelled, Mapper, Model, Prediction, Proposition
from karaka.models.tree.features import Parse
from karaka.models.tree.inputs import (
    Candidates,
    Forest,
    InputEncoder,
    join_candidates,
    join_forests,
)
from karaka.models.tree.predicates import PredicateFinder
from karaka.structures.pruning import MIDDLE
from karaka.structures.tree_decoding import decode_globally, keep_outermost

_BATCH_WORDS = 2048
_BATCH_PAIRS = 20_000  # of a predicate and a word, which bounds the memory of a very long sentence

T = TypeVar("T")


class Runner(Protocol):
    """The network. Only it looks inside the `nodes` that it composes."""

    def compose(self, forest: Forest) -> Any: ...

    def score(self, nodes: Any, candidates: Candidates) -> tuple[np.ndarray, np.ndarray]: ...

    def find(self, nodes: Any, forest: Forest) -> tuple[np.ndarray, np.ndarray]: ...

    def feature_vectors(self) -> np.ndarray: ...


class _Task(NamedTuple):
    """Some predicates of a tree, which begins at `first_node` of its forest."""

    parse: Parse
    first_node: int
    predicates: Sequence[Proposition]


@dataclass
class TreeModel:
    encoder: InputEncoder
    runner: Runner
    open_parser: Callable[[], Model]

    def __post_init__(self) -> None:
        self.gives_probabilities = self.encoder.settings.loss == "likelihood"
        self._parser = cache(self.open_parser)
        self._finder = None
        if self.encoder.settings.feature_width:
            self._finder = PredicateFinder(self.encoder, self.runner.feature_vectors())

    def predict(
        self, sentences: Sequence[Sentence], mapper: Mapper, *, trees: bool = False
    ) -> list[Prediction]:
        unparsed = [sentence for sentence in sentences if self._needs_parser(sentence)]
        wants_trees = any(sentence.tree is None for sentence in unparsed)
        parsed = iter(
            self._parser().predict(unparsed, mapper, trees=wants_trees) if unparsed else ()
        )
        pairs = [(s, _start(s, next(parsed) if self._needs_parser(s) else None)) for s in sentences]
        sized = ((len(pair[0].words), pair) for pair in pairs if pair[0].words)
        list(mapper(self._label, _batches(sized, _BATCH_WORDS)))
        return [found if trees else found._replace(tree=given.tree) for given, found in pairs]

    def _needs_parser(self, sentence: Sentence) -> bool:
        is_complete = sentence.tree is not None and sentence.tags is not None
        return bool(sentence.words) and not (is_complete and self._finder)

    def _label(self, batch: list[tuple[Sentence, Prediction]]) -> None:
        """Fill in the predictions' arguments, and their predicates unless the parser gave them."""
        parses = [
            Parse([word.text for word in sentence.words], tags or (), tree or ())
            for sentence, (_, tags, tree) in batch
        ]
        forest, first_nodes = join_forests([self.encoder.forest(parse) for parse in parses])
        nodes = self.runner.compose(forest)
        if self._finder and not all(self._needs_parser(sentence) for sentence, _ in batch):
            ends = np.cumsum([len(parse.words) for parse in parses])[:-1]
            rows = (np.split(array, ends) for array in self.runner.find(nodes, forest))
            for (sentence, prediction), parse, *own in zip(batch, parses, *rows, strict=True):
                if not self._needs_parser(sentence):
                    prediction.propositions.extend(self._finder(parse, sentence.predicates, *own))
        tasks = [
            (len(group) * len(parse.words), _Task(parse, first_node, group))
            for (_, prediction), parse, first_node in zip(batch, parses, first_nodes, strict=True)
            for group in _batches(
                ((len(parse.words), p) for p in prediction.propositions if p.kind != "auxiliary"),
                _BATCH_PAIRS,
            )
        ]
        for group in _batches(tasks, _BATCH_PAIRS):
            self._add_arguments(group, nodes, forest.heights)

    def _add_arguments(self, tasks: list[_Task], nodes: Any, heights: np.ndarray) -> None:
        candidates = join_candidates(
            [self.encoder.candidates(task.parse, task.predicates) for task in tasks],
            np.array([task.first_node for task in tasks]),
        )
        scores, questions = self.runner.score(nodes, candidates)
        scores[candidates.positions == MIDDLE, 1:] = -np.inf  # no argument holds its predicate
        nesting = candidates.above, heights[candidates.nodes]
        if self.encoder.settings.decoding == "global":
            labels = decode_globally(scores, *nesting)
        else:
            labels = keep_outermost(scores.argmax(1), *nesting)
        chosen = np.flatnonzero(labels)
        shares = 1 / np.exp(scores[chosen] - scores[chosen].max(1, keepdims=True)).sum(1)
        owners = [(task, predicate) for task in tasks for predicate in task.predicates]
        columns = candidates.owners, candidates.nodes, labels, questions.argmax(1)
        for owner, node, label, question, share in zip(
            *(column[chosen].tolist() for column in columns), shares.tolist(), strict=True
        ):
            (parse, first_node, _), predicate = owners[owner]
            argument = Labelled(
                parse.tree.starts[node - first_node],
                parse.tree.ends[node - first_node],
                self.encoder.lexicon.roles[label - 1],
                QUESTION_LABELS[question],
                round(share, 3) if self.gives_probabilities else None,
            )
            insort(predicate.arguments, argument)


def _start(sentence: Sentence, parsed: Prediction | None) -> Prediction:
    """The parser's predicates without their arguments, and its tags and tree unless given."""
    propositions, tags, tree = parsed or Prediction([], (), ())
    return Prediction(
        [proposition._replace(arguments=[]) for proposition in propositions],
        tags if sentence.tags is None else sentence.tags,
        tree if sentence.tree is None else sentence.tree,
    )


def _batches(sized: Iterable[tuple[int, T]], budget: int) -> Iterator[list[T]]:
    """Runs of items, each closed once its sizes reach the budget."""
    batch: list[T] = []
    total = 0
    for size, item in sized:
        batch.append(item)
        total += size
        if total >= budget:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
