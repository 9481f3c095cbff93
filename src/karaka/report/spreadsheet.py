"""A report's counts as one CSV table."""

import csv
from collections.abc import Iterator
from types import SimpleNamespace
from typing import BinaryIO

from karaka.records.delimited import guard_formula
from karaka.report.tables import PARTS, Highlight, Report, Row, Stance

_ANSWERS = ("actor", "action", "affected", "place", "reason")
_COUNTS = (*(stance.name for stance in Stance), "total")
_COLUMNS = ("table", *_ANSWERS, *_COUNTS, "within", "posts")
_COLUMN_OF_PART = {table: [_ANSWERS.index(part) for part in PARTS[table]] for table in PARTS}


def write_csv(report: Report, stream: BinaryIO) -> None:
    """Write every row of every table, then the stories and the timeline."""
    encoder = SimpleNamespace(write=lambda line: stream.write(line.encode(errors="replace")))
    csv.writer(encoder).writerows(_lines(report))


def _lines(report: Report) -> Iterator[tuple[str | int, ...]]:
    yield _COLUMNS
    for table, rows in report.tables.items():
        for row in rows:
            yield (table, *_answers(row), *row.counts, sum(row.counts), "", "")
    for story in report.stories:
        yield from _highlights("stories", guard_formula(story.name), story.highlights)
    for period in report.timeline.periods if report.timeline else ():
        yield ("timeline", *[""] * len(_ANSWERS + _COUNTS), period.label, period.posts)
        yield from _highlights("periods", period.label, period.highlights)


def _highlights(
    table: str, within: str, highlights: list[Highlight]
) -> Iterator[tuple[str | int, ...]]:
    for item in highlights:
        yield (table, *_answers(item.row), item.stated, *[""] * len(Stance), within, "")


def _answers(row: Row) -> list[str]:
    answers = [""] * len(_ANSWERS)
    for column, part in zip(_COLUMN_OF_PART[row.table], row.parts, strict=True):
        answers[column] = guard_formula(part)
    return answers
