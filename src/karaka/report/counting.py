"""From a stream of results to a report."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain
from os import PathLike
from pathlib import Path

from karaka.corpora.files import read_records
from karaka.document import Document
from karaka.errors import InputError
from karaka.report.highlights import add_highlights
from karaka.report.illustrating import illustrate
from karaka.report.ledger import Ledger
from karaka.report.mentions import EventReader
from karaka.report.options import ReportOptions
from karaka.report.repeats import Repeats
from karaka.report.selection import page_rows
from karaka.report.spellings import Spellings
from karaka.report.stance import Json
from karaka.report.tables import Report, Totals
from karaka.report.timeline import Periods, PostDates

_DEFAULTS = ReportOptions()
_ADVICE = "a report is made from the JSON Lines of 'karaka label POSTS -o results.jsonl'"
_PROGRESS_RECORDS = 10_000
_MAX_NAMES = 20
# Capitals and names are learned from this many events.
_SPREAD_EVENTS = 20_000

Located = tuple[str, int, Json]
"""A result, after its file's name and its line."""


def count_files(
    paths: str | PathLike[str] | Iterable[str | PathLike[str]],
    options: ReportOptions = _DEFAULTS,
    progress: Callable[[int], None] | None = None,
) -> Report:
    """Count JSON Lines files of results. `progress` hears now and then how many have been read."""
    files = [Path(path) for path in ([paths] if isinstance(paths, str | PathLike) else paths)]
    for file in files:
        if file.is_dir() or not file.exists():
            cause = "is a folder; name its result files" if file.exists() else "no such file"
            raise InputError.at(file, None, cause)
    return _count(chain.from_iterable(map(_read, files)), options, progress)


def count_results(documents: Iterable[Document], options: ReportOptions = _DEFAULTS) -> Report:
    """Count labelled documents, such as those of `Labeler.pipe`."""
    from karaka.text.language import is_foreign

    def located() -> Iterator[Located]:
        for number, document in enumerate(documents, 1):
            if not isinstance(document, Document):
                raise InputError(f"expected labelled documents, not {type(document).__name__}")
            result = document.to_dict()
            if document.english is None:  # Only the file readers mark the language.
                result["english"] = not is_foreign(document.text)
            yield "the documents", number, result

    return _count(located(), options, None)


def _read(file: Path) -> Iterator[Located]:
    name, line = str(file), 0
    try:
        for line, result in read_records(file):
            yield name, line, result
    except InputError as error:
        raise (error if line else InputError(f"{error}; {_ADVICE}")) from None


def _count(
    results: Iterable[Located], options: ReportOptions, progress: Callable[[int], None] | None
) -> Report:
    with closing(Ledger(options.max_rows)) as ledger:
        census = _Census(options, ledger)
        for number, (name, line, result) in enumerate(results, 1):
            try:
                census.add(number, result)
            except (LookupError, TypeError, AttributeError, ValueError) as error:
                fault = f"it has no {error} field" if isinstance(error, KeyError) else None
                cause = f"not a Karaka result ({fault or 'a field has the wrong type'}); {_ADVICE}"
                raise InputError.at(name, line, cause) from error
            if progress and not number % _PROGRESS_RECORDS:
                progress(number)
        report, periods = census.finish()
        spread = list(ledger.spread(_SPREAD_EVENTS))
        spellings = Spellings(dict.fromkeys(sample.text for _, sample in spread))
        add_highlights(report, ledger, periods, spread, spellings)
        rows = {row.key: row for row in page_rows(report)}
        samples = ledger.samples(rows.values())
    for (key, stance), events in samples.items():
        report.illustrations[key, stance] = illustrate(rows[key], events, spellings)
    return report


class _Census:
    """Decides which results count, and enters their events in the ledger."""

    def __init__(self, options: ReportOptions, ledger: Ledger) -> None:
        self._options, self._ledger = options, ledger
        self._about = [word.casefold() for word in options.about]
        self._totals = Totals()
        self._reader = EventReader(options, self._totals)
        self._repeats = Repeats()
        self._dates = PostDates(options.date_order)
        self._origins: set[tuple[str | None, str | None]] = set()

    def add(self, number: int, result: Json) -> None:
        totals, text, sentences = self._totals, result["text"], result["sentences"]
        if len(self._origins) < _MAX_NAMES:
            self._origins.add((result.get("source"), result.get("model")))
        if result.get("error") is not None or (not sentences and text.strip()):
            totals.unlabelled += 1
        elif result.get("english") is False:
            totals.not_english += 1
        elif not sentences:
            totals.empty += 1
        elif self._about and not any(map(text.casefold().__contains__, self._about)):
            totals.off_topic += 1
        else:
            post = totals.counted
            first = post if self._options.repeats else self._repeats.first_post(text, post)
            self._dates.add(first, result.get("date"))
            if first != post:
                totals.repeats += 1
                return
            totals.counted += 1
            id = result.get("id")
            for event in self._reader.events(result):
                self._ledger.add(post, str(number if id is None else id), result, event)

    def finish(self) -> tuple[Report, Periods | None]:
        notices = []
        if self._repeats.has_forgotten:
            notices.append("A text repeated over 750,000 distinct posts later may count again.")
        del self._repeats, self._reader  # Their memory is needed for the tables.
        tables, periods = self._ledger.tables(), self._dates.periods()
        if floor := self._ledger.floor:
            notices.append(
                f"To save memory, rows with {floor:,} or fewer mentions are left out. "
                "Every other row is present, with exact counts."
            )
        sources, models = (
            sorted({str(origin[field]) for origin in self._origins if origin[field]})
            for field in (0, 1)
        )
        notices += self._dates.notices
        report = Report(self._options, self._totals, tables, floor)
        report.sources, report.models, report.notices = sources, models, notices
        return report, periods
