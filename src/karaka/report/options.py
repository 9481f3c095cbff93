"""What a report counts, and how much of it the page shows."""

from dataclasses import dataclass
from typing import Literal

from karaka.document import Kind
from karaka.errors import InputError

DateOrder = Literal["dmy", "mdy"]


@dataclass(frozen=True, kw_only=True)
class ReportOptions:
    about: tuple[str, ...] = ()
    """Count only the posts that hold one of these strings, in any letter case."""
    repeats: bool = False
    """Count every retweet and copy of a text."""
    pronouns: bool = False
    copulas: bool = False
    kinds: tuple[Kind, ...] = ("verb",)
    date_order: DateOrder | None = None
    """How to read 01/02/2024, where no other date settles it."""
    top: int = 15
    """The rows of each table that get examples, and stand on the page."""
    max_rows: int = 600_000
    """Beyond this many distinct rows, the rarest are left out."""

    def __post_init__(self) -> None:
        if not 1 <= self.top <= 500:
            raise InputError(f"the page can show from 1 to 500 rows a table, not {self.top}")
        if self.max_rows < 1:
            raise InputError(f"max_rows must be 1 or more, not {self.max_rows}")
        if isinstance(self.about, str) or not all(word.strip() for word in self.about):
            raise InputError("'about' takes a list of words, none of them empty")
        if self.date_order not in (None, "dmy", "mdy"):
            raise InputError(f"the date order is dmy or mdy, not {self.date_order!r}")
