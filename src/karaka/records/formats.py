"""The file formats, in and out. A new one is a line in one of the two tables."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib import import_module
from typing import Any, BinaryIO, NamedTuple

from karaka.document import Document
from karaka.errors import InputError, require_extra
from karaka.records.allennlp import allennlp_data, as_one_sentence
from karaka.records.conll import conll_text, props_text, read_conll, within_word_limit
from karaka.records.delimited import read_delimited, write_delimited
from karaka.records.excel import read_excel, write_excel
from karaka.records.json_files import (
    read_json,
    read_json_lines,
    result_data,
    write_json,
    write_json_lines,
)
from karaka.records.options import WriteOptions
from karaka.records.parquet import read_parquet, write_parquet
from karaka.records.plain_text import read_text, write_texts
from karaka.records.rows import joined_rows, listed_rows
from karaka.records.source import Source
from karaka.records.trees import read_trees


class InputFormat(NamedTuple):
    endings: tuple[str, ...]
    read: Callable[[Source], Iterator[Document]]
    extra: tuple[str, ...] = ()
    """The extra that the format needs, then its modules."""
    seeks: bool = False


class OutputFormat(NamedTuple):
    """A format in two steps, between which a job stores its results so that it can resume."""

    endings: tuple[str, ...]
    encode: Callable[[Document, WriteOptions], Any]
    """What the file needs of one result, as data that JSON can hold."""
    write: Callable[[Iterable[Any], BinaryIO, WriteOptions], None]
    """Write the whole file from the encoded results."""
    extra: tuple[str, ...] = ()
    binary: bool = False
    roles_only: bool = False
    """Whether it has no place for an argument without a role."""
    prepare: Callable[[Document], Document] | None = None
    """A change to each record before it is labelled."""
    screen: Callable[[Document], Document] | None = None
    """Gives an `error` to a record that the format cannot hold, before it is labelled."""


def _html(function: str) -> Callable[..., Any]:
    """A function of `records.html`, imported when called, since it brings the corpus readers."""
    return lambda *args, **named: getattr(import_module("karaka.records.html"), function)(
        *args, **named
    )


_EXCEL = ("excel", "openpyxl", "xlsxwriter")
_PARQUET = ("parquet", "pyarrow")

INPUT_FORMATS = {
    "text": InputFormat((".txt", ".text"), read_text),
    "jsonl": InputFormat((".jsonl", ".ndjson"), read_json_lines),
    "json": InputFormat((".json", ".js"), read_json),
    "csv": InputFormat((".csv",), partial(read_delimited, usual_delimiter=",")),
    "tsv": InputFormat((".tsv", ".tab"), partial(read_delimited, usual_delimiter="\t")),
    "excel": InputFormat((".xlsx", ".xlsm"), read_excel, _EXCEL, seeks=True),
    "parquet": InputFormat((".parquet", ".pq"), read_parquet, _PARQUET, seeks=True),
    "conll": InputFormat((".conll", "_conll"), read_conll),
    "trees": InputFormat((".mrg", ".ptb", ".tree", ".trees", ".parse"), read_trees),
}

OUTPUT_FORMATS = {
    "jsonl": OutputFormat((".jsonl", ".ndjson"), result_data, write_json_lines),
    "json": OutputFormat((".json",), result_data, write_json),
    "csv": OutputFormat((".csv",), joined_rows, partial(write_delimited, delimiter=",")),
    "tsv": OutputFormat((".tsv",), joined_rows, partial(write_delimited, delimiter="\t")),
    "excel": OutputFormat((".xlsx",), joined_rows, write_excel, _EXCEL, binary=True),
    "parquet": OutputFormat((".parquet", ".pq"), listed_rows, write_parquet, _PARQUET, binary=True),
    "conll": OutputFormat(
        (".conll", "_conll"), conll_text, write_texts, screen=within_word_limit, roles_only=True
    ),
    "props": OutputFormat(
        (".props",), props_text, write_texts, screen=within_word_limit, roles_only=True
    ),
    "html": OutputFormat((".html", ".htm"), _html("document_html"), _html("write_html")),
    "allennlp": OutputFormat(
        (), allennlp_data, write_json_lines, prepare=as_one_sentence, roles_only=True
    ),
}

_Formats = dict[str, InputFormat] | dict[str, OutputFormat]


def format_of_file(file_name: str, formats: _Formats) -> str | None:
    """The name of the format that the file's extension stands for, `.gz` aside."""
    file_name = file_name.lower().removesuffix(".gz")
    return next((name for name, item in formats.items() if file_name.endswith(item.endings)), None)


def input_format(name: str) -> InputFormat:
    return INPUT_FORMATS[_usable(name, INPUT_FORMATS)]


def output_format(name: str) -> OutputFormat:
    return OUTPUT_FORMATS[_usable(name, OUTPUT_FORMATS)]


def _usable(given: str, formats: _Formats) -> str:
    """The format of that name or extension, once its extra is known to be installed."""
    name = given.lower() if given.lower() in formats else format_of_file(f".{given}", formats)
    if name is None:
        raise InputError(f"unknown format {given!r}; use one of {', '.join(formats)}")
    if extra := formats[name].extra:
        require_extra(*extra)
    return name
