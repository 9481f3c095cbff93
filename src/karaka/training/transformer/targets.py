"""A batch of examples as the tensors that the network reads and is scored against."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from torch import Tensor

from karaka.document import KINDS
from karaka.models.lexicon import (
    KIND_LABELS,
    QUESTION_LABELS,
    Lexicon,
    lemma_rule,
    nearby_forms,
    word_form,
)
from karaka.models.pieces import Window
from karaka.training.examples import NOTHING, Belief, Example, PredicateTarget
from karaka.training.lexicon import span_labels

UNKNOWN = -100  # what PyTorch's cross entropy ignores
Batch = list[tuple[Window, Example]]
Arrays = dict[str, np.ndarray]


@dataclass
class Targets:
    """Shapes as in `karaka.networks.transformer`; words are padded to [B, N]."""

    pieces: Tensor
    shapes: Tensor
    piece_mask: Tensor
    firsts: Tensor
    padding: Tensor
    tags: Tensor
    kinds: Tensor
    lemmas: Tensor
    sense_words: Tensor
    sense_options: Tensor
    """[senses, options] roleset indices; the right one is first, and padding is UNKNOWN."""
    owners: Tensor
    predicates: Tensor
    no_span: Tensor
    """[P, N] probabilities that no argument starts at a word; zero where nothing is known."""
    unanswered: Tensor
    """[P, N] words at which no answer starts, though an argument may."""
    spans: Tensor
    span_weights: Tensor
    pointer_weights: Tensor
    """[S] as `span_weights`, but zero for spans whose boundaries follow other conventions."""
    roles: Tensor
    questions: Tensor
    has_tree: Tensor
    phrases: Tensor
    phrase_labels: Tensor

    @classmethod
    def on(cls, device: torch.device, arrays: Arrays) -> Self:
        return cls(**{name: torch.from_numpy(array).to(device) for name, array in arrays.items()})


def _numbered(labels: Sequence[str | None]) -> dict[str, int]:
    return {label or NOTHING: index for index, label in enumerate(labels)}


def _dense(beliefs: Sequence[Belief], numbers: dict[str, int]) -> np.ndarray:
    weights = np.zeros((len(beliefs), len(numbers)), dtype=np.float32)
    for row, belief in enumerate(beliefs):
        for label, weight in belief.items():
            if label in numbers:
                weights[row, numbers[label]] = weight
    return weights


def _padded(rows: Sequence[Sequence[int]], fill: int) -> np.ndarray:
    array = np.full((len(rows), max(map(len, rows), default=1)), fill, dtype=np.int64)
    for index, row in enumerate(rows):
        array[index, : len(row)] = row
    return array


def _indices(rows: Sequence, columns: int | None = None) -> np.ndarray:
    array = np.array(rows, dtype=np.int64)
    return array.reshape(-1, columns) if columns else array


class TargetBuilder:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.tags, self.roles = _numbered(lexicon.tags), _numbered(lexicon.roles)
        self.phrases, self.rolesets = _numbered(lexicon.phrases), _numbered(lexicon.rolesets)
        self.kinds, self.questions = _numbered(KIND_LABELS), _numbered(QUESTION_LABELS)
        self.rules = {tuple(rule): index for index, rule in enumerate(lexicon.lemma_rules)}

    def __call__(self, batch: Batch) -> Arrays:
        examples = [example for _, example in batch]
        length = max(len(example.words) for example in examples)
        return (
            _inputs([window for window, _ in batch])
            | self._words(examples, length)
            | self._arguments(examples, length)
            | self._trees(examples)
        )

    def _words(self, examples: list[Example], length: int) -> Arrays:
        lemmas = np.full(len(examples) * length, UNKNOWN, dtype=np.int64)
        kinds: list[Belief] = []
        sense_words, sense_options = [], []
        for row, example in enumerate(examples):
            kinds += example.kinds + [{}] * (length - len(example.words))
            for predicate in example.predicates:
                word = row * length + predicate.index
                if predicate.lemma:
                    rule = lemma_rule(word_form(example.words[predicate.index]), predicate.lemma)
                    lemmas[word] = self.rules.get(rule, UNKNOWN)
                if options := self._sense_options(example, predicate):
                    sense_words.append(word)
                    sense_options.append(options)
        tags = [[self.tags.get(tag or "", UNKNOWN) for tag in example.tags] for example in examples]
        return {
            "tags": _padded(tags, UNKNOWN).ravel(),
            "kinds": _dense(kinds, self.kinds),
            "lemmas": lemmas,
            "sense_words": _indices(sense_words),
            "sense_options": _padded(sense_options, UNKNOWN),
        }

    def _sense_options(self, example: Example, predicate: PredicateTarget) -> list[int]:
        right = self.rolesets.get(predicate.roleset or "")
        if right is None or predicate.lemma is None:
            return []
        kind = max(KINDS, key=lambda kind: example.kinds[predicate.index].get(kind, 0))
        nearby = nearby_forms(example.words, predicate.index)
        options = self.lexicon.roleset_candidates(predicate.lemma, kind, nearby)
        wrong = [option for option in options if option != right]
        return [right, *wrong] if wrong else []

    def _arguments(self, examples: list[Example], length: int) -> Arrays:
        scored = [
            (owner, predicate)
            for owner, example in enumerate(examples)
            for predicate in example.predicates
            if predicate.spans or predicate.covers != "nothing"
        ]
        known = np.zeros((len(scored), length), dtype=bool)
        unanswered = np.zeros_like(known)
        for row, (owner, predicate) in enumerate(scored):
            count = len(examples[owner].words)
            if predicate.covers == "arguments":
                known[row, :count] = True
            elif predicate.covers == "answers":
                for span in predicate.spans:
                    known[row, span.start : span.end] = True
                unanswered[row, :count] = ~known[row, :count]
        spans = [
            (row, span) for row, (_, predicate) in enumerate(scored) for span in predicate.spans
        ]
        edges = _indices([(row, span.start, span.end - 1) for row, span in spans], 3)
        weights = np.array([span.probability for _, span in spans], dtype=np.float32)
        starts = edges[:, 0], edges[:, 1]
        # Noise can move two spans to one first word, so a word's total may pass one.
        totals = np.zeros(known.shape, dtype=np.float32)
        np.add.at(totals, starts, weights)
        return {
            "owners": _indices([owner for owner, _ in scored]),
            "predicates": _indices([predicate.index for _, predicate in scored]),
            "no_span": known * (1 - totals).clip(0),
            "unanswered": unanswered,
            "spans": edges,
            "span_weights": weights,
            "pointer_weights": known[starts] * weights / totals[starts].clip(1),
            "roles": _dense([span.roles for _, span in spans], self.roles),
            "questions": _dense([span.questions for _, span in spans], self.questions),
        }

    def _trees(self, examples: list[Example]) -> Arrays:
        phrases = {
            (row, start, end - 1): self.phrases.get(label, UNKNOWN)
            for row, example in enumerate(examples)
            for (start, end), label in span_labels(example.tree or ()).items()
        }
        return {
            "has_tree": np.array([example.tree is not None for example in examples]),
            "phrases": _indices(list(phrases), 3),
            "phrase_labels": _indices(list(phrases.values())),
        }


def _inputs(windows: list[Window]) -> Arrays:
    pieces = _padded([window.pieces for window in windows], UNKNOWN)
    firsts = _padded([window.firsts for window in windows], UNKNOWN)
    row_starts = np.arange(len(windows))[:, None] * pieces.shape[1]
    return {
        "pieces": pieces.clip(0),
        "shapes": _padded([window.shapes for window in windows], 0),
        "piece_mask": (pieces != UNKNOWN).astype(np.int64),
        "firsts": (firsts.clip(0) + row_starts).ravel(),
        "padding": firsts == UNKNOWN,
    }
