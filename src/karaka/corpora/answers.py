"""5W1H JSON Lines: raw text, with each event's predicate and answers as character offsets."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import replace
from operator import attrgetter
from typing import Any

from karaka.document import QUESTIONS, Argument, Document, Frame, Sentence, Span
from karaka.errors import InputError
from karaka.text import split


def parse_answers(record: Mapping[str, Any]) -> Document:
    """Each event is a verb's frame in its predicate's sentence, with its offsets unchanged."""
    try:
        text, events = record["text"], record["events"]
        if not isinstance(text, str) or not isinstance(events, list):
            raise InputError("'text' must be a string and 'events' a list")
        frames = [_frame(text, event) for event in events]
    except KeyError as error:
        raise InputError(f"not a 5W1H record: it has no {error} field") from error
    except TypeError as error:
        raise InputError("each event, predicate and answer must be a JSON object") from error
    id = record.get("id")
    return Document(
        text,
        split_with_frames(text, frames),
        id=None if id is None else str(id),
        source=record.get("source"),
    )


def split_with_frames(text: str, frames: Iterable[Frame]) -> tuple[Sentence, ...]:
    """The text's sentences, each with the frames whose predicates lie in it."""
    sentences = split(text)
    by_sentence: list[list[Frame]] = [[] for _ in sentences]
    for frame in sorted(frames, key=attrgetter("predicate.start")):
        index = bisect_right(sentences, frame.predicate.start, key=attrgetter("end"))
        if index == len(sentences):
            raise InputError(f"the predicate at {frame.predicate.start} covers no word")
        by_sentence[index].append(frame)
    return tuple(replace(s, frames=tuple(f)) for s, f in zip(sentences, by_sentence, strict=True))


def _frame(text: str, event: Mapping[str, Any]) -> Frame:
    arguments = []
    for answer in event["answers"]:
        span, question = span_at(text, answer), answer["question"]
        if question not in QUESTIONS:
            raise InputError(f"the question {question!r} is not one of {', '.join(QUESTIONS)}")
        arguments.append(Argument(span.text, span.start, span.end, question=question))
    arguments.sort(key=attrgetter("start"))
    return Frame(span_at(text, event["predicate"]), arguments=tuple(arguments))


def span_at(text: str, offsets: Mapping[str, Any]) -> Span:
    """The span between `offsets["start"]` and `offsets["end"]`, which must lie in the text."""
    start, end = offsets["start"], offsets["end"]
    if not (type(start) is type(end) is int and 0 <= start < end <= len(text)):
        raise InputError(f"{start!r} to {end!r} is not a span of a text of {len(text)} characters")
    return Span(text[start:end], start, end)
