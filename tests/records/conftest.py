import io
import os
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import karaka
from karaka.cli import main
from karaka.records import ReadOptions, read_stream

STAND_IN = Path(__file__).with_name("stand_in.py")


@pytest.fixture(scope="session")
def stand_in_class():
    return runpy.run_path(str(STAND_IN))["StandIn"]


@pytest.fixture
def stand_in(stand_in_class):
    return stand_in_class()


@pytest.fixture
def read():
    """The documents of a file with this name and content."""

    def read(name, content, **options):
        data = content.encode() if isinstance(content, str) else content
        return list(read_stream(io.BytesIO(data), name, ReadOptions(**options)))

    return read


@pytest.fixture
def label(stand_in_class, monkeypatch, capsys, tmp_path):
    """Run `karaka label` in this process and in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(karaka, "load", stand_in_class)

    def label(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["karaka", "label", *arguments])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(code=stop.value.code, out=out, err=err)

    return label


@pytest.fixture
def spawn(tmp_path):
    """Start `karaka label` as a process, in the folder of the `label` fixture."""

    def spawn(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **environment):
        return subprocess.Popen(
            [sys.executable, STAND_IN, "label", *arguments],
            cwd=tmp_path,
            env=os.environ | environment,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            text=True,
        )

    return spawn
