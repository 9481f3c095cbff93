import gzip
import json
import runpy
import sys

import pytest

from karaka.corpora import read_corpus
from karaka.corpora.files import read_records

LINE = "Dusk fell. Owls woke up at nine."
FRAME = [5, 9, "verb", "wake", "wake_up.02", [["ARG1", 0, 4], ["C-V", 10, 12], ["when", 13, 20]]]


@pytest.fixture
def attach(pytestconfig, tmp_path, monkeypatch):
    script = runpy.run_path(str(pytestconfig.rootpath / "recipes" / "attach_labels.py"))
    records = [
        {"line_key": script["line_key"](line), "span": [11, 32], "frames": [FRAME]}
        for line in (LINE, "A line that the raw text lacks.")
    ]
    labels = "\n".join(map(json.dumps, records))
    (tmp_path / "roles.jsonl.gz").write_bytes(gzip.compress(labels.encode()))

    def run(raw_text):
        (tmp_path / "night.txt").write_bytes(raw_text.encode())
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["attach_labels.py", ".", "out", "--labels", "."])
        script["main"]()
        return list(read_corpus(tmp_path / "out" / "roles.jsonl"))

    return run


def test_labels_find_their_line(attach, capsys):
    (document,) = attach(f"Cats purr.\r\n{LINE}\r\n{LINE}")
    (frame,) = document.frames
    assert (document.text, document.source) == ("Owls woke up at nine.", "night")
    assert (frame.predicate.text, frame.particle.text) == ("woke", "up")
    labels = [(a.role, a.question, a.text) for a in frame.arguments]
    assert labels == [("ARG1", None, "Owls"), (None, "when", "at nine")]
    assert "1 of 2 texts" in capsys.readouterr().out


def test_other_text_is_refused(attach, capsys):
    with pytest.raises(SystemExit):
        attach("Cats purr.")
    assert "holds none of the text" in capsys.readouterr().err


def test_the_committed_labels_lie_in_their_spans_without_overlap(pytestconfig):
    paths = sorted((pytestconfig.rootpath / "recipes" / "labels").glob("*.gz"))
    assert paths
    for path in paths:
        for _, record in read_records(path):
            first, last = record["span"]
            for frame in record["frames"]:
                spans = sorted([frame[:2], *(label[1:] for label in frame[-1])])
                edges = [0, *(edge for span in spans for edge in span), last - first]
                assert edges == sorted(edges)
