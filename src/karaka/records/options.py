"""The choices that change how records are read and results are written."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from karaka.document import KINDS, Kind
from karaka.errors import InputError

Unit = Literal["line", "paragraph", "file"]


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadOptions:
    format: str | None = None
    """A name in `INPUT_FORMATS`; by default each file's extension decides."""
    encoding: str = "utf-8"
    unit: Unit = "line"
    """What one record of a text file is."""
    text_column: str | None = None
    id_column: str | None = None
    keep: tuple[str, ...] = ()
    """The input columns to carry into `Document.columns`."""
    sheet: str | None = None
    """The one sheet of a workbook to read; by default, all that have a text column."""
    given_predicates: bool = False
    """Whether the predicates that a CoNLL file marks are the ones to label."""

    def __post_init__(self) -> None:
        _check_keep(self.keep)
        if self.unit not in get_args(Unit):
            raise InputError(f"unknown unit {self.unit!r}; use one of {', '.join(get_args(Unit))}")


@dataclass(frozen=True, slots=True, kw_only=True)
class WriteOptions:
    keep: tuple[str, ...] = ()
    """The names in `Document.columns` that become columns of a table."""
    kinds: tuple[Kind, ...] = ("verb",)
    """The kinds of frame that get a row of a table."""
    guard_formulas: bool = True
    """Whether CSV and TSV put an apostrophe before a cell that a spreadsheet would run."""
    scratch: Path | None = None
    """The folder for temporary files; by default, the system's."""

    def __post_init__(self) -> None:
        _check_keep(self.keep)
        if not set(self.kinds) <= set(KINDS):
            raise InputError(f"kinds must be a list with some of {', '.join(KINDS)}")


def _check_keep(keep: object) -> None:
    if isinstance(keep, str):
        raise InputError(f"keep must be a list of column names, such as [{keep!r}]")
