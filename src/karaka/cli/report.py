"""`karaka report`."""

import gc
import sys
from collections.abc import Callable
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

from typer import Argument, Option

from karaka.document import Kind
from karaka.errors import InputError

if TYPE_CHECKING:
    from karaka.records.job import Job
    from karaka.report import Report

    Writer = Callable[[Report, BinaryIO], None]


class DateOrder(StrEnum):
    dmy = "dmy"
    mdy = "mdy"


def report(
    results: Annotated[
        list[str], Argument(help="JSON Lines from 'karaka label'; - is standard input.")
    ],
    output: Annotated[
        list[Path],
        Option("--output", "-o", help="A page (.html) or the counts (.csv). May be given twice."),
    ],
    about: Annotated[
        list[str] | None, Option(help="Count only posts that contain this. May be repeated.")
    ] = None,
    top: Annotated[int, Option(help="The rows of each table on the page.")] = 15,
    repeats: Annotated[
        bool, Option("--repeats", help="Count every retweet and copy of a text.")
    ] = False,
    pronouns: Annotated[bool, Option("--pronouns", help="Count pronouns as answers.")] = False,
    copulas: Annotated[bool, Option("--copulas", help="Count be, seem and become.")] = False,
    nouns: Annotated[bool, Option("--nouns", help="Count nouns' frames as events too.")] = False,
    adjectives: Annotated[bool, Option("--adjectives", help="The same for adjectives.")] = False,
    date_order: Annotated[
        DateOrder | None, Option(help="Whether 01/02/2024 has the day or the month first.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Overwrite the output.")] = False,
) -> None:
    """Count who did what, where and why across many results."""
    from rich.console import Console

    from karaka.cli._progress import say
    from karaka.records import Records
    from karaka.records.job import Job, refuse_overwriting
    from karaka.records.reading import STDIN
    from karaka.report import ReportOptions, count_files

    wanted: dict[Kind, bool] = {"verb": True, "noun": nouns, "adjective": adjectives}
    options = ReportOptions(
        about=tuple(about or ()),
        repeats=repeats,
        pronouns=pronouns,
        copulas=copulas,
        kinds=tuple(kind for kind in wanted if wanted[kind]),
        date_order=None if date_order is None else date_order.value,
        top=top,
    )
    gc.set_threshold(100_000)  # Rows hold no cycles, so searching them often only costs time.
    writers = {path: _writer(path) for path in output}
    with ExitStack() as stack:
        jobs = {}
        for path in writers:
            refuse_overwriting(Records(results), path)
            jobs[path] = stack.enter_context(Job(path, force=force))
        files = ["/dev/stdin" if name == STDIN else name for name in results]
        with Console(file=sys.stderr).status("Counting") as status:
            counts = count_files(files, options, lambda n: status.update(f"{n:,} results read"))
        for path, write in writers.items():
            _publish(jobs[path], write, counts)
    for notice in counts.notices:
        say(notice)
    totals = counts.totals
    say(f"counted {totals.events:,} events in {totals.counted:,} of {totals.records:,} records")


def _writer(path: Path) -> "Writer":
    from karaka.report import write_csv, write_page

    name = path.name.lower().removesuffix(".gz")
    if name.endswith((".html", ".htm")):
        return write_page
    if name.endswith(".csv"):
        return write_csv
    raise InputError.at(path, None, "end its name in .html for the page, or .csv for the counts")


def _publish(job: "Job", write: "Writer", counts: "Report") -> None:
    """A job makes the file appear only when whole. It has no records to store here."""
    from karaka.records import WriteOptions
    from karaka.records.formats import OutputFormat

    format = OutputFormat((), lambda *_: None, lambda _, stream, __: write(counts, stream))
    job.write((), format, WriteOptions())
