"""Interrupted jobs, for every output format."""

import signal
import sys
from pathlib import Path

import openpyxl
import pytest

from karaka.records import OUTPUT_FORMATS
from karaka.records.job import Job

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")

ENDINGS = [format.endings[0] for format in OUTPUT_FORMATS.values() if format.endings]
EXIT_CODES = {"SIGKILL": -9, "SIGINT": 128 + signal.SIGINT, "disk": 1}


@pytest.fixture(autouse=True)
def posts(tmp_path):
    lines = [f'{{"text": "Crew{n} painted {"a wall " * 9}", "likes": {n}}}\n' for n in range(300)]
    lines[5] = "{broken\n"
    (tmp_path / "in.jsonl").write_text("".join(lines))


def content(name):
    if name.endswith(".xlsx"):  # A workbook also records when it was made.
        return list(openpyxl.load_workbook(name).active.values)
    return Path(name).read_bytes()


def interrupt_and_resume(label, spawn, ending, mishap, **environment):
    command = ("in.jsonl", "--keep", "likes", "-o", f"out{ending}")
    process = spawn(*command, **environment)
    message = process.communicate()[1]
    assert process.returncode == EXIT_CODES[mishap]
    assert "Traceback" not in message
    assert mishap == "SIGKILL" or message.endswith("with --resume to finish\n")
    assert not Path(f"out{ending}").exists()

    resumed = label(*command, "--resume")
    assert "resuming after" in resumed.err
    assert "1 of 300 records" in resumed.err
    label(*command[:-1], f"whole{ending}")
    assert content(f"out{ending}") == content(f"whole{ending}")
    assert len(list(Path().iterdir())) == 3


@pytest.mark.parametrize("ending", [*ENDINGS, ".jsonl.gz"])
@pytest.mark.parametrize("mishap", ["SIGKILL:200", "SIGINT:200", "disk:20001"])
def test_resume_after_a_mishap_while_labelling(label, spawn, ending, mishap):
    interrupt_and_resume(label, spawn, ending, mishap.partition(":")[0], MISHAP=mishap)


@pytest.mark.parametrize("ending", [".csv.gz", ".xlsx", ".parquet"])
@pytest.mark.parametrize("mishap", EXIT_CODES)
def test_resume_after_a_mishap_while_assembling(label, spawn, ending, mishap):
    interrupt_and_resume(label, spawn, ending, mishap, LATE_MISHAP=mishap)


@pytest.fixture
def unfinished(label, monkeypatch):
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with monkeypatch.context() as patch:
        patch.setenv("MISHAP", "SIGINT:100")
        assert label("in.jsonl", "-o", "out.csv").code == 130
    signal.signal(signal.SIGINT, handler)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "pass --resume to finish it or --force"),
        (["--resume", "--model", "other"], "the model changed"),
        (["--resume", "--min-score", "0.5"], "the output options changed"),
        (["--resume", "--nouns"], "the output options changed"),
        (["--resume", "--id-column", "likes"], "the input options changed"),
    ],
)
def test_a_changed_job_is_refused_and_kept(label, unfinished, arguments, message):
    assert message in label("in.jsonl", "-o", "out.csv", *arguments).err
    assert (
        "resuming after 100" in label("in.jsonl", "-o", "out.csv", "--resume", "--threads", "1").err
    )


def test_changed_input_needs_a_new_start(label, unfinished):
    Path("in.jsonl").write_text(Path("in.jsonl").read_text().replace("Crew1 ", "Team1 "))
    assert "the input changed" in label("in.jsonl", "-o", "out.csv", "--resume").err
    label("in.jsonl", "-o", "out.csv", "--force")
    assert Path("out.csv").read_text().count("Team1 painted") == 1


def test_a_file_that_appeared_meanwhile_is_not_overwritten(label, unfinished):
    Path("out.csv").write_text("mine")
    assert "--force" in label("in.jsonl", "-o", "out.csv", "--resume").err
    assert Path("out.csv").read_text() == "mine"


def test_two_jobs_cannot_share_an_output(label):
    with Job(Path("out.csv")):
        assert "another job" in label("in.jsonl", "-o", "out.csv", "--force").err


def test_someone_elses_folder_is_left_alone(label):
    Path("out.csv.partial").mkdir()
    Path("out.csv.partial/notes").write_text("mine")
    assert "in the way" in label("in.jsonl", "-o", "out.csv", "--force").err
    assert Path("out.csv.partial/notes").read_text() == "mine"
