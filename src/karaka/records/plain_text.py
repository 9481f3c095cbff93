"""Text files, with a line, a paragraph or the whole file as the record."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import BinaryIO

from karaka.document import Document
from karaka.errors import InputError
from karaka.records.options import WriteOptions
from karaka.records.source import MAX_RECORD_CHARACTERS, RECORD_TOO_LONG, Post, Source


def read_text(source: Source) -> Iterator[Document]:
    options = source.options
    if options.text_column or options.id_column or options.keep:
        raise InputError.at(
            source.name, None, "a text file has no columns; for a table, pass --input-format"
        )
    lines = enumerate(source.lines(), 1)
    if options.unit == "line":
        for number, line in lines:
            yield _record(source, number, line)
    elif options.unit == "paragraph":
        for blank, paragraph in groupby(lines, key=lambda item: item[1].isspace()):
            if not blank:
                yield _record(source, *_joined(paragraph))
    else:
        yield _record(source, *_joined(lines))


def _joined(lines: Iterable[tuple[int, str]]) -> tuple[int, str]:
    """The number of the first line, and the text of all, up to just beyond the limit."""
    first, parts, length = 0, [], 0
    for number, line in lines:
        first = first or number
        parts.append(line)
        length += len(line)
        if length > MAX_RECORD_CHARACTERS:
            break
    return first or 1, "".join(parts)


def _record(source: Source, line: int, text: str) -> Document:
    if len(text) > MAX_RECORD_CHARACTERS:
        return source.fault(line, RECORD_TOO_LONG)
    return source.document(Post(text.removesuffix("\n")), line)


def write_texts(texts: Iterable[str], stream: BinaryIO, options: WriteOptions) -> None:
    for text in texts:
        stream.write(text.encode())
