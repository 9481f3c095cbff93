import json
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from karaka.cli import main

SCORER = Path(__file__).parent / "scorer"
GOLD = """\
notes 0 0 Ann  NNP (TOP(S(NP*) -    -       (ARG0*)
notes 0 1 will MD  (VP*        -    -       (ARGM-MOD*)
notes 0 2 sing VB  (VP*))))    sing sing.01 (V*)
"""
PROPS = """\
-    *    (A1*)
will (V*) (AM-MOD*)
sing *    (V*)
"""


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Run the command beside some small files, and return its exit status, output and errors."""
    monkeypatch.chdir(tmp_path)
    for name, text in {
        "gold.conll": GOLD,
        "other.conll": GOLD.replace("Ann", "Bob"),
        "bare.props": PROPS,
        "short.props": "sing (V*)\n",
        "empty.jsonl": "",
    }.items():
        Path(name).write_text(text)

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["karaka", "evaluate", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return (stop.value.code, *capsys.readouterr())

    return run


def test_tables_say_whether_predicates_were_given(run):
    files = (SCORER / "gold.props", "--predictions", SCORER / "predicted.props")
    status, out, _ = run(*files, "--predicates-given")
    assert status == 0
    assert "overall 132 51 79 72.13 62.56 67.01" in " ".join(out.split())
    assert "predicates given" in out and "not given" not in out

    _, out, _ = run(*files)
    assert "predicates not given" in out and "predicates given" not in out
    assert "never spurious: auxiliary, noun, adjective" in out


def test_bare_props_are_scored_against_a_file_with_words(run):
    report = json.loads(run("gold.conll", "--predictions", "bare.props", "--json")[1])
    assert report["roles_end_to_end"]["f1"] == 50
    assert report["predicates"]["f1"] == 100
    assert "brackets" not in report

    report = json.loads(run("bare.props", "--predictions", "gold.conll", "--json")[1])
    assert report["roles_end_to_end"]["f1"] == 50


def test_a_model_is_loaded_and_named(run, monkeypatch, labelled):
    def load(model, *, min_score, trees):
        result = labelled("Ann will sing", (2, [("ARG0", 0, 1, min_score)], {"roleset": "sing.01"}))
        return SimpleNamespace(version=f"{model}-1", pipe=lambda items: [result for _ in items])

    monkeypatch.setattr("karaka.labeler.load", load)
    status, out, _ = run("gold.conll", "--model", "tiny", "--min-score", "0.8")
    assert status == 0
    assert "model tiny-1" in out
    assert "Sense accuracy (predicates given): 100.00% of 1" in out
    assert "Expected calibration error (predicates given): 0.200" in out

    status, _, error = run("bare.props")
    assert status == 1 and "bare.props: the gold has no words" in error


def test_answers_are_tabled_by_source_and_sources_stay_text(run, labelled):
    gold = labelled("Ann sang", (1, [("who", 0, 1)]))
    predicted = labelled("Ann sang", (1, [("ARG0 who", 0, 1)]))
    for name, document in {"gold.jsonl": gold, "predicted.jsonl": predicted}.items():
        records = (replace(document, source=source).to_dict() for source in ("[/b]", "\x1b[2J"))
        Path(name).write_text("\n".join(map(json.dumps, records)))
    _, out, _ = run("gold.jsonl", "--predictions", "predicted.jsonl")
    assert "source: [/b]" in out and "\x1b[2J" not in out
    assert "ARG0 100.00" in " ".join(out.split())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("gold.conll --predictions other.conll", "other.conll against gold.conll: record 1"),
        ("gold.conll --predictions short.props", "record 1 is not the same text"),
        ("gold.conll --predictions empty.jsonl", "the predictions have 0"),
        ("empty.jsonl --predictions gold.conll", "no roles or answers"),
        ("missing.conll", "missing.conll: no such file"),
        ("gold.conll --predictions gold.conll --model default", "leave out --model"),
        ("gold.conll --predicates-given", "use it with --predictions"),
    ],
)
def test_bad_input_gets_one_line(run, arguments, message):
    status, out, error = run(*arguments.split())
    assert (status, out, error.count("\n")) == (1, "", 1)
    assert message in error


def test_a_models_own_labels_as_gold_get_a_warning(run, default_labeler):
    Path("results.jsonl").write_text(json.dumps(default_labeler("Ann sang.").to_dict()))
    code, _, errors = run("results.jsonl", "--predictions", "results.jsonl")
    assert (code, errors) == (0, "karaka: this gold holds a model's uncorrected labels\n")
