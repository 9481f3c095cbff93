"""The date of each counted post, and the periods that they fall into."""

from array import array
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from karaka.report.dates import UNREADABLE, hour_start, read_hours
from karaka.report.options import DateOrder

_MAX_PERIODS = 120
# A few stray dates, such as 1970-01-01, must not squeeze all the rest into one bar.
_STRAY_SHARE = 0.005
_UNITS = {"hour": "h", "day": "D", "week": "W", "month": "M", "year": "Y"}
_LABELS = {"hour": "%Y-%m-%d %H:00", "month": "%Y-%m", "year": "%Y"}
# NumPy's weeks start on a Thursday.
_MONDAY_TO_THURSDAY = 72


class Periods(NamedTuple):
    unit: str
    labels: list[str]
    of_post: NDArray[np.int64]
    """Each post's index into `labels`, or -1."""
    outside: int


class PostDates:
    """Keeps both readings of every date, since only the whole file can show which is meant."""

    def __init__(self, order: DateOrder | None) -> None:
        self._order = order
        self._day_first, self._month_first = array("i"), array("i")
        self._unreadable: dict[DateOrder, str] = {}
        self._ambiguous: str | None = None
        self.notices: list[str] = []

    def add(self, post: int, date: str | None) -> None:
        """Date the next post, or an earlier one again: a repeated text keeps its earliest date."""
        is_new = post == len(self._day_first)
        day_first = month_first = UNREADABLE
        if date:
            day_first, month_first = read_hours(date)
            if day_first == UNREADABLE:
                self._unreadable.setdefault("dmy", date)
            if month_first == UNREADABLE:
                self._unreadable.setdefault("mdy", date)
            elif month_first != day_first != UNREADABLE:
                self._ambiguous = self._ambiguous or date
        if is_new:
            self._day_first.append(day_first)
            self._month_first.append(month_first)
        elif date:
            self._day_first[post] = min(self._day_first[post], day_first)
            self._month_first[post] = min(self._month_first[post], month_first)

    def periods(self) -> Periods | None:
        hours = self._reading()
        if hours is None or not (known := hours != UNREADABLE).any():
            return None
        if missing := len(hours) - int(known.sum()):
            self.notices.append(f"Posts left off the timeline for want of a date: {missing:,}.")
        unit = _choose_unit(hours[known])
        steps = _steps(hours, unit)
        low, high = _core(steps[known])
        spare = max(0, _MAX_PERIODS - (high - low))
        shown = known & (low - spare <= steps) & (steps <= high + spare)
        first, last = int(steps[shown].min()), int(steps[shown].max())
        labels = [_label(step, unit) for step in range(first, last + 1)]
        return Periods(
            unit, labels, np.where(shown, steps - first, -1), int((known & ~shown).sum())
        )

    def _reading(self) -> NDArray[np.int64] | None:
        readings: dict[DateOrder, NDArray[np.int64]] = {
            "dmy": np.array(self._day_first, np.int64),
            "mdy": np.array(self._month_first, np.int64),
        }
        order = self._order
        if order is None:
            only_day_first, only_month_first = (
                bool(((readings[this] != UNREADABLE) & (readings[other] == UNREADABLE)).any())
                for this, other in zip(readings, reversed(readings), strict=True)
            )
            if self._ambiguous and only_day_first == only_month_first:
                self.notices.append(
                    f"There is no timeline, because the date {self._ambiguous!r} may put the day "
                    "or the month first: pass --date-order dmy or mdy."
                )
                return None
            order = "mdy" if only_month_first else "dmy"
        if order in self._unreadable:
            date = self._unreadable[order][:40]
            self.notices.append(f"Some dates could not be read, such as {date!r}.")
        return readings[order]


def _core(steps: NDArray[np.int64]) -> tuple[int, int]:
    ordered, strays = np.sort(steps), int(len(steps) * _STRAY_SHARE)
    return int(ordered[strays]), int(ordered[-1 - strays])


def _choose_unit(hours: NDArray[np.int64]) -> str:
    """The finest unit that fits the page, and that the dates are precise enough for."""
    ends = np.array(_core(hours))
    units = list(_UNITS)
    if not (hours % 24).any():
        days = hours.astype("datetime64[h]").astype("datetime64[D]")
        monthly = ends[0] != ends[1] and (days == days.astype("datetime64[M]")).all()
        units = units[3:] if monthly else units[1:]
    return next((unit for unit in units if np.ptp(_steps(ends, unit)) < _MAX_PERIODS), "year")


def _steps(hours: NDArray[np.int64], unit: str) -> NDArray[np.int64]:
    moments = (hours + _MONDAY_TO_THURSDAY * (unit == "week")).astype("datetime64[h]")
    return moments.astype(f"datetime64[{_UNITS[unit]}]").astype(np.int64)


def _label(step: int, unit: str) -> str:
    hours = np.array(step).astype(f"datetime64[{_UNITS[unit]}]").astype("datetime64[h]")
    start = hour_start(int(hours.astype(np.int64)) - _MONDAY_TO_THURSDAY * (unit == "week"))
    return start.strftime(_LABELS.get(unit, "%Y-%m-%d"))
