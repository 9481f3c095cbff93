"""JSON Lines, JSON and the X archive's JavaScript, read a value at a time.

Input goes through the standard decoder because orjson rounds integers above 64 bits, and
refuses a whole line for a NaN or a lone surrogate, which would lose the record's id.
"""

import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, BinaryIO

import orjson

from karaka.document import Document
from karaka.records.exports import PAGE_LISTS
from karaka.records.json_records import documents_in
from karaka.records.options import WriteOptions
from karaka.records.source import MAX_RECORD_CHARACTERS, RECORD_TOO_LONG, Source

_CHUNK = 1 << 18
_LOOKAHEAD = 256
_ARCHIVE_PREFIX = re.compile(r"\s*window\.YTD\.[\w.]+\s*=")
# Joining files that each have a byte-order mark leaves marks between values.
_BETWEEN_VALUES = re.compile(r"[\s,;\ufeff]*")
_DECODER = json.JSONDecoder()


class _TooLongError(ValueError):
    def __str__(self) -> str:
        return RECORD_TOO_LONG


def read_json_lines(source: Source) -> Iterator[Document]:
    return _lines(source.lines(), 1, source)


def _lines(lines: Iterable[str], first: int, source: Source) -> Iterator[Document]:
    for number, line in enumerate(lines, first):
        try:
            values = _values_on(line)
        except (ValueError, RecursionError) as error:
            yield source.fault(number, _cause(error))
        else:
            for value in values:
                yield from documents_in(value, source, number)


def _values_on(line: str) -> list[Any]:
    """Usually one value; two where files without a last line end were joined."""
    if len(line) > MAX_RECORD_CHARACTERS:
        raise _TooLongError
    line, values, at = line.rstrip(), [], 0
    while (at := _after_gap(line, at)) < len(line):
        value, at = _DECODER.raw_decode(line, at)
        values.append(value)
    return values


def read_json(source: Source) -> Iterator[Document]:
    """Read the items of an array, or any run of values, without holding the whole file."""
    window = _Window(source)
    if prefix := _ARCHIVE_PREFIX.match(window.text):
        window.advance(prefix.end())
    while character := window.next_character():
        if character == "[":
            yield from _array(window, source)
            continue
        line = window.line
        try:
            value = window.value()
        except (ValueError, RecursionError) as error:
            if isinstance(error, _TooLongError) and character == "{":
                yield from _long_page(window, source)
            else:
                yield _skip_broken(window, source, error, "{[")
            continue
        yield from documents_in(value, source, line)
        if character == "{" and window.line == line and window.text.startswith("\n", window.at):
            # An object with a line to itself begins JSON Lines, where a fault costs one line.
            yield from _lines(window.remaining_lines(), line, source)
            return


def _array(window: "_Window", source: Source) -> Iterator[Document]:
    window.step()
    while (character := window.next_character()) != "]":
        line = window.line
        if not character:
            yield source.fault(line, "broken JSON: the file ends before its array does")
            return
        try:
            value = window.value()
        except (ValueError, RecursionError) as error:
            yield _skip_broken(window, source, error, "{")
            if not window.next_character():
                return
        else:
            yield from documents_in(value, source, line)
    window.step()


def _long_page(window: "_Window", source: Source) -> Iterator[Document]:
    """The records in an object too long to hold, such as `{"posts": […]}`."""
    line, count = window.line, source.count
    window.step()
    try:
        while window.next_character() not in ("}", ""):
            name = window.value()
            if window.next_character() == ":":
                window.step()
            if window.next_character() == "[" and name in PAGE_LISTS:
                yield from _array(window, source)
            else:
                window.value()
    except (ValueError, RecursionError) as error:
        yield _skip_broken(window, source, error, "{[")
        return
    window.step()
    if source.count == count:
        yield source.fault(line, RECORD_TOO_LONG)


def _skip_broken(window: "_Window", source: Source, error: Exception, openers: str) -> Document:
    line = window.line
    rest = "" if window.skip_to_sibling(openers) else "; nothing after it could be read"
    return source.fault(line, _cause(error) + rest)


def _after_gap(text: str, at: int) -> int:
    match = _BETWEEN_VALUES.match(text, at)
    assert match
    return match.end()


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"broken JSON: {error.msg.removesuffix(' at').removesuffix(' starting').lower()}"
    return "the JSON is nested too deeply" if isinstance(error, RecursionError) else str(error)


class _Window:
    """The part of a file that is being decoded, and the position in it."""

    def __init__(self, source: Source) -> None:
        self._read, self._lines = source.decode().read, source.lines
        self.text = self._read(_CHUNK)
        self.at = 0
        self.line = 1
        self._indent = ""
        source.check_start(self.text)

    def advance(self, to: int) -> None:
        self.line += self.text.count("\n", self.at, to)
        self.at = to

    def step(self) -> None:
        self.at = min(self.at + 1, len(self.text))

    def remaining_lines(self) -> Iterator[str]:
        unread = self._lines()
        return chain(io.StringIO(self.text[self.at :] + next(unread, "")), unread)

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
            end = _after_gap(self.text, self.at)
            gap = gap[-_LOOKAHEAD:] + self.text[self.at : end]
            self.advance(end)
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
                    raise _TooLongError from None
                if not self._extend():
                    raise
            else:
                if end < len(self.text) or not self._extend():
                    self.advance(end)
                    return value

    def skip_to_sibling(self, openers: str) -> bool:
        """Move past a broken value, to the next line that opens one at the same depth."""
        opening = re.compile(f"\n{self._indent}[{re.escape(openers)}]")
        while not (found := opening.search(self.text, self.at)):
            self.advance(max(self.at, len(self.text) - len(self._indent) - 1))
            if not self._extend():
                self.advance(len(self.text))
                return False
        self.advance(found.start())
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
