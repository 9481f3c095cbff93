"""A finished report, which the page and the CSV both show."""

from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import NamedTuple

from karaka.document import Frame
from karaka.report.options import ReportOptions


class Stance(IntEnum):
    """How a post presents an event. Each mention has one."""

    stated = 0
    negated = 1
    modal = 2
    questioned = 3
    conditional = 4
    urged = 5


class Table(StrEnum):
    triples = "triples"
    happenings = "happenings"
    actors = "actors"
    affected = "affected"
    actions = "actions"
    places = "places"
    reasons = "reasons"


PARTS = {
    Table.triples: ("actor", "action", "affected"),
    Table.happenings: ("action", "affected"),
    Table.actors: ("actor",),
    Table.affected: ("affected",),
    Table.actions: ("action",),
    Table.places: ("place",),
    Table.reasons: ("reason",),
}
"""The columns of each table."""
STATEMENTS = (Table.triples, Table.happenings)


class Row(NamedTuple):
    table: Table
    parts: tuple[str, ...]
    """The folded answers, one for each of the table's `PARTS`."""
    counts: tuple[int, ...]
    """The mentions under each `Stance`."""

    @property
    def key(self) -> str:
        """The row as it is counted. One string is smaller, and hashes faster, than a tuple."""
        return "\t".join((self.table, *self.parts))


class Example(NamedTuple):
    id: str
    source: str | None
    date: str | None
    text: str
    """The post, or the event's sentence if the post is long."""
    frame: Frame


class Illustration(NamedTuple):
    """How posts put a row's mentions of one stance, going by an even sample of them."""

    label: str
    wordings: list[str]
    statements: list[str]
    """The statements that the row is most often part of."""
    examples: list[Example]


class Highlight(NamedTuple):
    """A statement that is frequent within one story or period."""

    row: Row
    stated: int
    """The stated mentions within it."""
    label: str
    example: Example


class Story(NamedTuple):
    """What the posts that hold one name state."""

    name: str
    keywords: list[str]
    """Words that are far more frequent in these posts than in the others."""
    lead: Example
    highlights: list[Highlight]


class Period(NamedTuple):
    label: str
    posts: int
    highlights: list[Highlight]
    """Only the busiest periods have any."""


class Timeline(NamedTuple):
    unit: str
    periods: list[Period]
    outside: int
    """Posts dated so far from the rest that the periods leave them out."""


@dataclass
class Totals:
    """What became of the records. The first six add up to `records`."""

    counted: int = 0
    repeats: int = 0
    not_english: int = 0
    unlabelled: int = 0
    off_topic: int = 0
    empty: int = 0
    events: int = 0
    copulas: int = 0
    pronouns: int = 0

    @property
    def records(self) -> int:
        left_out = self.repeats + self.not_english + self.unlabelled + self.off_topic + self.empty
        return self.counted + left_out


@dataclass
class Report:
    options: ReportOptions
    totals: Totals
    tables: dict[Table, list[Row]]
    """Each table's rows, the most stated first. Every count is exact."""
    floor: int = 0
    """Rows with this many mentions or fewer were left out to save memory."""
    timeline: Timeline | None = None
    stories: list[Story] = field(default_factory=list)
    illustrations: dict[tuple[str, Stance], Illustration] = field(default_factory=dict)
    """For the rows on the page, by key and stance."""
    sources: list[str] = field(default_factory=list)
    models: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    """Whatever kept the report from being complete."""
