"""A corpus file as lines, as JSON records, or as blocks of columns."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson

from karaka.errors import InputError


def read_lines(path: Path) -> Iterator[str]:
    """The lines of a UTF-8 file, which may be gzipped."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            yield from file
    except UnicodeDecodeError as error:
        raise InputError.at(path, None, "not UTF-8 text: save it as UTF-8") from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError.at(path, None, f"not a whole gzip file ({error})") from error


def read_records(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """The objects of a JSON Lines file, each after its line number.

    An array with an object on each line, which is how Karaka writes JSON, reads the same.
    """
    for number, line in enumerate(read_lines(path), 1):
        if line.strip() in ("", "[", "]"):
            continue
        try:
            record = orjson.loads(line.rstrip().removesuffix(","))
        except orjson.JSONDecodeError as error:
            raise InputError.at(path, number, f"not valid JSON: {error.msg}") from error
        if not isinstance(record, dict):
            raise InputError.at(path, number, "expected a JSON object")
        yield number, record


@dataclass(frozen=True, slots=True)
class Block:
    """One sentence of a column format: a row for each word, all of one width."""

    source: str
    line: int
    rows: list[list[str]]

    @property
    def columns(self) -> list[tuple[str, ...]]:
        return list(zip(*self.rows, strict=True))

    def fault(self, cause: str, row: int = 0) -> InputError:
        return InputError.at(self.source, self.line + row, cause)


def split_blocks(lines: Iterable[str], source: str) -> Iterator[Block]:
    """The runs of rows between blank lines and CoNLL-2012's document markers."""
    block = None
    for number, line in enumerate(lines, 1):
        row = line.split()
        if not row or line.startswith(("#begin document", "#end document")):
            if block:
                yield block
            block = None
        elif block is None:
            block = Block(source, number, [row])
        elif len(row) == len(block.rows[0]):
            block.rows.append(row)
        else:
            cause = f"{len(row)} columns, but the sentence's first line has {len(block.rows[0])}"
            raise InputError.at(source, number, cause)
    if block:
        yield block
