import gzip
import io
import json
from dataclasses import replace
from pathlib import Path

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from karaka import InputError, MissingExtraError
from karaka.records import INPUT_FORMATS, Records, plain_text, read_stream, source, write_file

CASES = Path(__file__).with_name("cases")
EXPECTED = json.loads((CASES / "expected.json").read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize("gzipped", [False, True])
def test_sample_files_need_no_options(read, name, gzipped):
    data = (CASES / name).read_bytes()
    docs = read(f"{name}.gz", gzip.compress(data)) if gzipped else list(Records(CASES / name))
    assert [{"id": doc.id, "text": doc.text} for doc in docs] == EXPECTED[name]
    assert all(doc.error is None and name in doc.source for doc in docs)


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        ("line", [("1", 1, "One"), ("2", 2, "two\u2028"), ("3", 3, ""), ("4", 4, "Three")]),
        ("paragraph", [("1", 1, "One\ntwo\u2028"), ("2", 4, "Three")]),
        ("file", [("1", 1, "One\ntwo\u2028\n\nThree")]),
    ],
)
def test_units_of_a_text_file(read, unit, expected):
    docs = read("a.txt", "\ufeffOne\r\ntwo\u2028\r\n\r\nThree", unit=unit)
    assert [(doc.id, doc.line, doc.text) for doc in docs] == expected


def test_an_undecodable_byte_spoils_one_record_and_names_the_option(read):
    data = "tea\ncafé\nmilk\n".encode("cp1252")
    first, bad, last = read("a.txt", data)
    assert (first.error, last.text, bad.line) == (None, "milk", 2)
    assert "--encoding" in bad.error
    assert read("a.txt", data, encoding="cp1252")[1].text == "café"


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.json", "a.jsonl"])
def test_utf16_is_refused_until_named(read, name):
    data = ('{"text": "tea"}' if "json" in name else "text\ntea\n").encode("utf-16")
    with pytest.raises(InputError, match=r"line 1: .*--encoding"):
        read(name, data)
    assert read(name, data, encoding="utf-16")[-1].text == "tea"


@pytest.mark.parametrize("encoding", ["klingon", "base64"])
def test_unknown_encoding(read, encoding):
    with pytest.raises(InputError, match="unknown text encoding"):
        read("a.txt", "tea", encoding=encoding)


def test_a_text_over_the_limit_is_a_bad_record(read):
    long, after = read("a.txt", "a" * 1_000_001 + "\nnext")
    assert "1,000,000" in long.error
    assert (after.line, after.error) == (2, None)


def test_an_endless_line_is_skipped_without_being_held(read, monkeypatch):
    for module in (source, plain_text):
        monkeypatch.setattr(module, "MAX_RECORD_CHARACTERS", 10)
    long, after = read("a.txt", "a" * 95 + "\nnext")
    assert "limit" in long.error
    assert (after.line, after.text) == (2, "next")


def test_a_cut_gzip_file_gives_what_it_has_and_an_error(read):
    data = gzip.compress("".join(f"line {n}\n" for n in range(50_000)).encode())
    *good, bad = read("a.txt.gz", data[: len(data) // 2])
    assert len(good) > 10_000
    assert [doc.text for doc in good] == [f"line {n}" for n in range(len(good))]
    assert "cut short" in bad.error


def test_columns_that_break_midway_end_in_a_bad_record(read):
    good, bad = read("a.conll", "Owls - (A0*)\nhoot hoot (V*)\n\nBats - *\nfly\n")
    assert (good.text, good.error) == ("Owls hoot", None)
    assert bad.error.startswith("line 5: ")


def test_foreign_text_is_marked_and_kept(read):
    docs = read("a.txt", "The ferry left early.\nDie Fähre ist heute früher abgefahren.\n")
    assert [doc.english for doc in docs] == [None, False]


def test_folders_are_read_in_order_without_clutter(tmp_path):
    for name in ("b.txt", "a/c.TXT", ".hidden.txt", "~$lock.xlsx", "x.csv.partial/y.txt", "z.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    (tmp_path / "like.js").write_text("window.YTD.like.part0 = []")
    records = Records(tmp_path)
    assert [doc.text for doc in records] == ["a/c.TXT", "b.txt"]
    assert [Path(name).name for name in records.skipped] == ["like.js", "z.png"]
    assert records.fraction_read() == 1


@pytest.mark.parametrize(("name", "advice"), [("a.pdf", "--input-format"), ("a.xls", ".xlsx")])
def test_unknown_kinds_of_file(read, name, advice):
    with pytest.raises(InputError, match=advice):
        read(name, "tea")


def test_a_missing_extra_is_named(read, monkeypatch):
    monkeypatch.setattr("karaka.errors.find_spec", lambda module: None)
    with pytest.raises(MissingExtraError, match="'parquet' extra"):
        read("a.parquet", b"")


def test_the_callers_stream_stays_open():
    stream = io.BytesIO(b"tea\n")
    assert len(list(read_stream(stream, "a.txt"))) == 1
    assert not stream.closed


PIECES = ["text", "id", "words", "data", "\n", "\r", "\0", "\\ud800", "1", "é", *'{}[]",;:\t ']


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(PIECES)).map(lambda p: "".join(p).encode()) | st.binary())
def test_any_bytes_give_records_or_a_clear_error(data):
    for name in INPUT_FORMATS.values():
        try:
            docs = list(read_stream(io.BytesIO(data), f"a{name.endings[0]}"))
        except InputError as error:
            assert str(error).startswith(f"a{name.endings[0]}")
        else:
            assert [orjson.loads(orjson.dumps(d.to_dict()))["id"] for d in docs] == [
                d.id for d in docs
            ]


@pytest.mark.parametrize("name", ["out.jsonl", "out.json.gz", "out.csv", "out.xlsx", "out.parquet"])
def test_an_earlier_output_in_the_folder_is_not_read_as_posts(tmp_path, name):
    (tmp_path / "README.txt").write_text("About this archive")
    (tmp_path / "posts.csv").write_text("text,source,model\ntea,web,T\n")
    write_file([replace(d, model="default@0123abcd") for d in Records(tmp_path)], tmp_path / name)
    records = Records(tmp_path)
    assert [doc.text for doc in records] == ["tea"]
    assert [Path(file).name for file in records.skipped] == ["README.txt", name]
    assert [doc.text for doc in Records(tmp_path / name)] == ["tea"]


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("<stdin>", '"ID","Text"\r\n7,tea\r\n', "utf-8-sig"),
        ("a.txt", "id\ttext\n7\ttea\n", "utf-8"),
        ("a.txt", "id\ttext\r\n7\ttea\r\n", "utf-16"),
    ],
)
def test_a_table_is_known_by_its_header(read, name, content, encoding):
    [doc] = read(name, content.encode(encoding), encoding=encoding)
    assert (doc.id, doc.text) == ("7", "tea")


def test_prose_is_not_taken_for_a_header(read):
    assert [doc.text for doc in read("a.txt", "Text, call, or post\n")] == ["Text, call, or post"]


@pytest.mark.parametrize("name", ["a.xlsx", "a.parquet"])
def test_a_binary_table_on_a_pipe(read, tmp_path, name):
    write_file(read("a.txt", "tea"), tmp_path / name)
    assert [doc.text for doc in read("<stdin>", (tmp_path / name).read_bytes())] == ["tea"]
