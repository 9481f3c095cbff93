"""Accuracy by word, the measure that taggers' training curves show."""

from collections.abc import Callable, Iterable

from karaka.document import Argument, Frame, Span
from karaka.evaluation.counts import percent
from karaka.evaluation.pairing import FramePair, arguments_of


def word_accuracy(pairs: Iterable[FramePair], label: Callable[[Argument], str | None]) -> float:
    """Over each gold predicate's sentence, the percentage of words with the right label or none."""

    def label_of(word: Span, frame: Frame | None) -> str | None:
        around = (a for a in arguments_of(frame) if a.start < word.end and word.start < a.end)
        return next(map(label, around), None)

    right = [
        label_of(word, gold) == label_of(word, predicted)
        for document, gold, predicted in pairs
        for sentence in document.sentences
        if gold and sentence.start <= gold.predicate.start < sentence.end
        for word in sentence.words
    ]
    return percent(sum(right), len(right))
