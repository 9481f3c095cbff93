import pytest

from karaka.cli import main
from karaka.corpora import read_corpus
from karaka.records import read_results


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["karaka", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return (stop.value.code, *capsys.readouterr())

    return run


def test_a_file_name_in_an_error_cannot_steer_the_terminal(run):
    code, _, errors = run("label", "\x1b[2Jposts.txt")
    assert code == 1
    assert "posts.txt" in errors and "\x1b" not in errors


def test_parse_takes_a_named_column_and_goes_on_past_a_bad_record(run, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"says": "Dogs bark."}\n{broken\n{"says": "Cats purr."}\n')
    code, trees, errors = run("parse", "in.jsonl", "--text-column", "says")
    first, bad, last = trees.split("\n\n", 1)[0], errors, trees.strip().rpartition("\n")[2]
    assert code == 1
    assert "Dogs)" in first and "Cats)" in last and "in.jsonl, line 2" in bad


def test_json_output_reads_back_as_json_lines_does(run):
    for name in "out.json", "out.jsonl":
        run("label", "--text", "Dogs bark.", "--text", "", "-o", name)
    expected = list(read_results("out.jsonl"))
    assert len(expected) == 2
    assert list(read_results("out.json")) == list(read_corpus("out.json")) == expected


@pytest.mark.slow
@pytest.mark.parametrize("format", ["conll", "props", "allennlp"])
def test_a_format_of_roles_refuses_a_model_without_them(run, format):
    code, out, errors = run("label", "-t", "Dogs bark.", "--model", "attention", "--format", format)
    assert (code, out) == (1, "")
    assert "no roles" in errors
