"""What `karaka label` says on standard error: progress, bad records and their count."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self

from karaka.document import Document
from karaka.errors import InputError
from karaka.views.terminal import one_line

_ERRORS_SHOWN = 10
# Short jobs end before the bar starts, and so never wait for Rich to import.
_BAR_DELAY_SECONDS, _BAR_INTERVAL_SECONDS = 1.0, 0.25


def say(message: str) -> None:
    print(f"karaka: {one_line(message)}", file=sys.stderr)


class Progress:
    """Counts the records that pass through `watch`, and draws a bar once a job proves long."""

    def __init__(self, fraction: Callable[[], float | None], *, bar: bool) -> None:
        self.count = self.errors = 0
        self.filled_columns: set[str] = set()
        self._fraction = fraction
        self._next_draw = time.monotonic() + _BAR_DELAY_SECONDS if bar else float("inf")
        self._bar: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.stop()

    def watch(self, docs: Iterable[Document]) -> Iterator[Document]:
        for doc in docs:
            self.note(doc)
            if time.monotonic() >= self._next_draw:
                self._draw("records")
            yield doc
        if self._bar is not None:
            self._draw("records; writing the file")

    def note(self, doc: Document) -> None:
        self.count += 1
        if doc.columns and len(self.filled_columns) < len(doc.columns):
            self.filled_columns.update(k for k, value in doc.columns.items() if value is not None)
        if doc.error is not None:
            self.errors += 1
            if self.errors <= _ERRORS_SHOWN:
                say(str(InputError.at(doc.source or "", doc.line, doc.error)))

    def _draw(self, what: str) -> None:
        self._next_draw = time.monotonic() + _BAR_INTERVAL_SECONDS
        fraction = self._fraction()
        if self._bar is None:
            from rich import progress
            from rich.console import Console

            self._bar = progress.Progress(
                progress.BarColumn(),
                progress.TaskProgressColumn(),
                progress.TimeRemainingColumn(),
                "{task.description}",
                console=Console(stderr=True),
                transient=True,
                auto_refresh=False,
                redirect_stdout=False,
                speed_estimate_period=300,
            )
            self._task = self._bar.add_task("", total=fraction and 1.0, completed=fraction or 0)
            self._bar.start()
        description = f"{self.count:,} {what}"
        self._bar.update(self._task, completed=fraction, description=description, refresh=True)
