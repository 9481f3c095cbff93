"""Precision, recall and F1, from counts that add up over frames and documents."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

Item = tuple[str, Hashable]
"""A label, and whatever else must be equal for a prediction to be right."""


def percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0


@dataclass(frozen=True, slots=True)
class Score:
    """How many predictions were right or wrong, and how many gold items were not found."""

    correct: int = 0
    excess: int = 0
    missed: int = 0

    @classmethod
    def of_totals(cls, correct: int, gold: int, predicted: int) -> Self:
        return cls(correct, predicted - correct, gold - correct)

    def __add__(self, other: "Score") -> "Score":
        return Score(
            self.correct + other.correct, self.excess + other.excess, self.missed + other.missed
        )

    @property
    def precision(self) -> float:
        return percent(self.correct, self.correct + self.excess)

    @property
    def recall(self) -> float:
        return percent(self.correct, self.correct + self.missed)

    @property
    def f1(self) -> float:
        return percent(2 * self.correct, 2 * self.correct + self.excess + self.missed)

    def to_dict(self) -> dict[str, Any]:
        names = ("correct", "excess", "missed", "precision", "recall", "f1")
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True)
class Scores:
    """A score for each label, and their micro average."""

    by_label: Mapping[str, Score]

    @property
    def overall(self) -> Score:
        return sum(self.by_label.values(), Score())

    def to_dict(self) -> dict[str, Any]:
        return {**self.overall.to_dict(), "by_label": table(self.by_label)}


def compare(gold: Iterable[Item], predicted: Iterable[Item]) -> list[tuple[str, Score]]:
    """A labelled score for each distinct item. Repeated items are matched one to one."""
    wanted, found = Counter(gold), Counter(predicted)
    return [
        (item[0], Score.of_totals(min(wanted[item], found[item]), wanted[item], found[item]))
        for item in wanted | found
    ]


def add_up(scores: Iterable[tuple[str | None, Score]]) -> dict[str, Score]:
    """Sum the scores under each name, in order of name, leaving out the unnamed and empty."""
    totals: defaultdict[str, Score] = defaultdict(Score)
    for name, score in scores:
        if name is not None and (score.correct or score.excess or score.missed):
            totals[name] += score
    return dict(sorted(totals.items()))


def total(scores: Iterable[tuple[str, Score]]) -> Score:
    return sum((score for _, score in scores), Score())


def table(scores: Mapping[str, Score]) -> dict[str, Any]:
    return {name: score.to_dict() for name, score in scores.items()}
