"""One open input, and the one place where its records become documents."""

import codecs
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, time
from math import isfinite
from typing import Any, BinaryIO, NamedTuple, TextIO

from karaka.document import Document, Sentence
from karaka.errors import InputError
from karaka.records.options import ReadOptions

MAX_RECORD_CHARACTERS = 64_000_000
"""The most that one line, row or JSON value may hold, with all its fields."""
RECORD_TOO_LONG = f"the record is over the limit of {MAX_RECORD_CHARACTERS:,} characters"

_BAD_TEXT_CHARACTERS = 1000
_SURROGATE = re.compile("[\ud800-\udfff]")
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
_UTF16_MARKS = ("\udcff\udcfe", "\udcfe\udcff")
_MONGO_WRAPPERS = frozenset({"$oid", "$numberLong", "$numberInt", "$date"})


class Post(NamedTuple):
    """What Karaka takes from a record, as the file gave it."""

    text: Any
    id: Any = None
    date: Any = None
    author: Any = None
    retweet_of: Any = None


class Source:
    """An input's bytes, its name, and the count of records that it has given."""

    def __init__(self, stream: BinaryIO, name: str, options: ReadOptions) -> None:
        # Imported here because they are heavy, and `to_rows` must import quickly.
        from karaka.labeler import check_text
        from karaka.text.language import is_foreign

        self.stream = stream
        self.name = _encodable(name)
        self.options = options
        self.count = 0
        self._check_text, self._is_foreign = check_text, is_foreign
        self._decoded: io.TextIOWrapper | None = None

    def decode(self) -> TextIO:
        """The input as text. A byte that cannot be decoded spoils its own record only."""
        if self._decoded is not None:
            return self._decoded
        try:
            encoding = codecs.lookup(self.options.encoding).name
            self._decoded = io.TextIOWrapper(
                self.stream,
                "utf-8-sig" if encoding == "utf-8" else encoding,
                "surrogateescape",
            )
        except LookupError as error:
            raise InputError(f"unknown text encoding {self.options.encoding!r}") from error
        return self._decoded

    def lines(self) -> Iterator[str]:
        """The lines, with their ends. One over the limit is cut just beyond it."""
        readline = self.decode().readline
        line = readline(MAX_RECORD_CHARACTERS + 1)
        self.check_start(line)
        while line:
            rest = line
            while len(rest) > MAX_RECORD_CHARACTERS and not rest.endswith("\n"):
                rest = readline(MAX_RECORD_CHARACTERS + 1)
            yield line
            line = readline(MAX_RECORD_CHARACTERS + 1)

    def check_start(self, start: str) -> None:
        """Refuse UTF-16 read as UTF-8, whose later lines would decode, as nonsense."""
        if start.startswith(_UTF16_MARKS):
            raise InputError.at(self.name, 1, f"{self.encoding_advice} (try utf-16)")

    def release(self) -> None:
        """Leave the stream open for its owner, which the decoder otherwise would not."""
        if self._decoded is not None and not self.stream.closed:
            self._decoded.detach()

    @property
    def encoding_advice(self) -> str:
        return f"not valid {self.options.encoding} text; name the file's encoding with --encoding"

    def document(
        self,
        post: Post,
        line: int | None,
        kept: Sequence[Any] = (),
        *,
        sentences: tuple[Sentence, ...] = (),
        error: str | None = None,
    ) -> Document:
        """The next record, unlabelled. One that cannot be labelled carries its `error`."""
        self.count += 1
        text = post.text
        if error is None:
            try:
                self._check_text(text)
            except InputError as fault:
                error = str(fault)
        for value in (*post, *kept):
            if isinstance(value, str) and not value.isascii() and _UNDECODED_BYTE.search(value):
                # By now a byte that was not decoded and a JSON escape look the same.
                error = f"{self.encoding_advice} (or it has a lone surrogate)"
        if error is not None:
            text, sentences, error = _encodable(text[:_BAD_TEXT_CHARACTERS]), (), _encodable(error)
        return Document(
            text,
            sentences,
            id=_string(post.id) or str(self.count),
            source=self.name,
            line=line,
            date=_string(post.date),
            author=_string(post.author),
            retweet_of=_string(post.retweet_of),
            english=False if error is None and self._is_foreign(text) else None,
            columns=dict(zip(self.options.keep, map(_plain, kept), strict=True)) if kept else None,
            error=error,
        )

    def fault(self, line: int | None, cause: str) -> Document:
        """The next record, of which nothing could be read."""
        return self.document(Post(""), line, error=cause)


def cell_text(value: Any) -> str:
    """A table's cell as text: 42.0 is "42", and a missing value is empty."""
    if isinstance(value, str):
        return value
    if value is None or value != value:
        return ""
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape")
    # A larger float has lost digits, and should not pass for an exact id.
    if isinstance(value, float) and value.is_integer() and abs(value) <= 2**53:
        return str(int(value))
    return value.isoformat() if isinstance(value, date | time) else str(value)


def _string(value: Any) -> str | None:
    if isinstance(value, dict) and len(value) == 1 and value.keys() <= _MONGO_WRAPPERS:
        return _string(*value.values())
    if value is None or isinstance(value, list | dict):
        return None
    return _encodable(cell_text(value)) or None


def _encodable(text: str) -> str:
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _plain(value: Any, depth: int = 0) -> Any:
    """A kept value as data that JSON holds exactly."""
    if value is None or (isinstance(value, int) and -(2**63) <= value < 2**63):
        return value
    if isinstance(value, float):
        return value if isfinite(value) else cell_text(value) or None
    if depth < 64:  # orjson refuses deep nesting.
        if isinstance(value, Mapping):
            return {_encodable(str(key)): _plain(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [_plain(item, depth + 1) for item in value]
    return _encodable(cell_text(value))
