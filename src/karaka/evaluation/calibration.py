"""Whether arguments scored 0.8 are right eight times in ten."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from numbers import Real
from statistics import fmean
from typing import Any

from karaka.document import Argument
from karaka.errors import InputError
from karaka.evaluation.pairing import FramePair, arguments_of

_BINS = 10


@dataclass(frozen=True, slots=True)
class Bin:
    """The predicted arguments whose scores lie from `low` up to `high`."""

    low: float
    high: float
    arguments: int
    mean_score: float
    share_right: float


@dataclass(frozen=True, slots=True)
class Calibration:
    bins: Sequence[Bin]

    @property
    def error(self) -> float:
        """Expected calibration error, from 0 to 1."""
        gaps = [abs(bin.mean_score - bin.share_right) for bin in self.bins]
        return fmean(gaps, [bin.arguments for bin in self.bins])

    def to_dict(self) -> dict[str, Any]:
        return {"error": self.error, "bins": [asdict(bin) for bin in self.bins]}


def outcomes(
    pairs: Iterable[FramePair], label: Callable[[Argument], str | None]
) -> Iterator[tuple[float, bool]]:
    """Each labelled argument's score, and whether its span and label are in the gold."""
    for _, gold, predicted in pairs:
        right = {(label(a), a.start, a.end) for a in arguments_of(gold)}
        for a in arguments_of(predicted):
            if a.score is not None and label(a):
                if not (isinstance(a.score, Real) and 0 <= a.score <= 1):
                    raise InputError(f"the score of {a.text!r} is {a.score!r}, not a probability")
                yield a.score, (label(a), a.start, a.end) in right


def calibrate(
    pairs: Iterable[FramePair], label: Callable[[Argument], str | None]
) -> Calibration | None:
    """The outcomes in bins by score. None if no argument has a score."""
    binned: defaultdict[int, list[tuple[float, bool]]] = defaultdict(list)
    for score, right in outcomes(pairs, label):
        binned[min(int(score * _BINS), _BINS - 1)].append((score, right))
    bins = [
        Bin(index / _BINS, (index + 1) / _BINS, len(held), *map(fmean, zip(*held, strict=True)))
        for index, held in sorted(binned.items())
    ]
    return Calibration(bins) if bins else None
