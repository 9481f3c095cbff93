import json

import pytest

from karaka.records import json_files

RECORDS = [{"id": n, "text": f'Café {n} said "hi" \\ \U0001f600', "more": [1.5]} for n in range(40)]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        json.dumps({"posts": RECORDS, "cursor": "x"}),
        json.dumps({"anything": RECORDS}),
        "\ufeff" + LINES.replace("\n", "\r\n"),
        "".join(json.dumps(record, indent=1) for record in RECORDS),
        LINES.replace("\n", ",\n"),
        LINES.replace("\n", "", 3),
    ],
    ids=["array", "indented", "page", "wrapped", "lines", "joined", "commas", "no line end"],
)
@pytest.mark.parametrize("chunk", [7, 1 << 18])
def test_every_layout_of_a_json_file_reads_alike(read, monkeypatch, content, chunk):
    monkeypatch.setattr(json_files, "_CHUNK", chunk)
    docs = read("a.json", content)
    assert [(d.id, d.text, d.error) for d in docs] == [
        (str(record["id"]), record["text"], None) for record in RECORDS
    ]


@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
@pytest.mark.parametrize(
    ("line", "own_id", "cause"),
    [
        ('{"id": "x", "text": "cut', "2", "broken JSON"),
        ('{"id": "x", "words_": 1}', "x", "no text field among 'id', 'words_'"),
        ('{"id": "x", "text": "a\\ud83d"}', "x", "lone surrogate"),
        ('{"id": "x", "text": "a\\udc9c"}', "x", "lone surrogate"),
        ('{"id": "x", "text": null}', "x", "the text is null"),
        ('{"id": "x", "body": "a", "content": "b"}', "x", "more than one text field"),
        ('{"id": "x", "words": "a b"}', "x", "list of strings"),
        ('{"id": "x", "words": ["a"], "predicates": [1]}', "x", "not an index"),
        ('{"a":' * 50_000, "2", "nested too deeply"),
        ("17", "2", "a number, not an object"),
    ],
    ids=range(10),
)
def test_a_bad_record_costs_only_itself(read, name, line, own_id, cause):
    first, bad, last = read(name, f'{{"text": ""}}\n\n{line}\n{{"text": "on"}}\n')
    assert (first.error, last.error, last.id, last.line) == (None, None, "3", 4)
    assert (bad.id, bad.line) == (own_id, 3)
    assert cause in bad.error


def test_an_array_named_as_json_lines(read):
    assert [doc.id for doc in read("a.jsonl", json.dumps(RECORDS[:2], indent=2))] == ["0", "1"]


def test_an_indented_array_is_read_past_a_broken_item(read):
    docs = read("a.json", json.dumps(RECORDS[:3], indent=2).replace('"id": 1,', '"id": 1'))
    assert [(doc.line, doc.error is None) for doc in docs] == [(2, True), (9, False), (16, True)]


@pytest.mark.parametrize("content", ['[{"text": "a"}, {"te', '[{"text": "a"},'])
def test_a_cut_array_is_reported(read, content):
    good, bad = read("a.json", content)
    assert good.text == "a"
    assert "broken JSON" in bad.error


@pytest.mark.parametrize("own_id", ["0", "123456789012345678901234567890", '"007"', "1.5"])
def test_ids_stay_exact(read, own_id):
    [doc] = read("a.jsonl", f'{{" ID": {own_id}, "Text": "a", "score": NaN}}')
    assert doc.id == own_id.strip('"')


def test_ready_made_words(read):
    [doc] = read("a.jsonl", '{"words": ["Owls", "hoot", "."], "predicates": [1]}')
    assert (doc.text, doc.sentences[0].predicates) == ("Owls hoot .", (1,))


def test_fields_by_name_and_path(read):
    record = {"key": 5, "data": {"Line": "a"}, "text": "no", "by": {"fans": 2**70, "tags": ["x"]}}
    [doc] = read(
        "a.jsonl",
        json.dumps(record),
        text_column="data.line",
        id_column="KEY",
        keep=("by.fans", "by.tags", "absent"),
    )
    assert (doc.id, doc.text) == ("5", "a")
    assert doc.columns == {"by.fans": str(2**70), "by.tags": ["x"], "absent": None}


