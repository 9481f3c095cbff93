"""The default family as it runs: one encoder pass a sentence, then a small pass a predicate.

Batches hold only inputs of equal length. Nothing is padded, so no work is wasted and no result
depends on its neighbours.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, islice
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

import numpy as np

from karaka.document import Constituent, Kind, Sentence
from karaka.errors import ModelError
from karaka.models.folder import Manifest, require_files
from karaka.models.graph import Graph, open_graph
from karaka.models.lexicon import KIND_LABELS, QUESTION_LABELS, Lexicon, nearby_forms, word_form
from karaka.models.pieces import PieceEncoder, Window
from karaka.models.protocol import Labelled, Mapper, Prediction, Proposition
from karaka.structures.cky import best_brackets
from karaka.structures.spans import best_disjoint

ENCODER, ARGUMENTS, PARSER = "encoder.onnx", "arguments.onnx", "parser.onnx"
TOKENIZER, LEXICON, ROLESETS = "tokenizer.json", "lexicon.json", "rolesets.npy"

# A batch's pieces, and its pairs of a predicate and a word. A CPU's batch must fit its cache.
_CPU_BATCH, _GPU_BATCH = (512, 1024), (16_384, 32_768)
# Chosen on the dev sets: a higher bar favours exact roles, and a lower one the questions.
_KEEP_ABOVE = 0.3

T = TypeVar("T")


class Candidate(NamedTuple):
    """A span that may be an argument, over its window's words."""

    start: int
    end: int
    probability: float
    role: int
    role_probability: float
    question: int
    roles: np.ndarray
    questions: np.ndarray

    @property
    def score(self) -> float:
        return self.probability * self.role_probability


@dataclass(slots=True)
class Predicate:
    index: int
    kind: Kind
    lemma: str | None
    roleset: str | None
    light_roleset: str | None = None
    """The roleset instead, if the verb turns out to lean on a noun (ARGM-PRR)."""
    candidates: list[Candidate] = field(default_factory=list)


@dataclass(slots=True)
class Reading:
    """What the network makes of one window, before its arguments are chosen."""

    sentence: int
    window: Window
    words: list[str]
    given: list[int] | None
    states: np.ndarray = field(init=False)
    kinds: np.ndarray = field(init=False)
    tags: list[str] = field(init=False)
    predicates: list[Predicate] = field(init=False)
    tree: list[Constituent] | None = None


