"""Lining predictions up with the gold, document by document and frame by frame."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from karaka.document import Argument, Document, Frame
from karaka.errors import InputError


class FramePair(NamedTuple):
    """The two frames of one predicate. A missed or spurious predicate has only one."""

    document: Document
    """The gold document."""
    gold: Frame | None
    predicted: Frame | None

    @property
    def frame(self) -> Frame:
        """The gold frame, or the predicted one where the predicate is spurious."""
        frame = self.gold or self.predicted
        assert frame is not None
        return frame


def arguments_of(frame: Frame | None) -> tuple[Argument, ...]:
    return frame.arguments if frame else ()


def pair_documents(
    gold: Sequence[Document], predicted: Sequence[Document]
) -> Iterator[tuple[Document, Document]]:
    """Pair documents in order. Raises `InputError` unless both sides hold the same texts."""
    if len(gold) != len(predicted):
        raise InputError(
            f"the gold has {len(gold):,} records but the predictions have {len(predicted):,}"
        )
    for number, (wanted, found) in enumerate(zip(gold, predicted, strict=True), 1):
        if wanted.text != found.text:
            characters = enumerate(zip_longest(wanted.text, found.text))
            start = max(0, next(index for index, (a, b) in characters if a != b) - 20)
            raise InputError(
                f"record {number} is not the same text: the gold has "
                f"{wanted.text[start : start + 40]!r} where the predictions have "
                f"{found.text[start : start + 40]!r}"
            )
        yield wanted, found


def pair_frames(
    gold: Sequence[Document],
    predicted: Sequence[Document],
    select: Callable[[Document], Sequence[Frame]] = lambda document: document.frames,
) -> Iterator[FramePair]:
    """Pair the selected frames whose predicates end at the same offset."""
    for wanted, found in pair_documents(gold, predicted):
        unmatched: dict[int, list[Frame]] = {}
        for frame in select(found):
            unmatched.setdefault(frame.predicate.end, []).append(frame)
        for frame in select(wanted):
            candidates = unmatched.get(frame.predicate.end)
            yield FramePair(wanted, frame, candidates.pop(0) if candidates else None)
        for frames in unmatched.values():
            yield from (FramePair(wanted, None, frame) for frame in frames)
