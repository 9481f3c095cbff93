import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

import karaka
from karaka.cli import app
from karaka.corpora import read_corpus

pytest.importorskip("wordfreq")

KEPT = [f"😢 The crew moved {count} boats.\r\nWe\0left #Flood" for count in range(10)]
DROPPED = [
    "We sold the van.",
    "RT @ann: The wall fell #flood",
    "#flood https://example.org/a",
    "the crew moved 3 boats, we left! #flood #rain",
    "aaj phir se train bahut der se aayi hai #flood",
]


def run(*arguments):
    return CliRunner().invoke(app, list(arguments))


def contents(folder):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


@pytest.fixture(autouse=True)
def posts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    records = [{"id": f"00{n}", "text": text} for n, text in enumerate(KEPT + DROPPED)]
    path = tmp_path / "posts.jsonl"
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def test_every_post_is_kept_or_counted(posts):
    result = run("corpus", str(posts), "-o", "own", "--hashtag", "rain,#flood")
    assert result.exit_code == 0
    steps = ["without the hashtags", "retweets", "without words", "duplicates", "not English"]
    summary = json.loads(Path("own/summary.json").read_text())
    assert summary["read"] == 15
    assert summary["dropped"] == {"unreadable": 0} | dict.fromkeys(steps, 1)
    assert summary["parts"] == {"train": 8, "dev": 1, "test": 1}
    assert "not English 1 10" in " ".join(result.stdout.split())
    log = [json.loads(line) for line in Path("own/dropped.jsonl").read_text().splitlines()]
    assert [(r["step"], r["text"]) for r in log] == list(zip(steps, DROPPED, strict=True))[1:]

    labeler = karaka.load()
    docs = [doc for file in Path("own").glob("*.model-labelled.json") for doc in read_corpus(file)]
    assert sorted(doc.id for doc in docs) == [f"00{n}" for n in range(10)]
    for doc in docs:
        assert doc.text == f"😢 The crew moved {doc.id[-1]} boats.\nWe left #Flood"
        assert (doc.model, doc.source) == (labeler.version, "posts.jsonl")


def test_the_parts_read_back_as_exactly_the_models_labels():
    run("corpus", "posts.jsonl", "-o", "own")
    report = json.loads(run("evaluate", "own/train.model-labelled.json", "--json").stdout)
    assert report["questions_by_span"]["f1"] == 100


def test_a_corrected_export_can_be_trained_on():
    pytest.importorskip("torch")
    from karaka.training.recipe import Recipe, Source
    from karaka.training.sources import TrainingData

    source = Source(str(Path(__file__).with_name("label-studio-export.json")), "events")
    (examples,) = TrainingData(Recipe("own", [source], [], {}), {}).corpora
    (example,) = (example for example in examples if "fixed" in example.words)
    (predicate,) = example.predicates
    assert [(example.words[s.start : s.end], s.questions) for s in predicate.spans] == [
        (["The", "crew"], {"who": 1}),
        (["the", "pump"], {"what": 1}),
    ]


def test_a_run_repeats_exactly_and_a_second_round_takes_other_posts():
    command = ["corpus", "posts.jsonl", "--size", "4", "--dev", "0", "--test", "0", "-o"]
    run(*command, "first")
    run(*command, "again")
    assert contents("first") == contents("again")
    run(*command, "second", "--exclude", "first/train.model-labelled.json")
    first, second = (
        {doc.id for doc in read_corpus(f"{name}/train.model-labelled.json")}
        for name in ("first", "second")
    )
    assert len(first | second) == 8


def test_a_bad_record_is_named_and_the_rest_is_written(posts):
    posts.write_text(posts.read_text() + "{broken\n")
    result = run("corpus", "posts.jsonl", "-o", "own")
    assert result.exit_code == 1
    assert "posts.jsonl, line 16: broken JSON" in result.stderr
    assert json.loads(Path("own/summary.json").read_text())["dropped"]["unreadable"] == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "."], "already exists"),
        (["-o", "posts.jsonl"], "already exists"),
        (
            ["-o", "own", "--hashtag", "snow"],
            "no post is left (read: 15; without the hashtags: 15)",
        ),
        (["-o", "own", "--size", "2"], "cannot fill"),
    ],
)
def test_a_refusal_changes_nothing(arguments, message):
    before = contents(".")
    error = run("corpus", "posts.jsonl", *arguments).exception
    assert isinstance(error, karaka.InputError)
    assert message in str(error)
    assert contents(".") == before
