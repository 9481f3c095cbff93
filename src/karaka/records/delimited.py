"""CSV and TSV, as spreadsheets and scripts save them."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from types import SimpleNamespace
from typing import Any, BinaryIO

from karaka.document import Document
from karaka.errors import InputError
from karaka.records.columns import (
    HEADER_SEARCH_ROWS,
    Columns,
    header_candidates,
    is_blank,
    usual_fields,
)
from karaka.records.options import WriteOptions
from karaka.records.rows import COLUMNS, Row, column_names, flat_cell
from karaka.records.source import MAX_RECORD_CHARACTERS, RECORD_TOO_LONG, Source

_DELIMITERS = ",;\t|"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NEGATIVE_NUMBER = re.compile(r"-(?:[0-9]*\.)?[0-9]+(?:[eE][-+]?[0-9]+)?")


def read_delimited(source: Source, usual_delimiter: str) -> Iterator[Document]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARACTERS))
    # Joining files that each have a byte-order mark leaves one before each header.
    lines = (line.removeprefix("\ufeff") for line in source.lines())
    head = list(islice(lines, 5 * HEADER_SEARCH_ROWS))
    delimiter, header_line = _find_header(head, usual_delimiter, source)
    if header_line is None:
        return
    spaced = f"{delimiter} " in head[header_line - 1]
    rows = _rows(chain(head[header_line - 1 :], lines), delimiter, header_line, spaced)
    _, header, _ = next(rows)
    columns = Columns.find(header, source, header_line)
    width, text_at = len(header), columns.post[0] or 0
    for line, row, error in rows:
        if error is not None:
            yield columns.document(row, source, line, error)
        elif width == 1:
            # With one column nothing needs quoting, so a comma may be part of the text.
            if row and not (text := delimiter.join(row)).isspace():
                yield columns.document([text], source, line)
        elif not is_blank(row) and row != header:
            if len(row) <= text_at or (len(row) > width and not is_blank(row[width:])):
                error = f"the row has {len(row)} cells, but the header has {width}"
            yield columns.document(row, source, line, error)


def starts_with_header(text: str) -> bool:
    """Whether the first line names a text column and another usual one, as no prose does."""
    line = text.partition("\n")[0].replace('"', "")
    texts, *others = usual_fields(tuple(re.split(f"[{_DELIMITERS}]", line)))
    return bool(texts) and any(others)


def _find_header(head: list[str], usual: str, source: Source) -> tuple[str, int | None]:
    """The delimiter and the line under which the columns have the most familiar names."""
    candidates = []
    for delimiter in _DELIMITERS:
        filled = (item for item in _rows(head, delimiter, 1) if not is_blank(item[1]))
        rows = list(islice(filled, HEADER_SEARCH_ROWS))
        for rank, index in header_candidates([row for _, row, _ in rows], source.options):
            candidates.append((rank, delimiter == usual, delimiter, rows[index][0]))
    if candidates:
        return max(candidates)[2:]
    if len(head) == 5 * HEADER_SEARCH_ROWS:
        raise InputError.at(source.name, None, f"no header in the first {len(head)} lines")
    return usual, None


def _rows(
    lines: Iterable[str], delimiter: str, number: int, spaced: bool = False
) -> Iterator[tuple[int, list[str], str | None]]:
    """Each row with its first line's number. A stray quote spoils no row but its own."""
    lines = iter(lines)
    taken: list[str] = []
    put_back: deque[str] = deque()
    tabs = None

    def next_line() -> str:
        taken.append(put_back.popleft() if put_back else next(lines, ""))
        return taken[-1]

    while True:
        try:
            feed = iter(next_line, "")
            for row in csv.reader(feed, delimiter=delimiter, strict=True, skipinitialspace=spaced):
                if len(taken[0]) > MAX_RECORD_CHARACTERS:
                    raise csv.Error
                if len(taken) > 1 and tabs and all(line.count("\t") == tabs for line in taken):
                    raise csv.Error  # Whole rows of unquoted TSV, between two posts' quotes.
                if tabs is None:
                    tabs = len(row) - 1 if delimiter == "\t" else 0
                yield number, row, None
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            line = taken[0].rstrip("\n")
            put_back.extendleft(reversed(taken[1:]))
            taken.clear()
        if len(line) > MAX_RECORD_CHARACTERS:
            yield number, [], RECORD_TOO_LONG
        elif escaped := _backslashed_row(line, delimiter):
            yield number, escaped, None
        else:
            # Scripts write TSV without quoting, so there a quote is just a character.
            literal = delimiter == "\t" or line.count('"') % 2 == 0
            yield number, line.split(delimiter), None if literal else "a quote is never closed"
        number += 1


def _backslashed_row(line: str, delimiter: str) -> list[str] | None:
    """The row, if it puts a backslash before the quotes in a cell, as Spark and MySQL do."""
    if '\\"' in line:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=delimiter, escapechar="\\", strict=True))
    return None


def guard_formula(cell: str) -> str:
    """The cell, behind an apostrophe if a spreadsheet would run it."""
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell


def write_delimited(
    records: Iterable[list[Row]], stream: BinaryIO, options: WriteOptions, delimiter: str
) -> None:
    encoder = SimpleNamespace(write=lambda line: stream.write(line.encode()))
    writer = csv.writer(encoder, delimiter=delimiter)

    def cell(at: int, value: Any) -> Any:
        value = flat_cell(value)
        if not (options.guard_formulas and isinstance(value, str)):
            return value
        # An id must still join, and a kept number add up. Neither can run.
        is_input = at == 0 or at >= len(COLUMNS)
        return value if is_input and _NEGATIVE_NUMBER.fullmatch(value) else guard_formula(value)

    for rows in chain([[column_names(options.keep)]], records):
        writer.writerows(
            [value and cell(at, value) for at, value in enumerate(row)] for row in rows
        )
