"""5W1H measures: the answers of events, by word and by exact span."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from karaka.document import QUESTIONS, Argument, Document, Frame
from karaka.evaluation.counts import Item, Score, Scores, add_up, compare, table
from karaka.evaluation.pairing import FramePair, arguments_of, pair_frames

_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class QuestionScores(Scores):
    """Scores by question and by the source of the texts."""

    by_source: Mapping[str, Score]

    def to_dict(self) -> dict[str, Any]:
        return {**super().to_dict(), "by_source": table(self.by_source)}


def score_questions_by_word(
    gold: Sequence[Document], predicted: Sequence[Document]
) -> QuestionScores:
    r"""Micro F1 over (event, question, word), where a word is a run of `\w`."""
    return _score(gold, predicted, _answer_words)


def score_questions_by_span(
    gold: Sequence[Document], predicted: Sequence[Document]
) -> QuestionScores:
    """Micro F1 over (event, question, span), where both ends of the span must be right."""
    return _score(gold, predicted, _answer_spans)


def pair_events(gold: Sequence[Document], predicted: Sequence[Document]) -> Iterator[FramePair]:
    return pair_frames(gold, predicted, lambda document: document.events)


def answers_of(frame: Frame | None) -> list[Argument]:
    return [argument for argument in arguments_of(frame) if argument.question]


def in_question_order(scores: Mapping[str, Score]) -> dict[str, Score]:
    """Who, what, when, where, why, how, rather than the alphabet's order."""
    return {question: scores[question] for question in QUESTIONS if question in scores}


def _score(
    gold: Sequence[Document],
    predicted: Sequence[Document],
    items: Callable[[str, Frame | None], Iterable[Item]],
) -> QuestionScores:
    scores = [
        (None if document.source is None else str(document.source), question, score)
        for document, wanted, found in pair_events(gold, predicted)
        for question, score in compare(items(document.text, wanted), items(document.text, found))
    ]
    return QuestionScores(
        by_label=in_question_order(add_up((question, score) for _, question, score in scores)),
        by_source=add_up((source, score) for source, _, score in scores),
    )


def _answer_spans(text: str, frame: Frame | None) -> list[Item]:
    return [(a.question, (a.start, a.end)) for a in arguments_of(frame) if a.question]


def _answer_words(text: str, frame: Frame | None) -> set[Item]:
    starts, ends = _word_edges(text)
    return {
        (answer.question, word)
        for answer in arguments_of(frame)
        if answer.question
        for word in range(bisect_right(ends, answer.start), bisect_left(starts, answer.end))
    }


@lru_cache(maxsize=1)  # The events of one text are scored one after another.
def _word_edges(text: str) -> tuple[list[int], list[int]]:
    words = list(_WORD.finditer(text))
    return [word.start() for word in words], [word.end() for word in words]
