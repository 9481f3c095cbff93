"""What a tree model has weights for, gathered from its training data and the word vectors."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from karaka.models.lexicon import Lexicon, word_form
from karaka.models.protocol import Proposition
from karaka.models.tree.features import COLUMNS, Parse, Row
from karaka.models.tree.inputs import InputEncoder, Vocabulary
from karaka.models.tree.settings import Settings
from karaka.networks.tree.network import VECTOR_SCALE
from karaka.training.word_vectors import read_glove, reduce_dimensions

_LEAST_LABEL_SHARE = 1e-4
_LEAST_FEATURE_COUNT = 3
_MOST_VALUES = 6000  # of one feature
_VECTORS_READ = 100_000


def build_vocabulary(
    sentences: Sequence[tuple[Parse, list[Proposition]]], settings: Settings, lexicon: Lexicon
) -> tuple[Vocabulary, np.ndarray]:
    """The vocabulary, and its words' int8 vectors."""
    labels = Counter(label for parse, _ in sentences for label in parse.labels[:-1])
    least = labels.total() * _LEAST_LABEL_SHARE
    words, vectors = _word_vectors({f for parse, _ in sentences for f in parse.forms}, settings)
    vocabulary = Vocabulary(words, sorted(x for x in labels if labels[x] >= least), {}, {})
    counts: dict[str, Counter[str]] = {c: Counter() for group in COLUMNS.values() for c in group}
    lemmas: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def count(group: str, rows: Iterable[Row]) -> None:
        for column, values in zip(COLUMNS[group], zip(*rows, strict=True), strict=False):
            counts[column].update(values)

    encoder = InputEncoder(settings, vocabulary, lexicon)
    for parse, predicates in sentences if settings.feature_width else ():
        count("word", parse.word_rows())
        count("predicate", (encoder.predicate_row(parse, predicate) for predicate in predicates))
        for predicate in predicates:
            word = predicate.predicate
            if predicate.lemma:
                lemmas[f"{parse.forms[word]} {parse.tags[word]}"][predicate.lemma] += 1
            if predicate.kind != "auxiliary":
                candidates = encoder.candidates_of(parse, predicate)
                count("candidate", parse.candidate_rows(predicate, candidates))
    vocabulary.features = {
        column: [v for v, n in values.most_common(_MOST_VALUES) if n >= _LEAST_FEATURE_COUNT]
        for column, values in counts.items()
    }
    vocabulary.lemmas = {key: found.most_common(1)[0][0] for key, found in lemmas.items()}
    return vocabulary, vectors


def _word_vectors(seen: set[str], settings: Settings) -> tuple[list[str], np.ndarray]:
    """The file's commonest forms, with the training data's counted as twice as common."""
    spellings, vectors = read_glove(settings.vectors, _VECTORS_READ)
    rows: dict[str, int] = {}
    for row, spelling in enumerate(spellings):
        rows.setdefault(word_form(spelling), row)
    words = sorted(rows, key=lambda form: rows[form] / (2 if form in seen else 1))
    words = words[: settings.vocabulary]
    width = settings.vector_width or settings.node_width
    kept = reduce_dimensions(_unit(vectors[[rows[word] for word in words]]), width)
    # A spread of a half puts the leaves on the scale of the tanh nodes above them.
    steps = (_unit(kept) * width**0.5 / 2 * VECTOR_SCALE).round().clip(-127, 127)
    return words, np.vstack([np.zeros(width), steps]).astype(np.int8)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9)
