"""What every model family does for the labeler."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from karaka.document import Constituent, Kind, Question, Sentence

# `map`, or a pool's `map`: how a model spreads its batches over the cores.
Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]


class Labelled(NamedTuple):
    """An argument over the words from `start` up to but excluding `end`."""

    start: int
    end: int
    role: str | None
    question: Question | None
    score: float | None


class Proposition(NamedTuple):
    """A frame in word indices. Its arguments are in order and do not overlap."""

    predicate: int
    kind: Kind
    lemma: str | None
    roleset: str | None
    arguments: list[Labelled]


class Prediction(NamedTuple):
    propositions: list[Proposition]
    tags: tuple[str, ...] | None
    tree: tuple[Constituent, ...] | None = None


class Model(Protocol):
    gives_probabilities: bool

    def predict(
        self, sentences: Sequence[Sentence], mapper: Mapper, *, trees: bool = False
    ) -> list[Prediction]:
        """A prediction for each sentence, which must not depend on the other sentences.

        With `trees`, each has a parse tree.
        """
