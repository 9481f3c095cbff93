"""A column of texts to a typed column of results, both in Arrow."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from karaka.document import Document
from karaka.errors import InputError
from karaka.labeler import Labeler, check_text
from karaka.records.options import WriteOptions
from karaka.records.rows import ANSWER_COLUMNS, COLUMN_TYPES, COLUMNS, listed_rows
from karaka.text.language import is_foreign

# Results are many times the size of their texts, and an Arrow array holds at most 2 GB of strings.
_PART_CHARACTERS = 500_000
_TABLE = WriteOptions()

_TEXT, _TEXTS, _INTEGER = pa.string(), pa.list_(pa.string()), pa.int32()
_SCALARS = {str: _TEXT, bool: pa.bool_(), int: _INTEGER}
_EVENT_COLUMNS = slice(COLUMNS.index("sentence"), COLUMNS.index("event") + 1)
_EVENT = {
    name: _TEXTS if name in ANSWER_COLUMNS else _SCALARS[COLUMN_TYPES.get(name, str)]
    for name in COLUMNS[_EVENT_COLUMNS]
}
_SPAN = {"text": _TEXT, "start": _INTEGER, "end": _INTEGER}
_ARGUMENT = {"role": _TEXT, "question": _TEXT, **_SPAN, "score": pa.float64()}
_FRAME = {
    "predicate": pa.struct(_SPAN),
    "particle": pa.struct(_SPAN),
    "kind": _TEXT,
    "lemma": _TEXT,
    "roleset": _TEXT,
    "negated": pa.bool_(),
    "modal": _TEXT,
    "arguments": pa.list_(pa.struct(_ARGUMENT)),
}
_SENTENCE = {
    "start": _INTEGER,
    "end": _INTEGER,
    "frames": pa.list_(pa.struct(_FRAME)),
    "words": pa.list_(pa.list_(_INTEGER)),
    "tags": _TEXTS,
}
RESULT_TYPE = pa.struct(
    {
        "events": pa.list_(pa.struct(_EVENT)),
        "sentences": pa.list_(pa.struct(_SENTENCE)),
        "model": _TEXT,
        "english": pa.bool_(),
        "error": _TEXT,
    }
)


def label_column(labeler: Labeler, texts: pa.Array) -> Iterator[pa.Array]:
    """The results of a binary column of UTF-8, in order, as one or more arrays of `RESULT_TYPE`.

    A null gives a null, and a text that cannot be labelled gives a result with an `error`.
    """
    values = texts.to_pylist()
    docs = labeler.pipe(_document(value or b"") for value in values)
    part: list[dict[str, Any] | None] = []
    size = 0
    for value, doc in zip(values, docs, strict=True):
        part.append(None if value is None else _result(doc))
        size += len(doc.text)
        if size >= _PART_CHARACTERS:
            yield pa.array(part, RESULT_TYPE)
            part, size = [], 0
    if part:
        yield pa.array(part, RESULT_TYPE)


def _document(value: bytes) -> Document:
    try:
        text = value.decode()
        check_text(text)
    except UnicodeDecodeError as error:
        return Document("", error=f"the text is not valid UTF-8 at byte {error.start}")
    except InputError as error:
        return Document("", error=str(error))
    return Document(text, english=not is_foreign(text))


def _result(doc: Document) -> dict[str, Any]:
    rows = listed_rows(doc, _TABLE) if doc.events else []
    return {
        "events": [tuple(row[_EVENT_COLUMNS]) for row in rows],
        "sentences": [sentence.to_dict() for sentence in doc.sentences],
        "model": doc.model,
        "english": doc.english,
        "error": doc.error,
    }
