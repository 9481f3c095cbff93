"""Reading CSV, TSV, Excel and Parquet."""

import datetime
import io

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from karaka import InputError

CLEAN = 'id,text,likes\n007,"One, ""two""; three\nfour",1\n8,NA,2\n9,,3\n'
POSTS = [("007", 'One, "two"; three\nfour', None), ("8", "NA", None), ("9", "", None)]


def posts(docs):
    return [(doc.id, doc.text, doc.error) for doc in docs]


def delimited(delimiter):
    return CLEAN.replace("One,", "One\0").replace(",", delimiter).replace("\0", ",")


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        delimited(";"),
        delimited("\t"),
        "sep=;\n" + delimited(";"),
        "Posts\n\n" + CLEAN,
        "Export of June 3, 2024, by hand, twice\n,,\n" + CLEAN,
        "Text;;\n;;\n" + delimited(";"),
        CLEAN.replace("\n8", "\n\n,,\n8") + ",,\n\n",
        CLEAN.replace("\n8", "\nid,text,likes\n8"),
        CLEAN.replace("\n8", "\n\ufeffid,text,likes\n8"),
        CLEAN.replace("id,text", " Tweet ID , Full Text "),
        CLEAN.replace(",3\n", ",3,,"),
    ],
)
def test_saved_forms_of_a_csv_read_alike(read, content):
    assert posts(read("a.csv", content)) == POSTS


def test_lines_count_the_breaks_inside_cells(read):
    assert [doc.line for doc in read("a.csv", "Title\n" + CLEAN)] == [3, 5, 6]


def test_a_single_column_keeps_commas_and_empty_texts(read):
    docs = read("a.csv", 'text\nhello, message\n  \n""\n"a, b"\nx; y\n')
    assert [doc.text for doc in docs] == ["hello, message", "", "a, b", "x; y"]


def test_a_single_column_under_a_title(read):
    assert [doc.text for doc in read("a.csv", "Spring survey\n\ntext\ntea\n")] == ["tea"]


def test_spaces_after_the_commas(read):
    assert posts(read("a.csv", 'id, text\n7, "a, b"\n')) == [("7", "a, b", None)]


@pytest.mark.parametrize("index", ["", ","])
def test_cells_that_read_like_column_names_are_not_the_header(read, index):
    rows = f"{index and '0,'}hi,message,user\n" * 2
    assert [doc.text for doc in read("a.csv", f"{index}text,type,role\n{rows}")] == ["hi", "hi"]
    with pytest.raises(InputError, match="no text column among 'said'"):
        read("a.csv", f"{index}said,type,role\n{rows}")


def test_quotes_in_two_rows_of_unquoted_tsv_do_not_join_them(read):
    docs = read("a.tsv", 'id\ttext\n1\t"So it begins\n2\tplain\n3\tHe is 6\'2"\n')
    assert [doc.text for doc in docs] == ['"So it begins', "plain", "He is 6'2\""]


def test_quotes_escaped_with_backslashes(read):
    docs = read("a.csv", 'id,text\n"1","She said \\"no\\", twice"\n2,"C:\\"\n')
    assert posts(docs) == [("1", 'She said "no", twice', None), ("2", "C:\\", None)]


def test_the_text_stands_in_where_the_full_text_is_not_filled(read):
    docs = read("a.csv", "text,full_text\nTi…,Tides\nMoon,\n")
    assert [doc.text for doc in docs] == ["Tides", "Moon"]


def test_unquoted_tsv_keeps_its_quotes(read):
    docs = read("a.tsv", 'id\ttext\n1\t"Go" she said\n2\t"never closed\n3\tplain\n')
    assert [doc.text for doc in docs] == ['"Go" she said', '"never closed', "plain"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [('b,"open', "quote is never closed"), ("b,one, two", "3 cells"), ("b", "1 cells")],
)
def test_a_broken_row_costs_only_itself(read, row, cause):
    first, bad, *rest = read("a.csv", f'id,text\na,x\n{row}\nc,y\nd,"z"\n')
    assert (bad.id, bad.line, cause in bad.error) == ("b", 3, True)
    assert posts([first, *rest]) == [("a", "x", None), ("c", "y", None), ("d", "z", None)]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("kind;words_\npost;a\n", {}, "line 1: no text column among 'kind', 'words_'"),
        ("body,message\na,b\n", {}, "more than one text column among 'body', 'message'"),
        ("text,tweet_id,status_id\na,1,2\n", {}, "more than one id column .* --id-column"),
        ("id,text\n1,a\n", {"keep": ("likes",)}, "no column 'likes' among 'id', 'text'"),
        ("id,text\n1,a\n", {"text_column": "note"}, "no column 'note'"),
    ],
)
def test_unclear_columns_are_listed(read, content, options, message):
    with pytest.raises(InputError, match=message):
        read("a.csv", content, **options)