@dataclass
class TransformerModel:
    pieces: PieceEncoder
    lexicon: Lexicon
    roleset_vectors: np.ndarray
    encoder: Graph
    arguments: Graph
    parser: Graph
    device: str = "cpu"
    gives_probabilities: bool = True

    def __post_init__(self) -> None:
        self._lemma_candidates = lru_cache(maxsize=20_000)(self.lexicon.lemma_candidates)

    @classmethod
    def open(cls, folder: Path, manifest: Manifest, device: str = "cpu") -> Self:
        require_files(folder, manifest, ENCODER, ARGUMENTS, PARSER, TOKENIZER, LEXICON, ROLESETS)
        lexicon = Lexicon.read(folder / LEXICON)
        if manifest.labels.get("roles") != lexicon.roles:
            raise ModelError(f"{folder}: the manifest's labels are not this model's")
        return cls(
            PieceEncoder((folder / TOKENIZER).read_text(encoding="utf-8")),
            lexicon,
            np.load(folder / ROLESETS, allow_pickle=False).astype(np.float32),
            open_graph(folder / ENCODER, device),
            open_graph(folder / ARGUMENTS, device),
            open_graph(folder / PARSER, device),
            device,
        )

    def predict(
        self, sentences: Sequence[Sentence], mapper: Mapper, *, trees: bool = False
    ) -> list[Prediction]:
        predictions = [Prediction([], (), () if trees else None)] * len(sentences)
        readings = self.read(sentences, mapper, trees=trees)
        for number, group in groupby(readings, attrgetter("sentence")):
            windows = list(group)
            propositions: list[Proposition] = []
            tags: list[str] = []
            for reading in windows:
                offset, owned = reading.window.offset, reading.window.owned
                tags += reading.tags[owned.start : owned.stop]
                propositions += [self._proposition(p, offset) for p in reading.predicates]
            tree = _joined_tree(windows, len(tags)) if trees else None
            predictions[number] = Prediction(propositions, tuple(tags), tree)
        return predictions

    def read(
        self, sentences: Sequence[Sentence], mapper: Mapper, *, trees: bool = False
    ) -> list[Reading]:
        """Run both passes. The readings are in order, and keep the network's distributions."""
        most_pieces, most_pairs = _CPU_BATCH if self.device == "cpu" else _GPU_BATCH
        readings = []
        for number, sentence in enumerate(sentences):
            words = [word.text for word in sentence.words]
            marked = None if sentence.predicates is None else set(sentence.predicates)
            for window in self.pieces.windows(words):
                offset = window.offset
                given = (
                    None if marked is None else [i for i in window.owned if i + offset in marked]
                )
                stretch = words[offset : offset + len(window.firsts)]
                readings.append(Reading(number, window, stretch, given))
        sized = [(len(reading.window.pieces), reading) for reading in readings]
        list(mapper(self._encode, _equal_batches(sized, most_pieces)))
        pairs = [
            (len(reading.words), (reading, predicate))
            for reading in readings
            for predicate in reading.predicates
            if predicate.kind != "auxiliary"
        ]
        list(mapper(self._score_arguments, _equal_batches(pairs, most_pairs)))
        if trees:
            sized = [(len(reading.words), reading) for reading in readings]
            list(mapper(self._parse, _equal_batches(sized, most_pairs)))
        return readings

    def _encode(self, batch: list[Reading]) -> None:
        windows = [reading.window for reading in batch]
        length = len(windows[0].pieces)
        firsts = [row * length + first for row, w in enumerate(windows) for first in w.firsts]
        states, tags, kinds, lemmas, senses = self.encoder(
            pieces=np.array([window.pieces for window in windows], dtype=np.int64),
            shapes=np.array([window.shapes for window in windows], dtype=np.int64),
            firsts=np.array(firsts, dtype=np.int64),
        )
        tag_names = [self.lexicon.tags[tag] for tag in tags.argmax(1).tolist()]
        found = (kinds[:, 0] < 0.5).tolist()
        best_kinds = (kinds[:, 1:].argmax(1) + 1).tolist()
        start = 0
        for reading in batch:
            end = start + len(reading.words)
            reading.states, reading.kinds = states[start:end], kinds[start:end]
            reading.tags = tag_names[start:end]
            indices = reading.given
            if indices is None:
                indices = [index for index in reading.window.owned if found[start + index]]
            reading.predicates = [
                self._predicate(
                    reading, i, best_kinds[start + i], lemmas[start + i], senses[start + i]
                )
                for i in indices
            ]
            start = end

    def _predicate(
        self, reading: Reading, index: int, kind_id: int, rules: np.ndarray, sense: np.ndarray
    ) -> Predicate:
        kind = KIND_LABELS[kind_id]
        assert kind is not None
        form = word_form(reading.words[index])
        lemma = max(
            self._lemma_candidates(form),
            key=lambda candidate: rules.item(candidate[0]) + candidate[2],
            default=(0, form),
        )[1]
        if kind == "auxiliary" and reading.tags[index] == "MD":
            return Predicate(index, kind, lemma, None)
        options = self.lexicon.roleset_candidates(lemma, kind, nearby_forms(reading.words, index))
        names = self.lexicon.rolesets
        light = next((names[option] for option in options if names[option].endswith(".LV")), None)
        options = [option for option in options if names[option] != light]
        if not options:
            return Predicate(index, kind, lemma, None, light)
        best = (self.roleset_vectors[options] @ sense).argmax() if len(options) > 1 else 0
        return Predicate(index, kind, lemma, names[options[best]], light)

    def _score_arguments(self, batch: list[tuple[Reading, Predicate]]) -> None:
        states: list[np.ndarray] = []
        owners = []
        for reading, _ in batch:
            if not states or states[-1] is not reading.states:
                states.append(reading.states)
            owners.append(len(states) - 1)
        spans, probabilities, roles, questions = self.arguments(
            states=np.stack(states),
            owners=np.array(owners, dtype=np.int64),
            predicates=np.array([predicate.index for _, predicate in batch], dtype=np.int64),
        )
        for (row, first, last), *rest in zip(
            spans.tolist(),
            probabilities.tolist(),
            roles.argmax(1).tolist(),
            roles.max(1).tolist(),
            questions.argmax(1).tolist(),
            roles,
            questions,
            strict=True,
        ):
            batch[row][1].candidates.append(Candidate(first, last + 1, *rest))

    def _parse(self, batch: list[Reading]) -> None:
        scores, spans, labels = self.parser(states=np.stack([reading.states for reading in batch]))
        label_at = np.zeros(scores.shape, dtype=np.int64)
        label_at[tuple(spans.T)] = labels.argmax(1)
        for row, (reading, brackets) in enumerate(zip(batch, best_brackets(scores), strict=True)):
            reading.tree = [
                Constituent(label, start, end)
                for start, end in brackets
                for label in self.lexicon.phrases[label_at.item(row, start, end - 1)].split("+")
            ]

    def _proposition(self, predicate: Predicate, offset: int) -> Proposition:
        arguments, roleset = self._choose(predicate, offset), predicate.roleset
        if predicate.light_roleset and any(item.role == "ARGM-PRR" for item in arguments):
            roleset = predicate.light_roleset
        index = predicate.index + offset
        return Proposition(index, predicate.kind, predicate.lemma, roleset, arguments)

    def _choose(self, predicate: Predicate, offset: int) -> list[Labelled]:
        candidates = predicate.candidates
        if not candidates:
            return []
        chosen = best_disjoint([(c.start, c.end, c.score - _KEEP_ABOVE) for c in candidates])
        return [
            Labelled(
                c.start + offset,
                c.end + offset,
                self.lexicon.roles[c.role],
                QUESTION_LABELS[c.question],
                round(c.score, 3),
            )
            for c in map(candidates.__getitem__, chosen)
        ]


def _joined_tree(windows: list[Reading], length: int) -> tuple[Constituent, ...]:
    """A long sentence's tree: one clause over the phrases within each window's own words."""
    if len(windows) == 1:
        return tuple(windows[0].tree or ())
    phrases = [
        Constituent(label, start + reading.window.offset, end + reading.window.offset)
        for reading in windows
        for label, start, end in reading.tree or ()
        if start in reading.window.owned and end - 1 in reading.window.owned
    ]
    return Constituent("S", 0, length), *phrases


def _equal_batches(sized: list[tuple[int, T]], budget: int) -> Iterator[list[T]]:
    """Batches of equally long items within the budget, the longest first."""
    for length, group in groupby(sorted(sized, key=lambda item: -item[0]), lambda item: item[0]):
        items = (item for _, item in group)
        while batch := list(islice(items, max(1, budget // length))):
            yield batch
