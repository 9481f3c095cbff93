"""Sentences and words, always with offsets into the untouched text."""

from karaka.text.sentences import split
from karaka.text.words import split_words

__all__ = ["split", "split_words"]
