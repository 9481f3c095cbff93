import json
import os
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import karaka
from karaka.records import INPUT_FORMATS, OUTPUT_FORMATS

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes and terminals")


def results(text):
    return [json.loads(line) for line in text.splitlines()]


def test_text_gives_json_lines_on_a_pipe(label):
    run = label("--text", "Ana waved twice.", "--text", "")
    first, second = results(run.out)
    assert (run.code, run.err, first["model"], second["sentences"]) == (
        0,
        "",
        "stand-in-default",
        [],
    )
    assert first["sentences"][0]["frames"][0]["predicate"]["text"] == "waved"


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        (["-"], b"tea\n"),
        ([], b'{"text": "tea"}\n'),
        (["-", "--input-format", "csv"], b"text\ntea\n"),
    ],
)
def test_standard_input(label, arguments, stdin):
    [result] = results(label(*arguments, stdin=stdin).out)
    assert (result["id"], result["text"], result["source"]) == ("1", "tea", "<stdin>")


def test_bad_records_are_named_counted_and_kept(label):
    Path("a.jsonl").write_text('{"text": "a"}\n{oops\n{"text": "c"}\n')
    run = label("a.jsonl", "-o", "out.jsonl")
    assert run.code == 1
    assert run.err.startswith("karaka: a.jsonl, line 2: broken JSON")
    assert run.err.endswith("1 of 3 records could not be labelled\n")
    assert ["error" in r for r in results(Path("out.jsonl").read_text())] == [False, True, False]


def test_kept_columns_reach_the_table(label):
    Path("a.jsonl").write_text('{"text": "Ana waved", "likes": 3, "lang": "en"}\n')
    run = label("a.jsonl", "--keep", "likes, lang", "--keep", "typo", "--format", "csv")
    header, row = run.out.splitlines()
    assert header.endswith(",likes,lang,typo") and row.endswith(",3,en,")
    assert run.err == "karaka: no record had a value for --keep typo\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt: no such file"),
        (["a.txt", "--text", "b"], "not both"),
        (["a.txt", "bad.csv", "-o", "out.csv"], "bad.csv, line 1: no text column"),
        (["bad.csv", "-o", "out.csv"], "bad.csv, line 1: no text column"),
        (["bad.csv", "--format", "csv"], "bad.csv, line 1: no text column"),
        (["a.txt", "-o", "out.doc"], "--format"),
        (["a.txt", "--format", "doc"], "unknown format"),
        (["a.txt", "-o", "nowhere/out.csv"], "folder does not exist"),
        (["a.txt", "-o", "bad.csv"], "already exists; pass --force"),
        (["bad.csv", "-o", "./bad.csv", "--force"], "is an input"),
        ([".", "-o", "bad.csv", "--force"], "is an input"),
        (["-", "-o", "out.csv", "--resume"], "--resume needs"),
        (["a.txt", "--keep", "likes"], "no columns"),
        (["--text", "\udcff"], "--text: "),
    ],
)
def test_a_refusal_is_one_line_and_changes_nothing(label, arguments, message):
    files = {"a.txt": "tea\n", "bad.csv": "a,b\n1,2\n"}
    for name, content in files.items():
        Path(name).write_text(content)
    run = label(*arguments)
    assert (run.code, run.err.count("\n")) == (1, 1)
    assert message in run.err
    assert {file.name: file.read_text() for file in Path().iterdir()} == files


@posix_only
def test_force_replaces_the_output_and_keeps_it_private(label):
    Path("out.jsonl").touch(0o600)
    assert label("--text", "tea", "-o", "out.jsonl", "--force").code == 0
    assert results(Path("out.jsonl").read_text())[0]["text"] == "tea"
    assert Path("out.jsonl").stat().st_mode & 0o777 == 0o600


def test_appending_to_an_input_is_refused(spawn, tmp_path):
    (tmp_path / "a.txt").write_text("tea\n")
    with (tmp_path / "a.txt").open("a") as file:
        assert "is an input" in spawn("a.txt", stdout=file).communicate()[1]
    assert (tmp_path / "a.txt").read_text() == "tea\n"


