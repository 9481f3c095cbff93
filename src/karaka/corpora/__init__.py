"""Labelled corpora, all read into the one document type."""

from karaka.corpora.reader import FORMATS, read_corpus

__all__ = ["FORMATS", "read_corpus"]
