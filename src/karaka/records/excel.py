"""Excel workbooks, read and written a row at a time."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain, islice
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, NamedTuple

from karaka.document import Document
from karaka.errors import InputError
from karaka.records.columns import HEADER_SEARCH_ROWS, Columns, header_candidates, is_blank
from karaka.records.options import WriteOptions
from karaka.records.rows import Row, column_names, flat_cell
from karaka.records.source import Source, cell_text

SHEET_ROWS = 1_048_576
_CELL_CHARACTERS = 32_767
_EXACT_NUMBERS = 10**15

_NO_RESULT = (None, 0, "#NAME?")

_Rows = Iterator[tuple[int, list[Any]]]


class _Formula(NamedTuple):
    """A formula that gave nothing: what pandas and Excel make of a post that starts with `=`."""

    text: str
    result: Any


def read_excel(source: Source) -> Iterator[Document]:
    """Read the named sheet, or else every visible sheet that has a text column."""
    tables = []
    # Opened only if a formula turns up, since each opening reads all the workbook's strings.
    calculated = cache(partial(_workbook, source, data_only=True))
    for sheet in _sheets(source):
        rows = _filled_rows(sheet, calculated, source)
        head = list(islice(rows, HEADER_SEARCH_ROWS))
        if head:
            rank, index = max(header_candidates([row for _, row in head], source.options))
            tables.append((rank[0], sheet.title, chain(head[index:], rows)))
    with_text = [table for table in tables if table[0]] or tables[:1]
    workbook_name = source.name
    for _, title, table in with_text:
        if len(with_text) > 1:
            source.name = f"{workbook_name}[{title}]"
        line, header = next(table)
        columns = Columns.find([cell_text(cell) for cell in header], source, line)
        for line, row in table:
            for at, cell in enumerate(row):
                if isinstance(cell, _Formula):
                    row[at] = cell.text if at == columns.post[0] else cell.result
            yield columns.document(row, source, line)


def _workbook(source: Source, data_only: bool) -> Any:
    import openpyxl

    try:
        # Its warnings are about styles and extensions, which reading the values does not need.
        with warnings.catch_warnings(action="ignore"):
            return openpyxl.load_workbook(source.stream, read_only=True, data_only=data_only)
    except Exception as error:  # A damaged workbook fails in the zip, XML or schema layer.
        raise InputError.at(source.name, None, f"not an .xlsx workbook ({error})") from error


def _sheets(source: Source) -> list[Any]:
    sheets = _workbook(source, data_only=False).worksheets
    wanted = source.options.sheet
    if wanted is None:
        return [sheet for sheet in sheets if sheet.sheet_state == "visible"] or sheets
    if found := [sheet for sheet in sheets if sheet.title.casefold() == wanted.casefold()]:
        return found
    titles = ", ".join(repr(sheet.title) for sheet in sheets)
    raise InputError.at(source.name, None, f"no sheet {wanted!r} among {titles}")


def _filled_rows(sheet: Any, calculated: Callable[[], Any], source: Source) -> _Rows:
    from openpyxl.utils.escape import unescape
    from openpyxl.worksheet.formula import ArrayFormula, DataTableFormula

    def is_formula(value: Any) -> bool:
        if isinstance(value, str):
            return value.startswith("=")
        return isinstance(value, ArrayFormula | DataTableFormula)

    results = None
    try:
        for number, row in _numbered_rows(sheet, values_only=True):
            if any(map(is_formula, row)):
                results = results or _numbered_rows(calculated()[sheet.title], values_only=False)
                row = list(map(_result, row, next(cells for at, cells in results if at == number)))
            if not is_blank(row):
                yield number, [_cell(value, unescape) for value in row]
    except Exception as error:
        raise InputError.at(source.name, None, f"the workbook is damaged ({error})") from error


def _numbered_rows(sheet: Any, values_only: bool) -> _Rows:
    sheet.reset_dimensions()  # Some programs state a size that would cut rows off.
    return enumerate(sheet.iter_rows(values_only=values_only), 1)


def _result(written: Any, cell: Any) -> Any:
    # An empty text is a result too, and has a type of its own.
    if isinstance(written, str) and cell.value in _NO_RESULT and cell.data_type != "str":
        return _Formula(written, cell.value)
    return cell.value


def _cell(value: Any, unescape: Any) -> Any:
    if isinstance(value, str) and "_x" in value:
        # Excel stores a carriage return as _x000D_, and some programs an emoji as two of those.
        units = unescape(value).encode("utf-16", "surrogatepass")
        return units.decode("utf-16", "surrogatepass")
    return value


class _Outlet:
    """A stream for `zipfile` that it cannot seek in, and that can be cut off.

    Gzip allows no seeking. After a full disk, an abandoned archive tries to finish itself.
    """

    def __init__(self, stream: BinaryIO) -> None:
        self.stream: BinaryIO | None = stream

    def write(self, data: bytes) -> int:
        return self.stream.write(data) if self.stream else len(data)

    def flush(self) -> None:
        """Left to the stream's owner."""


def write_excel(records: Iterable[list[Row]], stream: BinaryIO, options: WriteOptions) -> None:
    import xlsxwriter

    header = column_names(options.keep)
    rows = chain.from_iterable(records)
    with TemporaryDirectory(dir=options.scratch) as scratch:
        settings = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        outlet = _Outlet(stream)
        workbook = xlsxwriter.Workbook(outlet, settings)
        # Typed as text, a cell also stays text when someone edits it.
        as_text = workbook.add_format({"num_format": "@"})
        first = list(islice(rows, 1))
        while first or not workbook.worksheets():
            number = len(workbook.worksheets()) + 1
            sheet = workbook.add_worksheet("events" if number == 1 else f"events {number}")
            sheet.freeze_panes(1, 0)
            for at, row in enumerate(islice(chain([header], first, rows), SHEET_ROWS)):
                for column, value in enumerate(row):
                    if value is not None and value != "":
                        _write_cell(sheet, at, column, flat_cell(value), as_text)
            first = list(islice(rows, 1))
        try:
            workbook.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None
        finally:
            outlet.stream = None


def _write_cell(sheet: Any, row: int, column: int, value: Any, as_text: Any) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    elif isinstance(value, float) or (isinstance(value, int) and abs(value) < _EXACT_NUMBERS):
        sheet.write_number(row, column, value)
    else:
        text = _fitted(str(value))
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take this for its own markup and write it unescaped.
            sheet.write_rich_string(row, column, text[0], text[1], text[2:], as_text)
        else:
            sheet.write_string(row, column, text, as_text)


def _fitted(text: str) -> str:
    """Cut a text, visibly, to what a cell holds. Excel counts UTF-16 units."""
    if len(text) <= _CELL_CHARACTERS // 2:
        return text
    units = text.encode("utf-16-le")
    if len(units) <= 2 * _CELL_CHARACTERS:
        return text
    return units[: 2 * (_CELL_CHARACTERS - 1)].decode("utf-16-le", "ignore") + "…"
