"""Finding the text, id and other columns by their usual names, and a table's header row."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from karaka.document import Document
from karaka.errors import InputError
from karaka.records.options import ReadOptions
from karaka.records.source import Post, Source, cell_text

HEADER_SEARCH_ROWS = 30

# A name in an earlier group wins; two columns from one group are ambiguous.
_TEXT = (
    "fulltext",
    "text",
    "tweettext posttext commenttext messagetext statustext rawcontent",
    "tweet content body message selftext sentence",
    "post comment caption review tweets posts comments messages texts sentences",
)
_ID = ("idstr", "id", "tweetid statusid commentid messageid recordid", "postid docid", "uri")
_DATE = ("createdat", "date datetime timestamp created createdutc publishedat postedat")
_AUTHOR = ("author", "username screenname authorusername userscreenname handle", "user", "authorid")
_RETWEET_OF = ("retweetof retweetedstatusid retweetedid referencedtweetsretweetedid",)
_USUAL_NAMES = frozenset(" ".join((*_TEXT, *_ID, *_DATE, *_AUTHOR)).split())
_SEPARATORS = re.compile(r"[\s_.\-\ufeff\u200b]+")


@lru_cache(maxsize=256)
def _key(name: str) -> str:
    return _SEPARATORS.sub("", name).casefold()


def _listing(names: Iterable[str]) -> str:
    shown = [repr(name[:40]) for name in names if name.strip()]
    return ", ".join(shown[:40]) + (", …" if len(shown) > 40 else "") or "none"


def _usual(names: Sequence[str], groups: Sequence[str]) -> list[int]:
    keys = [_key(name) for name in names]
    for group in map(str.split, groups):
        if found := [index for index, key in enumerate(keys) if key in group]:
            return found
    return []


def named(names: Sequence[str], wanted: str) -> list[int]:
    """The columns of that name: spelled exactly, or else in any letter case, spaces aside."""
    return [index for index, name in enumerate(names) if name == wanted] or [
        index for index, name in enumerate(names) if _key(name) == _key(wanted)
    ]


def _text_columns(names: Sequence[str], options: ReadOptions) -> list[int]:
    return named(names, options.text_column) if options.text_column else _usual(names, _TEXT)


def _only(found: list[int], names: Sequence[str], what: str, option: str) -> int:
    if len(found) == 1:
        return found[0]
    problem = f"more than one {what}" if found else f"no {what}"
    raise InputError(f"{problem} among {_listing(names)}; name one with {option}")


@lru_cache(maxsize=64)
def usual_fields(names: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """For each field of `Post`, the names that could hold it."""
    return tuple(
        tuple(names[index] for index in _usual(names, groups))
        for groups in (_TEXT, _ID, _DATE, _AUTHOR, _RETWEET_OF)
    )


def only_field(found: Sequence[str], names: Sequence[str], what: str) -> str:
    """The one field that holds the text or the id of a JSON record."""
    return names[_only([names.index(n) for n in found], names, f"{what} field", f"--{what}-column")]


class Columns(NamedTuple):
    """Where a table holds each field of `Post`, and each kept column."""

    post: tuple[int | None, ...]
    kept: tuple[int, ...]
    short_text: int | None
    """Read where the text is empty, since a full text may be filled in only for long posts."""

    @classmethod
    def find(cls, names: Sequence[str], source: Source, line: int | None) -> "Columns":
        options = source.options

        def given(name: str, option: str) -> int:
            return _only(named(names, name), names, f"column {name!r}", option)

        try:
            if options.text_column:
                text = given(options.text_column, "--text-column")
            else:
                text = _only(_usual(names, _TEXT), names, "text column", "--text-column")
            own_id = None
            if options.id_column:
                own_id = given(options.id_column, "--id-column")
            elif found := _usual(names, _ID):
                own_id = _only(found, names, "id column", "--id-column")
            kept = tuple(given(name, "--keep") for name in options.keep)
        except InputError as error:
            raise InputError.at(source.name, line, str(error)) from None
        others = (next(iter(_usual(names, group)), None) for group in (_DATE, _AUTHOR, _RETWEET_OF))
        short = None if options.text_column else next(iter(_usual(names, ["text"])), None)
        return cls((text, own_id, *others), kept, None if short == text else short)

    def document(
        self, row: Sequence[Any], source: Source, line: int, error: str | None = None
    ) -> Document:
        """The record in a row, whose missing last cells count as empty."""
        width = len(row)
        text, *rest = [None if at is None or at >= width else row[at] for at in self.post]
        if not text and self.short_text is not None and self.short_text < width:
            text = row[self.short_text]
        kept = [row[at] if at < width else None for at in self.kept]
        return source.document(Post(cell_text(text), *rest), line, kept, error=error)


def is_blank(row: Sequence[Any]) -> bool:
    return not any(cell_text(cell).strip() for cell in row)


def header_candidates(
    rows: Sequence[Sequence[Any]], options: ReadOptions
) -> Iterator[tuple[tuple[int, ...], int]]:
    """A rank and an index for each of a table's first rows that could be its header.

    The best has the highest rank. A row that names no text column is ranked only so that
    the error can list the right names.
    """
    widest_above = 0
    for index, row in enumerate(rows):
        names = [cell_text(cell) for cell in row]
        width = max((at for at, name in enumerate(names, 1) if name.strip()), default=0)
        filled = sum(bool(name.strip()) for name in names)
        # A title is narrower than the header. Without this, any cell that reads "post" would do.
        fits_next = index + 1 == len(rows) or len(rows[index + 1]) >= width
        is_widest = width > widest_above and (fits_next or index == 0)
        if is_widest or width == widest_above == 1 or _usual(names, (*_ID, *_DATE)):
            usual = sum(_key(name) in _USUAL_NAMES for name in names)
            yield (bool(_text_columns(names, options)), usual, filled > 1, -index, filled), index
        widest_above = max(widest_above, width)
