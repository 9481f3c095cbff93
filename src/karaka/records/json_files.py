"""JSON Lines, JSON and the X archive's JavaScript, read a value at a time.

Input goes through the standard decoder because orjson rounds integers above 64 bits, and
refuses a whole line for a NaN or a lone surrogate, which would lose the record's id.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

import orjson

from karaka.document import Document
from karaka.records.json_records import documents_in
from karaka.records.options import WriteOptions
from karaka.records.source import MAX_RECORD_CHARACTERS, RECORD_TOO_LONG, Source

_CHUNK = 1 << 18
_LOOKAHEAD = 256
_ARCHIVE_PREFIX = re.compile(r"\s*window\.YTD\.[\w.]+\s*=")
# Joining files that each have a byte-order mark leaves marks between values.
_BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*")
_DECODER = json.JSONDecoder()


def read_json_lines(source: Source) -> Iterator[Document]:
    for number, line in enumerate(source.lines(), 1):
        if len(line) > MAX_RECORD_CHARACTERS:
            yield source.fault(number, RECORD_TOO_LONG)
        elif line := line.lstrip("\ufeff").strip():
            try:
                value = _DECODER.decode(line)
            except (ValueError, RecursionError) as error:
                yield source.fault(number, _cause(error))
            else:
                yield from documents_in(value, source, number)


def read_json(source: Source) -> Iterator[Document]:
    """Read the items of an array, or any run of values, without holding the whole file."""
    window = _Window(source)
    if prefix := _ARCHIVE_PREFIX.match(window.text):
        window.advance(prefix.end())
    in_array = False
    while character := window.next_character():
        if character == ("]" if in_array else "["):
            in_array = not in_array
            window.advance(window.at + 1)
            continue
        line = window.line
        try:
            value = window.value()
        except (ValueError, RecursionError) as error:
            if window.skip_to_sibling():
                yield source.fault(line, _cause(error))
            else:
                yield source.fault(line, f"{_cause(error)}; nothing after it could be read")
                return
        else:
            yield from documents_in(value, source, line)
    if in_array:
        yield source.fault(window.line, "broken JSON: the file ends before its array does")


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"broken JSON: {error.msg.removesuffix(' at').removesuffix(' starting').lower()}"
    return "the JSON is nested too deeply" if isinstance(error, RecursionError) else str(error)


class _Window:
    """The part of a file that is being decoded, and the position in it."""

    def __init__(self, source: Source) -> None:
        self._read = source.decode().read
        self.text = self._read(_CHUNK)
        self.at = 0
        self.line = 1
        self._indent = ""
        source.check_start(self.text)

    def advance(self, to: int) -> None:
        self.line += self.text.count("\n", self.at, to)
        self.at = to

    def _extend(self) -> bool:
        # Doubling keeps the repeated attempts at one long value linear in all.
        more = self._read(max(_CHUNK, len(self.text) - self.at))
        if more:
            self.text, self.at = self.text[self.at :] + more, 0
        return bool(more)

    def next_character(self) -> str:
        """Move to the start of the next value or bracket; empty at the end of the file."""
        gap = ""
        while True:
            match = _BETWEEN_VALUES.match(self.text, self.at)
            assert match
            gap = gap[-_LOOKAHEAD:] + match[0]
            self.advance(match.end())
            if self.at < len(self.text) or not self._extend():
                self._indent = gap.rpartition("\n")[2] if "\n" in gap else self._indent
                return self.text[self.at : self.at + 1]

    def value(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self.text, self.at)
            except json.JSONDecodeError as error:
                near_end = error.pos > len(self.text) - _LOOKAHEAD
                if not (near_end or error.msg.startswith("Unterminated")):
                    raise
                if len(self.text) - self.at > MAX_RECORD_CHARACTERS:
                    raise ValueError(RECORD_TOO_LONG) from None
                if not self._extend():
                    raise
            else:
                if end < len(self.text) or not self._extend():
                    self.advance(end)
                    return value

    def skip_to_sibling(self) -> bool:
        """Move past a broken value, to the next line that opens an object at the same depth."""
        opening = f"\n{self._indent}{{"
        while (found := self.text.find(opening, self.at)) < 0:
            self.advance(max(self.at, len(self.text) - len(opening)))
            if not self._extend():
                return False
        self.advance(found)
        return True


def result_data(doc: Document, options: WriteOptions) -> dict[str, Any]:
    return doc.to_dict()


def write_json_lines(items: Iterable[Any], stream: BinaryIO, options: WriteOptions) -> None:
    for item in items:
        stream.write(orjson.dumps(item, option=orjson.OPT_APPEND_NEWLINE))


def write_json(items: Iterable[Any], stream: BinaryIO, options: WriteOptions) -> None:
    stream.write(b"[")
    for index, item in enumerate(items):
        stream.write((b",\n" if index else b"\n") + orjson.dumps(item))
    stream.write(b"\n]\n")