@posix_only
@pytest.mark.parametrize("format", ["jsonl", "parquet", "excel"])
def test_a_closed_pipe_ends_quietly(spawn, tmp_path, format):
    (tmp_path / "a.txt").write_text("Ana waved twice.\n" * 300)
    with spawn("a.txt", "--format", format) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)


@posix_only
@pytest.mark.parametrize("format", [[], ["--format", "csv"], ["--format", "jsonl"]])
def test_a_post_cannot_steer_the_terminal(spawn, format):
    screen, terminal = os.openpty()
    text = "Ana waved \x1b]0;title\x07 \x9b2J"
    spawn("--text", text, *format, stdout=terminal, NO_COLOR="", TERM="xterm").communicate()
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while part := os.read(screen, 4096):
            shown += part
    os.close(screen)
    assert b"title" in shown
    assert not any(code in shown.decode() for code in ("\x1b]", "\x07", "\x9b"))
    assert (b"\x1b[1mwaved" in shown) == (not format)


def test_the_models_options_reach_it(label, monkeypatch, stand_in):
    calls = []
    monkeypatch.setattr(karaka, "load", lambda name, **o: calls.append((name, o)) or stand_in)
    label("-t", "tea", "--model", "m", "--threads", "3", "--min-score", "0.5", "--device", "cuda")
    assert calls == [("m", {"threads": 3, "min_score": 0.5, "device": "cuda"})]


def test_props_keep_the_targets_of_a_conll_2005_file(label):
    Path("a.conll").write_text("Owls - (A1*)\nflew fly (V*)\nhome - *\n\nYes -\n")
    run = label("a.conll", "--given-predicates", "--format", "props")
    assert run.out == "-\t(A0*)\nfly\t(V*)\n-\t(A1*)\n\n-\n\n"


def test_columns_account_for_empty_and_endless_records(label, monkeypatch):
    monkeypatch.setattr("karaka.records.conll.MAX_WORDS", 4)
    Path("a.txt").write_text("\nthey came and saw and left\nAna waved. Bo waved.\n")
    run = label("a.txt", "-o", "out.conll")
    assert (run.code, "line 2: a sentence has 6 words" in run.err) == (1, True)
    assert (
        Path("out.conll")
        .read_text()
        .startswith(
            "#begin document (1)\n#end document\n#begin document (2); error: a sentence has 6"
        )
    )
    assert [r["text"] for r in results(label("out.conll").out)] == ["Ana waved .", "Bo waved ."]


def test_the_view_names_roles_once_the_frame_files_are_built(label):
    assert "(ARG0)" in label("-t", "Ana jumped", "--format", "view").out
    Path("data").mkdir()
    roleset = {"name": "leap", "aliases": [], "roles": {"ARG0": ["PAG", "leaper"]}}
    Path("data/frames.json").write_text(json.dumps({"jump.01": roleset}))
    assert "Ana  (ARG0: leaper)" in label("-t", "Ana jumped", "--format", "view").out


def test_frame_files_that_are_named_reach_the_page(label):
    roleset = {"name": "leap", "aliases": [], "roles": {"ARG0": ["PAG", "leaper"]}}
    Path("f.json").write_text(json.dumps({"jump.01": roleset}))
    label("-t", "Ana jumped", "-o", "out.html", "--frames", "f.json")
    assert "leaper" in Path("out.html").read_text(encoding="utf-8")


def test_allennlp_lines_in_and_out(label):
    run = label("--format", "allennlp", stdin=b'{"sentence": "Ana waved. Hi"}\n')
    [result] = results(run.out)
    assert result["verbs"][0]["description"] == "[ARG0: Ana] [V: waved] [ARG1: .] Hi"


def test_the_help_lists_every_format(label):
    words = set(label("--help").out.replace(",", " ").replace(".", " ").split())
    assert {*INPUT_FORMATS, *OUTPUT_FORMATS} <= words
