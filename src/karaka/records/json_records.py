"""From a JSON value, whether a record, a platform's post or a page of them, to documents."""

from collections.abc import Iterator
from itertools import chain, repeat
from typing import Any, TypeGuard

from karaka.document import Document
from karaka.errors import InputError
from karaka.records.columns import named, only_field, usual_fields
from karaka.records.exports import PAGE_LISTS, Json, exported_post, page_records
from karaka.records.source import Post, Source

_JSON_TYPES = {
    type(None): "null", bool: "a boolean", int: "a number", float: "a number", list: "a list",
    dict: "an object",
}  # fmt: skip
_STATUS_FIELD = "message"
_RESPONSE_LISTS = ("data", "results", "tweets", "posts", "statuses")


def documents_in(value: Any, source: Source, line: int) -> Iterator[Document]:
    if isinstance(value, dict) and (not _has_text(value, source) or _is_response(value, source)):
        if rows := _data_frame_rows(value):
            yield from (_document(row, None, source, line) for row in rows)
            return
        records = page_records(value, _like_record(value, source))
        if records is not None:
            for record, post in records:
                yield _document(record, post, source, line)
            return
    for record in value if _all(value, dict) else (value,):
        yield _document(record, None, source, line)


def _data_frame_rows(value: Json) -> list[Json]:
    """The rows, if pandas wrote this object by column (its default), by row label, or split."""
    rows: dict[Any, Json] = {}
    if _all(value.get("columns"), str) and _all(value.get("data"), list):
        labels = value["index"] if isinstance(value.get("index"), list) else []
        return [
            _with_id(dict(zip(value["columns"], row, strict=False)), label)
            for row, label in zip(value["data"], chain(labels, repeat(None)), strict=False)
        ]
    if _all(list(value.values()), dict):
        if all(map(str.isdigit, value)):
            rows = value
        elif all(column and all(map(str.isdigit, column)) for column in value.values()):
            for name, column in value.items():
                for label, cell in column.items():
                    rows.setdefault(label, {})[name] = cell
    return [_with_id(row, label) for label, row in rows.items()]


def _with_id(row: Json, label: Any) -> Json:
    return row if usual_fields(tuple(row))[1] else row | {"id": label}


def _all(values: Any, kind: type) -> TypeGuard[list[Any]]:
    return isinstance(values, list) and all(isinstance(value, kind) for value in values)


def _has_text(record: Json, source: Source) -> bool:
    if source.options.text_column:
        return isinstance(_field(record, source.options.text_column), str)
    names = usual_fields(tuple(record))[0]
    return "words" in record or any(isinstance(record[name], str) for name in names)


def _like_record(value: Json, source: Source) -> bool:
    """Whether the object has an id, or an empty place for a text."""
    texts, ids, *_ = usual_fields(tuple(value))
    given = (source.options.id_column, source.options.text_column)
    return bool(
        ids
        or any(name and named(list(value), name) for name in given)
        or any(value[name] is None for name in texts if name not in (_STATUS_FIELD, *PAGE_LISTS))
    )


def _is_response(value: Json, source: Source) -> bool:
    """Whether what passes for a text is an API's word on its records: `"message": "success"`."""
    return (
        usual_fields(tuple(value))[0] == (_STATUS_FIELD,)
        and not _like_record(value, source)
        and any(value.get(key) and _all(value[key], dict) for key in _RESPONSE_LISTS)
    )


def _field(record: Any, name: str) -> Any:
    """A field by its name, or by a path such as `user.name`."""
    if not isinstance(record, dict):
        return None
    if name in record:
        return record[name]
    keys = list(record)
    if found := named(keys, name):
        return record[keys[found[0]]]
    outer, dot, inner = name.partition(".")
    return _field(_field(record, outer), inner) if dot else None


def _plain_post(record: Json, fields: tuple[tuple[str, ...], ...]) -> Post:
    text, own_id, date, author, retweet_of = (record[n[0]] if n else None for n in fields)
    if not text and fields[0] and isinstance(short := _field(record, "text"), str):
        text = short  # A full text may be filled in only where the text was cut.
    if isinstance(author, dict):
        names = usual_fields(tuple(author))[3]
        author = author[names[0]] if names else author.get("name")
    return Post(text, own_id, date, author, retweet_of)


def _document(record: Any, post: Post | None, source: Source, line: int) -> Document:
    if isinstance(record, str):
        return source.document(Post(record), line)
    if not isinstance(record, dict):
        return source.fault(line, f"the record is {_JSON_TYPES[type(record)]}, not an object")
    options, outer = source.options, record
    if post is None and (exported := exported_post(record)):
        record, post = exported

    def given(name: str) -> Any:
        value = _field(record, name)
        return _field(outer, name) if value is None and outer is not record else value

    usual = usual_fields(tuple(record))
    plain = _plain_post(record, usual)
    fields = usual if post is None else None
    # A collector may keep some of a platform's field names, and choose the others itself.
    post = Post(*(b if a is None else a for a, b in zip(post or plain, plain, strict=True)))
    kept = [given(name) for name in options.keep]
    try:
        if options.id_column:
            post = post._replace(id=given(options.id_column))
            if post.id is None:
                raise InputError(f"the record has no {options.id_column!r} field")
        elif fields and len(fields[1]) > 1:
            only_field(fields[1], list(record), "id")
        if options.text_column:
            post = post._replace(text=given(options.text_column))
            if post.text is None:
                raise InputError(f"the record has no {options.text_column!r} field")
        elif "words" in record and (post.text is None or record.get("predicates") is not None):
            doc = Document.from_words(record["words"], record.get("predicates"))
            post = post._replace(text=doc.text)
            return source.document(post, line, kept, sentences=doc.sentences)
        elif fields and len(fields[0]) != 1:
            only_field(fields[0], list(record), "text")
        if post.text is None:
            raise InputError("the text is null or missing")
        if not isinstance(post.text, str):
            raise InputError(f"the text is {_JSON_TYPES[type(post.text)]}, not a string")
    except InputError as error:
        return source.document(post._replace(text=""), line, kept, error=str(error))
    return source.document(post, line, kept)
