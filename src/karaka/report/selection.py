"""Which rows stand on the page."""

from heapq import nlargest
from itertools import chain, islice

from karaka.report import vocabulary
from karaka.report.tables import STATEMENTS, Report, Row, Stance, Table

_ROWS_APART = 5


def leading_rows(report: Report, table: Table) -> list[Row]:
    rows = (row for row in report.tables[table] if row.counts[0] and not _is_everyday(row))
    return list(islice(rows, report.options.top))


def everyday_actions(report: Report) -> list[Row]:
    """Verbs such as "get", which would lead the actions of any posts whatever."""
    return [row for row in report.tables[Table.actions] if row.counts[0] and _is_everyday(row)]


def rows_apart(report: Report, stance: Stance) -> list[Row]:
    """The statements most often made with a stance; where few are repeated, also actions."""

    def most(*tables: Table) -> list[Row]:
        rows = (row for table in tables for row in report.tables[table] if row.counts[stance])
        return nlargest(
            _ROWS_APART, rows, key=lambda row: (not _is_everyday(row), row.counts[stance])
        )

    statements = most(*STATEMENTS)
    repeated = [row for row in statements if row.counts[stance] > 1]
    actions = [row for row in most(Table.actions) if row.counts[stance] > 1]
    rows = [*repeated, *actions, *statements[len(repeated) :]] or most(Table.actions)
    return sorted(rows[:_ROWS_APART], key=lambda row: -row.counts[stance])


def page_rows(report: Report) -> set[Row]:
    return set(
        chain(
            *(leading_rows(report, table) for table in Table),
            *(rows_apart(report, stance) for stance in Stance if stance),
        )
    )


def _is_everyday(row: Row) -> bool:
    return row.table is Table.actions and row.parts[0] in vocabulary.EVERYDAY_VERBS
