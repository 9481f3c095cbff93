import pytest

from karaka.report.dates import UNREADABLE, hour_start, read_hours


@pytest.mark.parametrize(
    "date",
    [
        "2013-04-15T18:50:00.000Z", "2013-04-15 14:50:00-04:00", "2013-04-15 18:50:00 UTC",
        "2013/04/15 18:50", "Mon Apr 15 18:50:00 +0000 2013", "Mon, 15 Apr 2013 15:20:00 -0330",
        "April 15th, 2013 at 6:50 PM", "15-Apr-13 18:50", "1366051800", "1366051800.0",
        "1366051800000", " 2013-04-15  18:50 ",
    ],
)  # fmt: skip
def test_dates_as_people_have_them(date):
    day_first, month_first = read_hours(date)
    assert day_first == month_first and str(hour_start(day_first)) == "2013-04-15 18:00:00"


@pytest.mark.parametrize("date", ["yesterday", "0", "2013-02-30", "0001-01-01T00:00:00Z", "41379"])
def test_what_is_no_date(date):
    assert read_hours(date) == (UNREADABLE, UNREADABLE)


@pytest.fixture
def dated(said, count):
    def report(*dates, **options):
        posts = (said("crews", "open", "it", f"no. {n}", date=d) for n, d in enumerate(dates))
        return count(*posts, **options)

    return report


def filled(report):
    return {period.label: period.posts for period in report.timeline.periods if period.posts}


@pytest.mark.parametrize(
    ("last", "unit", "labels"),
    [
        ("2024-01-03T05:30", "hour", ["2024-01-03 00:00", "2024-01-03 05:00"]),
        ("2024-01-05", "day", ["2024-01-03", "2024-01-05"]),
        ("2024-09-01", "week", ["2024-01-01", "2024-08-26"]),
        ("2029-09-09", "month", ["2024-01", "2029-09"]),
        ("2050-01-01", "year", ["2024", "2050"]),
    ],
)
def test_the_unit_fits_the_span(dated, last, unit, labels):
    report = dated("2024-01-03", last)
    assert report.timeline.unit == unit and list(filled(report)) == labels


def test_quiet_periods_are_shown_and_busy_ones_described(dated):
    first, quiet, last = dated("2024-01-03", "2024-01-03", "2024-01-05").timeline.periods
    assert (first.posts, quiet.posts, last.posts) == (2, 0, 1)
    assert [(item.label, item.stated) for item in first.highlights] == [("crews opened …", 2)]


def test_day_and_month_are_settled_by_the_file_or_the_user_and_never_guessed(dated):
    assert filled(dated("01/02/2024", "13/02/2024")) == {"2024-02-01": 1, "2024-02-13": 1}
    assert filled(dated("1/2/24", "1/13/24")) == {"2024-01-02": 1, "2024-01-13": 1}
    assert filled(dated("01.02.2024", date_order="dmy")) == {"2024-02-01": 1}
    unsure = dated("01/02/2024")
    assert unsure.timeline is None and "--date-order" in unsure.notices[0]


def test_missing_and_stray_dates_are_reported(dated):
    assert dated(None).timeline is None and not dated(None).notices
    report = dated(*["2024-01-03", "2024-01-04"] * 100, "1970-01-01", "soon", None)
    assert filled(report) == {"2024-01-03": 100, "2024-01-04": 100}
    assert report.timeline.outside == 1
    assert "'soon'" in report.notices[0] and ": 2." in report.notices[1]


def test_a_repeated_text_has_its_earliest_date(said, count):
    posts = (said("crews", "open", "it", date=date) for date in ("2024-01-09", "2024-01-03"))
    assert filled(count(*posts)) == {"2024-01-03": 1}
