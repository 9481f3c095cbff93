"""Records from files, folders and streams, as unlabelled documents."""

import gzip
import io
import os
import re
import shutil
import sys
import zlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing, nullcontext, suppress
from itertools import islice
from os import PathLike
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from karaka.document import Document
from karaka.errors import InputError
from karaka.records.delimited import starts_with_header
from karaka.records.formats import INPUT_FORMATS, format_of_file, input_format
from karaka.records.options import ReadOptions
from karaka.records.source import Post, Source
from karaka.records.trees import TREE_START

STDIN = "-"
_DEFAULTS = ReadOptions()
_GZIP_MAGIC = b"\x1f\x8b"
_JSON_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:(?:\[\s*)?\{\s*"|window\.YTD\.)')
_NOT_LINES = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:\[\s*\{|\{\r?\n\s+\")")
# An X archive also holds likes, messages and its viewer's scripts.
_ARCHIVE_POSTS = re.compile(r"tweets?(-part\d+)?\.js(\.gz)?", re.IGNORECASE)
_MODEL_VERSION = re.compile(r".+@[0-9a-f]{8}")
_RESULTS_SAMPLE = 5  # A bad record names no model.
_SIGNATURES = {b"PAR1": "parquet", b"PK\x03\x04": "excel"}

Paths = str | PathLike[str] | Iterable[str | PathLike[str]]


class Records:
    """The records of some files and folders, in order. `-` is standard input.

    Iterating reads lazily and yields a document for every record; a bad one has `error` set.
    A file that cannot be read at all raises `InputError`.
    """

    def __init__(self, paths: Paths, options: ReadOptions = _DEFAULTS) -> None:
        self.options = options
        self.files: list[str] = []
        self.skipped: list[str] = []
        """The files in the folders that are of no known format, or hold results or notes."""
        for given in [paths] if isinstance(paths, str | PathLike) else paths:
            path = os.fspath(given)
            if path != STDIN and Path(path).is_dir():
                self._add_folder(Path(path))
            elif path == STDIN or Path(path).exists():
                self.files.append(path)
            else:
                raise InputError.at(path, None, "no such file or folder")
        self._sizes = [Path(file).stat().st_size if is_file(file) else 0 for file in self.files]
        self._size = sum(self._sizes) if all(map(is_file, self.files)) else None
        self._bytes_done = 0
        self._open: IO[bytes] | None = None

    def _add_folder(self, folder: Path) -> None:
        count = len(self.files)
        for file in sorted(folder.rglob("*")):
            parts = file.relative_to(folder).parts
            if not file.is_file() or any(_is_private(part) for part in parts):
                continue
            known = format_of_file(file.name, INPUT_FORMATS) is not None
            if file.name.lower().removesuffix(".gz").endswith(".js"):
                known = bool(_ARCHIVE_POSTS.fullmatch(file.name))
            is_input = (known or self.options.format) and not _is_about_posts(file)
            (self.files if is_input else self.skipped).append(str(file))
        if len(self.files) == count:
            raise InputError.at(folder, None, "holds no file of texts in a known format")

    def check(self) -> None:
        """Read each file's first record, so that the last file cannot stop a long job."""
        for file in filter(is_file, self.files):
            with (
                Path(file).open("rb") as stream,
                closing(read_stream(stream, file, self.options)) as documents,
            ):
                next(documents, None)

    def __iter__(self) -> Iterator[Document]:
        self._bytes_done = 0
        for file, size in zip(self.files, self._sizes, strict=True):
            opened = nullcontext(sys.stdin.buffer) if file == STDIN else Path(file).open("rb")  # noqa: SIM115
            with opened as stream:
                self._open = stream if size else None
                yield from read_stream(stream, "<stdin>" if file == STDIN else file, self.options)
            self._open = None
            self._bytes_done += size

    def fraction_read(self) -> float | None:
        """How far reading has come, by bytes; None where an input is a pipe."""
        if not self._size:
            return None
        return (self._bytes_done + (self._open.tell() if self._open else 0)) / self._size


def is_file(name: str) -> bool:
    """Whether the input is a regular file, which unlike a pipe can be read again."""
    return name != STDIN and Path(name).is_file()


def _is_private(name: str) -> bool:
    """Hidden files, Excel's locks, the folder that macOS adds to a zip, and unfinished jobs."""
    return name.startswith((".", "~$", "__MACOSX")) or name.endswith(".partial")


def _is_about_posts(file: Path) -> bool:
    """Whether the file is a README, or an earlier run's output, which would count posts twice."""
    if file.name.lower() == "readme.txt":
        return True
    if format_of_file(file.name, INPUT_FORMATS) in (None, "text", "conll"):
        return False
    with (
        suppress(InputError),
        file.open("rb") as stream,
        closing(read_stream(stream, file.name, ReadOptions(keep=("source", "model")))) as documents,
    ):
        for document in islice(documents, _RESULTS_SAMPLE):
            source, model = (document.columns or {"source": None, "model": None}).values()
            if source and _MODEL_VERSION.fullmatch(str(model)):
                return True
    return False


def read_stream(
    stream: IO[bytes], name: str, options: ReadOptions = _DEFAULTS
) -> Generator[Document, None, None]:
    """The records of an open binary file, such as an upload. `name` gives its format.

    The stream may be gzipped, and is left open.
    """
    with ExitStack() as stack:
        data: Any = stream
        if not hasattr(data, "peek"):
            data = io.BufferedReader(data)
            stack.callback(data.detach)
        if gzipped := data.peek(2).startswith(_GZIP_MAGIC):
            data = stack.enter_context(gzip.GzipFile(fileobj=data, mode="rb"))
        source = Source(data, name, options)
        stack.callback(source.release)
        try:
            format = input_format(options.format or _format_name(name, data))
            if format.seeks and (gzipped or not data.seekable()):
                source.stream = stack.enter_context(TemporaryFile())
                shutil.copyfileobj(data, source.stream)
                source.stream.seek(0)
            yield from format.read(source)
        except UnicodeError:
            yield _cut_short(source, InputError.at(name, None, source.encoding_advice))
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            cause = f"the gzip file is damaged or cut short ({error})"
            yield _cut_short(source, InputError.at(name, None, cause))
        except InputError as error:
            yield _cut_short(source, error)


def _cut_short(source: Source, error: InputError) -> Document:
    """A file that fails part of the way through ends in a bad record, and the job goes on."""
    if not source.count:
        raise error
    cause = str(error).removeprefix(source.name).lstrip(":, ")
    return source.fault(None, f"{cause}; nothing after this could be read")


def _format_name(name: str, data: Any) -> str:
    start = data.peek(64)
    known = format_of_file(name, INPUT_FORMATS)
    if known is None and not Path(name.removesuffix(".gz")).suffix:
        known = _SIGNATURES.get(start[:4]) or ("json" if _JSON_START.match(start) else "text")
    if known == "text" and TREE_START.match(start):
        return "trees"
    # Excel saves a table as .txt, in UTF-16 too, whose header is ASCII between zero bytes.
    if known == "text" and starts_with_header(start.replace(b"\0", b"").decode("ascii", "ignore")):
        return "csv"
    if known:
        return "json" if known == "jsonl" and _NOT_LINES.match(start) else known
    advice = "save it as .xlsx or .csv"
    if not name.lower().endswith((".xls", ".ods", ".numbers")):
        advice = f"name its format with --input-format ({', '.join(INPUT_FORMATS)})"
    raise InputError.at(name, None, f"not a known kind of file; {advice}")


def read_texts(texts: Iterable[str], name: str) -> list[Document]:
    """Strings as the records of an input called `name`: numbered, checked and marked alike."""
    source = Source(io.BytesIO(), name, _DEFAULTS)
    return [source.document(Post(text), None) for text in texts]


def read_results(path: str | PathLike[str]) -> Iterator[Document]:
    """The labelled documents of a JSON or JSON Lines file that Karaka wrote, gzipped or not."""
    from karaka.corpora import read_corpus

    return read_corpus(path, "karaka")
