import csv
import errno
import gc
import gzip
import io
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from karaka import Document, InputError
from karaka.corpora import read_corpus
from karaka.records import (
    OUTPUT_FORMATS,
    Records,
    WriteOptions,
    excel,
    read_results,
    write_file,
    write_stream,
)

RISKY = ["=1+1", "+49 30", "-_-", "@ana hi", "<r><t>x</t></r>", "http://x.org", "a\rb\x07"]


def written(docs, format, **options):
    stream = io.BytesIO()
    write_stream(docs, stream, format, WriteOptions(**options))
    return io.BytesIO(stream.getvalue())


@pytest.mark.parametrize(("format", "delimiter"), [("csv", ","), ("tsv", "\t")])
@pytest.mark.parametrize("guard", [True, False])
def test_delimited_cells_stay_text(format, delimiter, guard):
    docs = [Document(text, columns={"=n": -3, "tags": []}) for text in RISKY]
    data = written(docs, format, guard_formulas=guard, keep=("=n", "tags"))
    rows = list(csv.DictReader(io.TextIOWrapper(data, "utf-8", newline=""), delimiter=delimiter))
    mark = "'" * guard
    assert [row["sentence"] for row in rows] == [mark + text for text in RISKY[:4]] + RISKY[4:]
    assert (rows[0][f"{mark}=n"], rows[0]["tags"]) == ("-3", "[]")


def test_negative_ids_and_kept_numbers_come_back_as_they_were():
    doc = Document("-5", id="-100", columns={"a": "-0.5", "b": "-1e-05", "c": "-2+3"})
    [row] = csv.DictReader(io.TextIOWrapper(written([doc], "csv", keep=("a", "b", "c")), "utf-8"))
    cells = [row[name] for name in ("id", "sentence", "a", "b", "c")]
    assert cells == ["-100", "'-5", "-0.5", "-1e-05", "'-2+3"]


def test_texts_that_came_from_no_file_are_numbered_and_checked_for_english(tmp_path):
    docs = [Document("Die Fähre ist heute früher abgefahren."), Document("The ferry left.")]
    write_file(docs, tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes() == written(docs, "csv").getvalue()
    rows = csv.DictReader(io.TextIOWrapper(written(docs, "csv"), "utf-8"))
    assert [(row["id"], row["english"]) for row in rows] == [("1", "False"), ("2", "True")]


def test_excel_cells_stay_text(read):
    docs = [Document(text, id="1234567890123456789", columns={"n": 10**18}) for text in RISKY]
    data = written(docs, "excel", keep=("n",))
    rows = list(openpyxl.load_workbook(data).active.iter_rows(min_row=2))
    assert {cell.data_type for row in rows for cell in (row[0], row[1], row[-1])} == {"s"}
    back = read("a.xlsx", data.getvalue())
    assert [(doc.id, doc.text) for doc in back] == [(doc.id, doc.text) for doc in docs]


@pytest.mark.parametrize(("count", "sizes"), [(0, [1]), (4, [3, 3]), (5, [3, 3, 2])])
def test_a_full_sheet_goes_on_in_the_next(monkeypatch, count, sizes):
    monkeypatch.setattr(excel, "SHEET_ROWS", 3)
    data = written([Document("", id=str(n)) for n in range(count)], "excel")
    ids = [[row[0] for row in sheet.values] for sheet in openpyxl.load_workbook(data)]
    assert [len(column) for column in ids] == sizes
    assert [value for column in ids for value in column[1:]] == [str(n) for n in range(count)]


def test_a_text_too_long_for_a_cell_is_cut_visibly():
    sheet = openpyxl.load_workbook(written([Document("😀" * 20_000)], "excel")).active
    assert sheet["B2"].value == "😀" * 16_383 + "…"


def test_parquet_is_typed_and_exact(stand_in):
    docs = [
        Document("@ana waved hello", id="007", columns={"n": None, "x": 1, "mixed": 1}),
        Document("=1", id="8", columns={"n": 2**62, "x": 0.5, "mixed": ["a"]}),
    ]
    table = pq.read_table(written(stand_in.pipe(docs), "parquet", keep=("n", "x", "mixed")))
    assert table.schema.field("why").type == pa.list_(pa.string())
    assert table.select(["id", "who", "n", "x", "mixed"]).to_pydict() == {
        "id": ["007", "8"],
        "who": [["@ana"], []],
        "n": [None, 2**62],
        "x": [1.0, 0.5],
        "mixed": ["1", '["a"]'],
    }


@pytest.mark.parametrize("name", ["a.jsonl", "a.jsonl.gz"])
def test_results_read_back(stand_in, tmp_path, name):
    docs = list(stand_in.pipe([Document("Ana waved. Bo left", id="a"), Document("", id="b")]))
    write_file(docs, tmp_path / name)
    assert list(read_results(tmp_path / name)) == docs
    assert [file.name for file in tmp_path.iterdir()] == [name]
    with pytest.raises(InputError, match="already exists"):
        write_file(docs, tmp_path / name)


@pytest.mark.parametrize("name", ["a.csv.gz", "a.xlsx.gz", "a.parquet.gz"])
def test_any_table_can_be_gzipped(tmp_path, name):
    write_file([Document("Hello", id="007")], tmp_path / name)
    assert [(doc.id, doc.text) for doc in Records(tmp_path / name)] == [("007", "Hello")]


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("format", ["excel", "parquet"])
def test_a_disk_that_fills_at_the_last_step_gives_one_error(format):
    class Small(io.BytesIO):
        def write(self, data):
            if self.tell() > 500:
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(data)

    with pytest.raises(OSError, match="No space"), Small() as stream:
        write_stream([Document("Hello")], stream, format)
    gc.collect()


def test_json_is_one_array(tmp_path):
    write_file([Document("a"), Document("b")], tmp_path / "a.json.gz")
    results = json.loads(gzip.decompress((tmp_path / "a.json.gz").read_bytes()))
    assert [result["text"] for result in results] == ["a", "b"]


def test_conll_reads_back(stand_in, tmp_path, read):
    write_file(stand_in.pipe(["Ana (boss) waved twice. Bo left."]), tmp_path / "a.conll")
    first, second = read_corpus(tmp_path / "a.conll")
    assert [(a.role, a.text) for a in first.frames[0].arguments] == [
        ("ARG0", ")"),
        ("ARG1", "twice"),
    ]
    data = (tmp_path / "a.conll").read_bytes()
    assert [doc.text for doc in read("a.conll", data)] == [first.text, second.text]
    given = read("a.conll", data, given_predicates=True)
    assert [(doc.frames, doc.sentences[0].predicates) for doc in given] == [((), (4,)), ((), ())]


def test_an_endless_sentence_is_not_written_as_columns():
    docs = [Document.from_words(["go"] * 5001)]
    assert b"error: a sentence has 5,001 words" in written(docs, "conll").getvalue()
    with pytest.raises(InputError, match="5,001 words"):
        written(docs, "props")


@pytest.mark.parametrize("format", OUTPUT_FORMATS)
def test_a_failure_leaves_no_file(tmp_path, format):
    def docs():
        yield Document("a")
        raise RuntimeError

    with pytest.raises(RuntimeError):
        write_file(docs(), tmp_path / "out", format)
    assert not any(tmp_path.iterdir())
