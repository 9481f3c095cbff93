import csv
import gzip
from html.parser import HTMLParser
from io import BytesIO

import orjson
import pytest
from typer.testing import CliRunner

import karaka
from karaka.cli import app
from karaka.errors import InputError
from karaka.report import count_results, write_page

MARKUP = "<script>alert(1)</script><img src=//x.invalid>"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def report(*arguments):
    result = CliRunner().invoke(app, ["report", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output


@pytest.fixture
def results(tmp_path, monkeypatch, post, said):
    monkeypatch.chdir(tmp_path)
    denial = {"V": "open", "ARG0": "@crews", "ARG1": "the tunnel", "negated": True}
    documents = [
        said("🙂 @crews", "open", "the tunnel", MARKUP, id=f"a{MARKUP}", date="2024-01-03"),
        said("@Crews", "open", "a tunnel", id="b7", date="2024-01-04", source=MARKUP, model=MARKUP),
        post("@crews did not open the tunnel", denial, id="c9", date=MARKUP),
    ]
    path = tmp_path / "results.jsonl"
    path.write_bytes(b"".join(orjson.dumps(doc.to_dict()) + b"\n" for doc in documents))
    return path


def test_the_page_quotes_posts_as_text(results, tmp_path):
    report(results, "-o", "report.html", "--about", "tunnel", "--about", MARKUP)
    page = Page(tmp_path / "report.html")
    assert not {"script", "img"} & page.tags
    for expected in (
        "mentions, not of facts",
        "2×@crews",
        "id b7",
        "id c9",
        "1\xa0negated",
        "Timeline",
        MARKUP,
    ):
        assert expected in page.text


def test_the_csv_has_the_same_counts_and_no_formulas(results, tmp_path):
    report(results, "-o", "counts.csv", "-o", "report.html")
    with (tmp_path / "counts.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {name: cell for name, cell in rows[0].items() if cell not in ("", "0")} == {
        "table": "triples", "actor": "'@crews", "action": "open", "affected": "tunnel",
        "stated": "2", "negated": "1", "total": "3",
    }  # fmt: skip
    timeline = [(row["within"], row["posts"]) for row in rows if row["table"] == "timeline"]
    assert timeline == [("2024-01-03", "1"), ("2024-01-04", "1")]


def test_the_counts_column_is_as_wide_as_the_largest(said, count):
    page = BytesIO()
    write_page(count(*[said("Crews", "open", "the tunnel")] * 1000, repeats=True), page)
    assert b'--digits:5"><summary><span class="count">1,000' in page.getvalue()


def test_gzip_and_several_files(results, tmp_path):
    (tmp_path / "more.jsonl.gz").write_bytes(gzip.compress(results.read_bytes()))
    report(results, "more.jsonl.gz", "--repeats", "-o", "counts.csv")
    assert "open,tunnel,,,4,2," in (tmp_path / "counts.csv").read_text("utf-8")


def test_no_results_give_an_empty_page(results, tmp_path):
    results.write_bytes(b"")
    report(results, "-o", "report.html")
    assert "From 0 records" in Page(tmp_path / "report.html").text


def test_nothing_is_overwritten_unasked(results, tmp_path):
    (page := tmp_path / "report.html").write_text("mine")
    with pytest.raises(InputError, match="--force"):
        report(results, "-o", page)
    assert page.read_text() == "mine"
    report(results, "-o", page, "--force")
    assert "tunnel" in Page(page).text
    renamed = results.rename(tmp_path / "results.csv")
    with pytest.raises(InputError, match="is an input"):
        report(renamed, "-o", renamed, "--force")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"id,text\n1,hello\n", "line 1: not valid JSON.*karaka label"),
        (b'{"text": "hello"}\n', "line 1: not a Karaka result.*'sentences'.*karaka label"),
        (b'{"text": "", "sentences": []}\n{"text": "cut', "line 2: not valid JSON"),
        (b'{"text": 3, "sentences": [{}]}\n', "line 1: not a Karaka result"),
    ],
)
def test_other_files_are_refused_and_leave_nothing(results, tmp_path, content, message):
    results.write_bytes(content)
    with pytest.raises(InputError, match=message):
        report(results, "-o", "report.html")
    assert list(tmp_path.iterdir()) == [results]


def test_the_output_needs_a_known_ending(results):
    with pytest.raises(InputError, match=r"\.html"):
        report(results, "-o", "report.pdf")


@pytest.mark.slow
def test_from_the_default_model(stated):
    texts = ["The police arrested a man.", "The police did not arrest the man.", "Two men died."]
    counts = count_results(karaka.load().pipe(texts))
    assert counts.tables["triples"][0][1:] == (("police", "arrest", "man"), (1, 1, 0, 0, 0, 0))
    assert stated(counts, "happenings") == {"die|men": 1}
