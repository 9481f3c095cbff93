"""The sentences that speed is measured on, and the clock."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from karaka import Document
from karaka.corpora import read_corpus


def distinct(path: Path) -> list[Document]:
    return list({document.text: document for document in read_corpus(path)}.values())


def timing_set(data: Path) -> list[Document]:
    """Every second distinct sentence of EWT train."""
    return distinct(data / "ewt.train.conll")[::2]


def write_lines(texts: list[str], path: Path) -> Path:
    path.write_text("".join(" ".join(text.split()) + "\n" for text in texts), encoding="utf-8")
    return path


def seconds(work: Callable[[], object], runs: int = 1) -> float:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return median(times)
