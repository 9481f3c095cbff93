"""What many results say: counts of who did what, as a page or a table."""

from karaka.report.counting import count_files, count_results
from karaka.report.options import ReportOptions
from karaka.report.page import write_page
from karaka.report.spreadsheet import write_csv
from karaka.report.tables import Report, Row, Stance, Table

__all__ = [
    "Report",
    "ReportOptions",
    "Row",
    "Stance",
    "Table",
    "count_files",
    "count_results",
    "write_csv",
    "write_page",
]
