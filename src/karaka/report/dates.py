"""Reading a record's date, which is a string as the user's file had it."""

import re
from datetime import UTC, datetime, timedelta

UNREADABLE = 2**31 - 1
"""In place of an hour. It is later than any, so that the earliest of two dates is a real one."""

_EPOCH = datetime(1970, 1, 1)
_UTC_EPOCH = _EPOCH.replace(tzinfo=UTC)
_HOUR = timedelta(hours=1)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME = (
    r"(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?:[:.]\d\d(?:[.,]\d+)?)?(?: ?(?P<half>[ap])\.?m\.?)?"
    r"(?: ?(?:z|utc|gmt)?(?P<zone>[+-]\d\d:?\d\d)?)"
)
_AT_TIME = rf"(?:(?:t|,? (?:at |- |· )?){_TIME})?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_FORMS = [
    re.compile(form)
    for form in (
        rf"{_WEEKDAY}{_MONTH} {_DAY} {_TIME} (?P<year>\d{{4}})",  # X's first API
        rf"(?P<first>\d\d?)[/.-](?P<second>\d\d?)[/.-]{_YEAR}{_AT_TIME}",
        rf"(?P<year>\d{{4}})[/.-](?P<month>\d\d?)(?:[/.-]{_DAY}{_AT_TIME})?",
        rf"{_WEEKDAY}{_DAY}[ -]{_MONTH},?[ -]{_YEAR}{_AT_TIME}",
        rf"{_WEEKDAY}{_MONTH}(?: {_DAY},?)? (?P<year>\d{{4}}){_AT_TIME}",
    )
]
_UNIX_TIME = re.compile(r"(1\d{9}|\d{9}\b)(?:\d{3}){0,3}(?:\.\d+)?")  # seconds to nanoseconds
# Programs write the years 1 and 9999 for "unknown".
_YEARS = range(1500, 2200)


def read_hours(date: str) -> tuple[int, int]:
    """The hours from 1970 to a date, with 01/02/2024 read day first, and then month first.

    A date with a time zone is moved to UTC.
    """
    if match := _UNIX_TIME.fullmatch(date):
        hours = int(match[1]) // 3600
        return hours, hours
    try:
        moment = datetime.fromisoformat(date)
    except ValueError:
        return _read_spelled(" ".join(date.lower().split()))
    elapsed = moment - (_UTC_EPOCH if moment.tzinfo else _EPOCH)
    hours = elapsed // _HOUR if moment.year in _YEARS else UNREADABLE
    return hours, hours


def hour_start(hours: int) -> datetime:
    return _EPOCH + hours * _HOUR


def _read_spelled(date: str) -> tuple[int, int]:
    for form in _FORMS:
        if match := form.fullmatch(date):
            fields = match.groupdict()
            if "first" in fields:
                first, second = int(fields["first"]), int(fields["second"])
                return _hours(fields, second, first), _hours(fields, first, second)
            name = fields["month"]
            month = int(name) if name.isdigit() else _MONTHS.index(name) + 1
            hours = _hours(fields, month, int(fields["day"] or 1))
            return hours, hours
    return UNREADABLE, UNREADABLE


def _hours(fields: dict[str, str], month: int, day: int) -> int:
    year, hour, minute = int(fields["year"]), int(fields["hour"] or 0), int(fields["minute"] or 0)
    if year < 100:
        year += 2000 if year < 69 else 1900  # as strptime has it
    if year not in _YEARS:
        return UNREADABLE
    if fields["half"]:
        hour = hour % 12 + 12 * (fields["half"] == "p")
    zone = fields["zone"] or "+0000"
    offset = int(zone[:3]) * 60 + int(zone[0] + zone[-2:])
    try:
        elapsed = datetime(year, month, day, hour, minute) - _EPOCH
    except ValueError:
        return UNREADABLE
    return (elapsed.days * 1440 + elapsed.seconds // 60 - offset) // 60
