"""Results to a file or a stream, in any output format."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from karaka.document import Document
from karaka.errors import InputError
from karaka.records.formats import OUTPUT_FORMATS, OutputFormat, format_of_file, output_format
from karaka.records.job import Job
from karaka.records.options import WriteOptions
from karaka.records.rows import as_records

_DEFAULTS = WriteOptions()


def write_stream(
    docs: Iterable[Document],
    stream: BinaryIO,
    format: str | OutputFormat = "jsonl",
    options: WriteOptions = _DEFAULTS,
) -> None:
    """Write results to an open binary file, which is left open."""
    chosen = output_format(format) if isinstance(format, str) else format
    chosen.write((chosen.encode(doc, options) for doc in as_records(docs)), stream, options)


def write_file(
    docs: Iterable[Document],
    path: str | PathLike[str],
    format: str | None = None,
    options: WriteOptions = _DEFAULTS,
    *,
    force: bool = False,
) -> None:
    """Write results to a file, by default in its extension's format. It appears only when whole."""
    chosen = output_format(format or format_of_output(Path(path)))
    with Job(Path(path), force=force) as job:
        try:
            job.write(as_records(docs), chosen, options)
        finally:
            job.discard()


def format_of_output(path: Path) -> str:
    name = format_of_file(path.name, OUTPUT_FORMATS)
    if name is None:
        endings = ", ".join(item.endings[0] for item in OUTPUT_FORMATS.values() if item.endings)
        raise InputError.at(path, None, f"end its name in one of {endings}, or pass --format")
    return name
