"""Results as a table with one row an event."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import orjson

from karaka.document import QUESTIONS, Argument, Document, Frame, Kind, Sentence, Span
from karaka.errors import InputError
from karaka.records.options import WriteOptions

Row = list[Any]

ANSWER_COLUMNS = (*QUESTIONS, *(f"{question}_bare" for question in QUESTIONS))
COLUMNS = (
    "id", "sentence", "verb", "lemma", "roleset", "negated", "modal", *ANSWER_COLUMNS,
    "kind", "event", "date", "author", "retweet_of", "english", "source", "line", "model",
    "error",
)  # fmt: skip
COLUMN_TYPES: dict[str, type] = {"negated": bool, "english": bool, "event": int, "line": int}
"""The columns that do not hold text."""

_ANSWERS = slice(COLUMNS.index("who"), COLUMNS.index("how_bare") + 1)
_QUESTION_INDEX = {question: index for index, question in enumerate(QUESTIONS)}
# Repeating an endless sentence for each of its verbs would make the table grow quadratically.
_MAX_SENTENCE_CHARACTERS = 2000

_PREPOSITION = re.compile(
    r"""
    (?! (?:about|above|around|below|between|over|under|up\s+to|close\s+to|at\s+most) \s+
        (?: [$£€]?\d  # "over 40 people"
          | (?:half|two|three|four|five|six|seven|eight|nine|ten|a\s+(?:dozen|hundred|thousand))\b )
      | at\s+least\b | as\s+(?:\w+\s+as|well)\b )
    (?: (?:according|due|next|owing|prior|thanks|up|close|in\s+order|so\s+as) \s+ to
      | (?:ahead|because|inside|instead|out|outside|in\s+front|on\s+top|as\s+a\s+result) \s+ of
      | (?:along|together) \s+ with | (?:apart|away) \s+ from
      | aboard|about|above|across|after|against|along|alongside|amid|amidst|among|amongst|around
      | as|at|atop|before|behind|below|beneath|beside|between|beyond|by|despite|during|for|from|in
      | inside|into|like|near|of|off|on|onto|outside|over|past|since|through|throughout|thru|till|to
      | toward|towards|under|underneath|until|upon|via|with|within|without|w/
    ) \s+ (?=\S)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_BY = re.compile(r"by\s+(?=\S)", re.IGNORECASE)


def bare_answer(answer: Span | str) -> str:
    """An answer without its leading preposition, so that "by John" counts as "John"."""
    text = str(answer)
    # Only a passive's agent has a preposition: "Outside groups" and "Past leaders" do not.
    is_who = isinstance(answer, Argument) and answer.question == "who"
    match = (_BY if is_who else _PREPOSITION).match(text)
    return text[match.end() :] if match else text


def as_records(docs: Iterable[Document]) -> Iterator[Document]:
    """The documents, each with the number and the mark of language that a file's reader gives."""
    from karaka.text.language import is_foreign

    for number, doc in enumerate(docs, 1):
        if not isinstance(doc, Document):
            raise InputError(f"expected labelled documents, not {type(doc).__name__}")
        if doc.id is None:
            doc = replace(doc, id=str(number))
        if doc.source is None and doc.english is None and is_foreign(doc.text):
            doc = replace(doc, english=False)
        yield doc


def to_rows(
    docs: Iterable[Document] | Document, *, kinds: Sequence[Kind] = ("verb",), lists: bool = False
) -> list[dict[str, Any]]:
    """One dictionary an event, ready for `pandas.DataFrame` or `polars.DataFrame`.

    A document without events still has a row, and one without an id gets its number, from 1.
    Several answers to a question are joined by " | ", or with `lists`, kept as a list.
    """
    table = []
    for doc in as_records([docs] if isinstance(docs, Document) else docs):
        options = WriteOptions(keep=tuple(doc.columns or ()), kinds=tuple(kinds))
        names = column_names(options.keep)
        for row in (listed_rows if lists else joined_rows)(doc, options):
            cells = dict(zip(names, row, strict=True))
            # Polars takes a column's type from its first rows, so text is never None.
            for name in COLUMNS:
                if cells[name] is None and name not in COLUMN_TYPES:
                    cells[name] = ""
            table.append(cells)
    return table


def column_names(keep: Sequence[str]) -> list[str]:
    """The table's header. A kept column whose name is taken gets the prefix `input_`."""
    names = list(COLUMNS)
    for name in keep:
        while name in names:
            name = f"input_{name}"
        names.append(name)
    return names


def listed_rows(doc: Document, options: WriteOptions) -> list[Row]:
    """A document's rows, in the order of `column_names`, with a list for each question."""
    kept = doc.columns or {}
    record = [
        doc.date, doc.author, doc.retweet_of, doc.english is not False, doc.source, doc.line,
        doc.model, doc.error, *[kept.get(name) for name in options.keep],
    ]  # fmt: skip
    rows: list[Row] = []
    for sentence in doc.sentences:
        for frame in sentence.frames:
            if frame.kind in options.kinds:
                text = _sentence_text(doc, sentence, frame)
                rows.append([doc.id, text, *_event_cells(frame), len(rows) + 1, *record])
    if rows:
        return rows
    no_answers: list[list[str]] = [[] for _ in ANSWER_COLUMNS]
    return [[doc.id, doc.text, None, None, None, False, None, *no_answers, None, 0, *record]]


def joined_rows(doc: Document, options: WriteOptions) -> list[Row]:
    """A document's rows, with one string for each question."""
    rows = listed_rows(doc, options)
    for row in rows:
        row[_ANSWERS] = map(" | ".join, row[_ANSWERS])
    return rows


def flat_cell(value: Any) -> Any:
    """A value that fits one cell: a kept list or object becomes JSON."""
    return orjson.dumps(value).decode() if isinstance(value, list | dict) else value


def _event_cells(frame: Frame) -> Row:
    answers: list[list[str]] = [[] for _ in ANSWER_COLUMNS]
    for argument in frame.arguments:
        if argument.question is not None:
            index = _QUESTION_INDEX[argument.question]
            answers[index].append(argument.text)
            answers[index + len(QUESTIONS)].append(bare_answer(argument))
    verb = f"{frame.predicate} {frame.particle}" if frame.particle else frame.predicate.text
    return [verb, frame.lemma, frame.roleset, frame.negated, frame.modal, *answers, frame.kind]


def _sentence_text(doc: Document, sentence: Sentence, frame: Frame) -> str:
    if sentence.end - sentence.start <= _MAX_SENTENCE_CHARACTERS:
        return doc.text[sentence.start : sentence.end]
    start = max(sentence.start, frame.predicate.start - _MAX_SENTENCE_CHARACTERS // 2)
    end = min(sentence.end, start + _MAX_SENTENCE_CHARACTERS)
    return "…" * (start > sentence.start) + doc.text[start:end] + "…" * (end < sentence.end)