def test_named_and_kept_columns(read):
    content = "Survey\nRef,Open Answer,text,Date,User Name\nr1,Yes,no,Mon,ana\n"
    [doc] = read("a.csv", content, text_column="open answer", id_column="ref", keep=("TEXT",))
    assert (doc.id, doc.text, doc.date, doc.author) == ("r1", "Yes", "Mon", "ana")
    assert doc.columns == {"TEXT": "no"}


def workbook(**sheets):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 1, row)
    return stream.getvalue()


def test_excel(read):
    rows = [["Posts"], [], ["ID", "Text", "Date"], [42, "a\rb"], [], ["007", 2.0]]
    rows.append([9, None, datetime.date(2024, 6, 3)])
    docs = read("a.xlsx", workbook(notes=[["About this file"]], data=rows))
    assert posts(docs) == [("42", "a\rb", None), ("007", "2", None), ("9", "", None)]
    assert (docs[2].line, docs[2].date, docs[2].source) == (7, "2024-06-03T00:00:00", "a.xlsx")


@pytest.mark.parametrize("engine", ["openpyxl", "xlsxwriter"])
def test_a_post_that_was_saved_as_a_formula(read, engine):
    texts, stream = ["Hello", "=D we won", "Bye"], io.BytesIO()
    frame = pytest.importorskip("pandas").DataFrame({"text": texts})
    frame.to_excel(stream, index=False, engine=engine)
    assert [doc.text for doc in read("a.xlsx", stream.getvalue())] == texts


def test_a_real_formula_gives_its_result(read):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["text", "likes"])
        sheet.write_formula(2, 0, '="a"&"b"', None, "ab")
        sheet.write_formula(2, 1, "=1-1", None, 0)
    [doc] = read("a.xlsx", stream.getvalue(), keep=("likes",))
    assert (doc.text, doc.line, doc.columns) == ("ab", 3, {"likes": 0})


def test_every_sheet_of_posts_is_read_unless_one_is_named(read):
    data = workbook(May=[["text"], ["a"]], June=[["id", "text"], ["x", "b"]])
    assert [doc.source for doc in read("a.xlsx", data)] == ["a.xlsx[May]", "a.xlsx[June]"]
    assert posts(read("a.xlsx", data, sheet="june")) == [("x", "b", None)]
    with pytest.raises(InputError, match="no sheet 'July' among 'May', 'June'"):
        read("a.xlsx", data, sheet="July")


def test_parquet(read):
    stream = io.BytesIO()
    table = {
        "Tweet_ID": [1234567890123456789, None],
        "text": pa.array(["a", None]).dictionary_encode(),
        "created_at": pa.array([1, None], pa.timestamp("ns")),
        "tags": [["x"], []],
    }
    pq.write_table(pa.table(table), stream)
    docs = read("a.parquet", stream.getvalue(), keep=("tags",))
    assert posts(docs) == [("1234567890123456789", "a", None), ("2", "", None)]
    assert (docs[0].date, docs[0].columns) == ("1970-01-01T00:00:00", {"tags": ["x"]})


def parquet(**columns):
    stream = io.BytesIO()
    pq.write_table(pa.table(columns), stream)
    return stream.getvalue()


def test_the_text_stands_in_for_the_full_text_in_parquet_too(read):
    docs = read("a.parquet", parquet(text=["Ti…", "Moon"], full_text=["Tides", None]))
    assert [doc.text for doc in docs] == ["Tides", "Moon"]


def test_a_date_beyond_the_calendar_is_refused(read):
    with pytest.raises(InputError, match="date value out of range"):
        read("a.parquet", parquet(text=["a"], date=pa.array([17 * 10**14], pa.timestamp("ms"))))
