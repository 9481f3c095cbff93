"""The sentences that speed is measured on."""

from pathlib import Path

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
