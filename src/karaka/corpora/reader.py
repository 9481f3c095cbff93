"""Finds a corpus's files and the format of each."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from os import PathLike
from pathlib import Path

from karaka.corpora.answers import parse_answers
from karaka.corpora.conll import read_conll
from karaka.corpora.conll2005 import read_conll2005
from karaka.corpora.files import read_lines, read_records, split_blocks
from karaka.corpora.label_studio import read_tasks
from karaka.document import Document
from karaka.errors import InputError

_CORPUS_SUFFIXES = ("conll", ".props", ".jsonl", ".ndjson")


def read_corpus(path: str | PathLike[str], format: str | None = None) -> Iterator[Document]:
    """The labelled documents of a file, gzipped or not, or of the corpus files under a folder.

    `format` is one of `FORMATS`; by default each file's content decides. Reading is lazy.
    """
    if format is not None and format not in _READERS:
        raise InputError(f"unknown corpus format {format!r}: use one of {', '.join(FORMATS)}")
    return chain.from_iterable(
        _READERS[format or _detect_format(file)](file) for file in _corpus_files(Path(path))
    )


def _corpus_files(path: Path) -> list[Path]:
    if not path.exists():
        raise InputError.at(path, None, "no such file or folder")
    if not path.is_dir():
        return [path]
    files = sorted(
        file
        for file in path.rglob("*")
        if file.name.lower().removesuffix(".gz").endswith(_CORPUS_SUFFIXES)
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
        and file.is_file()
    )
    if not files:
        raise InputError.at(path, None, "holds no files named *conll, *.props or *.jsonl")
    # CoNLL-2012 has each document twice: with the treebank's trees, and with a parser's.
    present = set(files)
    return [
        file
        for file in files
        if "auto_conll" not in file.name
        or file.with_name(file.name.replace("auto_conll", "gold_conll")) not in present
    ]


def _detect_format(path: Path) -> str:
    if not path.is_file():
        raise InputError.at(path, None, "a pipe cannot be read twice: give its format or save it")
    name = path.name.lower().removesuffix(".gz")
    lines = filter(None, map(str.strip, read_lines(path)))
    first_line = next(lines, "")
    if first_line == "[" and '"sentences":[' in next(lines, ""):
        return "karaka"
    if first_line.startswith("[" if name.endswith(".json") else '[{"'):
        return "label-studio"
    if name.endswith((".jsonl", ".ndjson", ".json")) or first_line.startswith('{"'):
        _, record = next(read_records(path), (0, dict[str, object]()))
        return "5w1h" if "events" in record and "sentences" not in record else "karaka"
    block = next(split_blocks(read_lines(path), str(path)), None)
    numbered = block and len(block.rows[0]) > 2 and "".join(block.rows[0][1:3]).isdigit()
    return "conll2012" if numbered or name.endswith("_conll") else "conll2005"


def _json_reader(parse: Callable[[dict], Document]) -> Callable[[Path], Iterator[Document]]:
    def read(path: Path) -> Iterator[Document]:
        for number, (line, record) in enumerate(read_records(path), 1):
            try:
                document = parse(record)
            except InputError as error:
                raise InputError.at(path, line, str(error)) from error
            yield replace(document, id=str(number)) if document.id is None else document

    return read


_READERS = {
    "conll2012": read_conll,
    "conll2005": read_conll2005,
    "5w1h": _json_reader(parse_answers),
    "karaka": _json_reader(Document.from_dict),
    "label-studio": read_tasks,
}
FORMATS = tuple(_READERS)
