"""Where the errors lie: how near spans come, and which roles answer which questions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from karaka.document import QUESTIONS, Argument, Span
from karaka.evaluation.counts import percent
from karaka.evaluation.pairing import FramePair, arguments_of
from karaka.evaluation.questions import answers_of

OUTCOMES = ("exact", "partial", "no_overlap")
NO_ROLE = "none"


def span_overlaps(
    pairs: Iterable[FramePair], label: Callable[[Argument], str | None]
) -> dict[str, Any]:
    """The percentages of spans that the other side's frame has exactly, in part, or not at all.

    Given for predicted spans and for gold spans. Only spans with a label are counted, but which
    label it is makes no difference.
    """
    counts: dict[str, Counter[str]] = {"predicted": Counter(), "gold": Counter()}
    for pair in pairs:
        gold = [argument for argument in arguments_of(pair.gold) if label(argument)]
        predicted = [argument for argument in arguments_of(pair.predicted) if label(argument)]
        counts["predicted"].update(_outcome(span, gold) for span in predicted)
        counts["gold"].update(_outcome(span, predicted) for span in gold)
    return {
        side: {"spans": count.total()} | {o: percent(count[o], count.total()) for o in OUTCOMES}
        for side, count in counts.items()
    }


def roles_by_question(pairs: Iterable[FramePair]) -> dict[str, dict[str, float]]:
    """For each question, the percentage of its gold answers that each predicted role covers.

    An answer goes to the predicted argument of its event that shares the most characters with
    it, or to "none". The answers of events that were not found are left out.
    """
    counts: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
    for _, gold, predicted in pairs:
        if predicted:
            for answer in answers_of(gold):
                counts[answer.question][_role_over(answer, predicted.arguments)] += 1
    return {
        question: {role: percent(count, roles.total()) for role, count in sorted(roles.items())}
        for question in QUESTIONS
        if (roles := counts[question])
    }


def _role_over(answer: Span, arguments: Sequence[Argument]) -> str:
    nearest = max(arguments, key=lambda argument: _shared(answer, argument), default=None)
    if nearest is None or nearest.role is None or not _shared(answer, nearest):
        return NO_ROLE
    return nearest.role.removeprefix("C-")


def _outcome(span: Span, others: Sequence[Span]) -> str:
    if any((span.start, span.end) == (other.start, other.end) for other in others):
        return "exact"
    return "partial" if any(_shared(span, other) for other in others) else "no_overlap"


def _shared(one: Span, other: Span) -> int:
    return max(0, min(one.end, other.end) - max(one.start, other.start))
