"""The network's input: trees and candidate arguments as arrays, for one sentence or a batch."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from karaka.models.lexicon import Lexicon
from karaka.models.protocol import Proposition
from karaka.models.tree.features import CANDIDATE_WORDS, COLUMNS, WORD_NEIGHBOURS, Parse, Row
from karaka.models.tree.settings import Settings
from karaka.structures.binary_trees import NO_NODE
from karaka.structures.pruning import Candidate, all_candidates, pruned_candidates

UNKNOWN = 0


@dataclass
class Vocabulary:
    """What the network has weights for. Each list is numbered from 1, after the unknown."""

    words: list[str]
    labels: list[str]
    features: dict[str, list[str]]
    """The values of each column, which are numbered on from the column before."""
    lemmas: dict[str, str]
    """The usual lemma for each 'form TAG' of the training data."""


class Forest(NamedTuple):
    """Trees side by side. Node and word indices count through all of them."""

    lefts: np.ndarray
    rights: np.ndarray
    heights: np.ndarray
    labels: np.ndarray
    leaves: np.ndarray
    """The node of each word."""
    words: np.ndarray
    word_features: np.ndarray
    word_neighbours: np.ndarray


class Candidates(NamedTuple):
    """The nodes to score for some predicates. All but the first two have a row for each."""

    predicates: np.ndarray
    """The node of each predicate."""
    predicate_features: np.ndarray
    owners: np.ndarray
    """The index of the candidate's predicate."""
    nodes: np.ndarray
    tops: np.ndarray
    positions: np.ndarray
    above: np.ndarray
    features: np.ndarray
    feature_words: np.ndarray


@dataclass
class InputEncoder:
    settings: Settings
    vocabulary: Vocabulary
    lexicon: Lexicon

    def __post_init__(self) -> None:
        self._words = _numbered(self.vocabulary.words)
        self._labels = _numbered(self.vocabulary.labels)
        self.feature_ids: dict[str, dict[str, int]] = {}
        first = 1
        for column, values in self.vocabulary.features.items():
            self.feature_ids[column] = _numbered(values, first)
            first += len(values)

    @cached_property
    def _function_tags(self) -> dict[str | None, str]:
        return dict(zip(self.lexicon.rolesets, self.lexicon.function_tags, strict=True))

    def candidates_of(self, parse: Parse, predicate: Proposition) -> list[Candidate]:
        find = pruned_candidates if self.settings.pruning else all_candidates
        return find(parse.tree, predicate.predicate)

    def predicate_row(self, parse: Parse, predicate: Proposition) -> Row:
        return parse.predicate_row(predicate, self._function_tags.get(predicate.roleset, ""))

    def forest(self, parse: Parse) -> Forest:
        tree, featured = parse.tree, self.settings.feature_width
        return Forest(
            _integers(tree.lefts),
            _integers(tree.rights),
            _integers(tree.heights),
            _integers(self._labels.get(label, UNKNOWN) for label in parse.labels[:-1]),
            np.arange(len(parse.words)),
            _integers(self._words.get(form, UNKNOWN) for form in parse.forms),
            self._features("word", parse.word_rows() if featured else []),
            _table(parse.word_neighbours() if featured else [], WORD_NEIGHBOURS),
        )

    def candidates(self, parse: Parse, predicates: Sequence[Proposition]) -> Candidates:
        groups = [self.candidates_of(parse, predicate) for predicate in predicates]
        sizes = _integers(map(len, groups))
        owners = np.arange(len(groups)).repeat(sizes)
        nodes, tops, positions, above = _table(chain(*groups), len(Candidate._fields)).T
        predicate_rows: list[Row] = []
        rows: list[Row] = []
        words: list[tuple[int, ...]] = []
        if self.settings.feature_width:
            for predicate, group in zip(predicates, groups, strict=True):
                predicate_rows.append(self.predicate_row(parse, predicate))
                rows += parse.candidate_rows(predicate, group)
                words += parse.candidate_words(group)
        return Candidates(
            _integers(predicate.predicate for predicate in predicates),
            self._features("predicate", predicate_rows),
            owners,
            nodes,
            tops,
            positions,
            np.where(above == NO_NODE, NO_NODE, above + (sizes.cumsum() - sizes)[owners]),
            self._features("candidate", rows),
            _table(words, CANDIDATE_WORDS),
        )

    def _features(self, group: str, rows: list[Row]) -> np.ndarray:
        columns = [self.feature_ids[column] for column in COLUMNS[group]]
        ids = map(dict.get, columns * len(rows), chain(*rows), [UNKNOWN] * len(columns) * len(rows))
        return _integers(ids).reshape(-1, len(columns))


def join_forests(forests: Sequence[Forest]) -> tuple[Forest, np.ndarray]:
    """One forest, and the index in it of each part's first node."""
    firsts = _firsts([forest.heights for forest in forests])
    shifts = dict.fromkeys(["lefts", "rights", "leaves", "word_neighbours"], firsts)
    return Forest(*_join(forests, shifts)), firsts


def join_candidates(parts: Sequence[Candidates], first_nodes: np.ndarray) -> Candidates:
    """The candidates of several trees, each of which starts at its `first_nodes` in a forest."""
    shifts = dict.fromkeys(["predicates", "nodes", "tops", "feature_words"], first_nodes)
    shifts["owners"] = _firsts([part.predicates for part in parts])
    shifts["above"] = _firsts([part.nodes for part in parts])
    return Candidates(*_join(parts, shifts))


def _join(parts: Sequence[Forest | Candidates], shifts: dict[str, np.ndarray]) -> list[np.ndarray]:
    joined = []
    for name, arrays in zip(parts[0]._fields, zip(*parts, strict=True), strict=True):
        array = np.concatenate(arrays)
        if name in shifts:
            shift = shifts[name].repeat([len(item) for item in arrays])
            array = np.where(array == NO_NODE, NO_NODE, (array.T + shift).T)
        joined.append(array)
    return joined


def _firsts(arrays: Sequence[np.ndarray]) -> np.ndarray:
    return np.cumsum([0, *map(len, arrays[:-1])])


def _numbered(values: Iterable[str], first: int = 1) -> dict[str, int]:
    return {value: number for number, value in enumerate(values, first)}


def _integers(values: Iterable[int]) -> np.ndarray:
    return np.fromiter(values, dtype=np.int64)


def _table(rows: Iterable[Sequence[int]], width: int) -> np.ndarray:
    return _integers(chain.from_iterable(rows)).reshape(-1, width)