@pytest.mark.parametrize(
    ("record", "options", "own_id"),
    [
        ({"id": "9", "items": []}, {}, "9"),
        ({"post_id": "9", "text": None, "comments": []}, {}, "9"),
        ({"Tweet ID": "9", "hashtags": [{"text": "tea"}]}, {}, "9"),
        ({"text": None, "comments": [{"text": "tea"}]}, {}, "1"),
        ({"ref": "9", "items": []}, {"id_column": "ref"}, "9"),
        ({"headline": None, "items": []}, {"text_column": "headline"}, "1"),
    ],
)
def test_a_record_without_text_is_not_taken_for_a_page(read, record, options, own_id):
    [doc] = read("a.jsonl", json.dumps(record), **options)
    assert (doc.id, doc.text, doc.error is None) == (own_id, "", False)


@pytest.mark.parametrize(
    ("value", "texts"),
    [
        ({"message": "success", "data": [{"text": "a"}, {"text": "b"}]}, ["a", "b"]),
        ({"message": None, "data": [{"text": "a"}]}, ["a"]),
        ({"message": "Hi", "comments": [{"message": "a"}]}, ["Hi"]),
        ({"id": 1, "message": "Hi", "data": [{"text": "a"}]}, ["Hi"]),
    ],
)
def test_a_status_message_does_not_hide_the_records(read, value, texts):
    assert [doc.text for doc in read("a.json", json.dumps(value))] == texts


@pytest.mark.parametrize("wrapper", ["$oid", "$numberLong"])
def test_ids_and_dates_as_mongodb_exports_them(read, wrapper):
    [doc] = read("a.json", json.dumps({"_id": {wrapper: "77"}, "text": "", "date": {"$date": "M"}}))
    assert (doc.id, doc.date) == ("77", "M")


def test_a_script_may_end_in_a_semicolon(read):
    [doc] = read("tweets.js", 'window.YTD.tweets.part0 = [{"tweet": {"full_text": "a"}}];\n')
    assert doc.text == "a"


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "<stdin>"])
def test_each_broken_line_is_one_record_under_any_name(read, name):
    docs = read(
        name, '{"text": "a"}\nError: timeout\n429 retry\n[warning\n{"text": "b"}{"text": "c"}'
    )
    assert [(doc.line, doc.text, doc.error is None) for doc in docs] == [
        (1, "a", True), (2, "", False), (3, "", False), (4, "", False), (5, "b", True),
        (5, "c", True),
    ]  # fmt: skip


def test_an_array_is_read_past_a_stray_first_line(read):
    bad, *good = read("a.json", "// saved in June\n" + json.dumps(RECORDS, indent=1))
    assert (bad.line, "broken JSON" in bad.error) == (1, True)
    assert [doc.text for doc in good] == [record["text"] for record in RECORDS]


@pytest.fixture
def small_limit(monkeypatch):
    monkeypatch.setattr(json_files, "_CHUNK", 7)
    monkeypatch.setattr(json_files, "MAX_RECORD_CHARACTERS", 400)


@pytest.mark.parametrize("indent", [None, 2])
def test_a_page_too_long_to_hold_is_streamed(read, small_limit, indent):
    page = {"query": {"terms": ["x"]}, "users": [{"id": 1}], "posts": RECORDS, "next": None}
    docs = read("a.json", json.dumps(page, indent=indent))
    assert [(doc.text, doc.error) for doc in docs] == [(r["text"], None) for r in RECORDS]


@pytest.mark.parametrize("record", [{"text": "a" * 2000}, {f"k{n}": n for n in range(300)}])
def test_a_record_too_long_to_hold_is_a_bad_record(read, small_limit, record):
    bad, good = read("a.json", json.dumps(record) + '\n{"text": "on"}')
    assert ("limit" in bad.error, good.text) == (True, "on")


@pytest.mark.parametrize("orient", ["columns", "index", "split", "records", "table"])
def test_json_as_pandas_saves_it(read, orient):
    frame = pytest.importorskip("pandas").DataFrame({"id": ["007", "8"], "text": ["a", "b"]})
    docs = read("a.json", frame.to_json(orient=orient))
    assert [(doc.id, doc.text, doc.error) for doc in docs] == [("007", "a", None), ("8", "b", None)]


def test_row_labels_stand_in_for_ids(read):
    docs = read("a.json", '{"text": {"41": "a", "57": "b"}}')
    assert [(doc.id, doc.text) for doc in docs] == [("41", "a"), ("57", "b")]


def test_an_unfilled_full_text_and_a_nested_author(read):
    [doc] = read("a.jsonl", '{"text": "a", "full_text": null, "user": {"username": "ana"}}')
    assert (doc.text, doc.author, doc.error) == ("a", "ana", None)
