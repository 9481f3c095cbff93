"""Pretrained word vectors, in GloVe's text format: a word and its numbers on each line."""

from os import PathLike
from pathlib import Path

import numpy as np

from karaka.errors import InputError


def read_glove(path: str | PathLike[str], limit: int | None = None) -> tuple[list[str], np.ndarray]:
    """The file's first `limit` words, which are its most frequent, and their float32 vectors.

    A repeated word keeps its first vector. The header line of word2vec and fastText is skipped.
    """
    vectors: dict[str, np.ndarray] = {}
    width = 0
    with Path(path).open("rb") as file:
        for number, raw in enumerate(file, 1):
            if len(vectors) == limit:
                break
            try:
                fields = raw.decode("utf-8-sig").rstrip(" \r\n").split(" ")
            except UnicodeDecodeError:
                raise InputError.at(path, number, "it is not UTF-8 text") from None
            is_header = number == 1 and len(fields) == 2 and all(map(str.isdigit, fields))
            if is_header or fields == [""]:
                continue
            width = width or len(fields) - 1
            if (vector := _vector(fields, width)) is None:
                cause = f"expected a word and {width or 'its'} numbers, as in a GloVe file"
                raise InputError.at(path, number, cause)
            # A few of GloVe's words hold spaces.
            vectors.setdefault(" ".join(fields[:-width]), vector)
    if not vectors:
        raise InputError.at(path, None, "it has no word vectors")
    return list(vectors), np.stack(list(vectors.values()))


def _vector(fields: list[str], width: int) -> np.ndarray | None:
    if not 0 < width < len(fields):
        return None
    try:
        vector = np.array(fields[-width:], dtype=np.float32)
    except ValueError:
        return None
    return vector if np.isfinite(vector).all() else None


def reduce_dimensions(vectors: np.ndarray, width: int) -> np.ndarray:
    """The vectors' first `width` principal components; unchanged if they are that wide."""
    if width > vectors.shape[1]:
        raise InputError(f"the word vectors have {vectors.shape[1]} dimensions, not {width}")
    if width == vectors.shape[1]:
        return vectors
    centred = vectors - vectors.mean(0)
    _, axes = np.linalg.eigh((centred.T @ centred).astype(np.float64))
    axes = axes[:, ::-1][:, :width]
    # An axis and its opposite are equally right; fixing the sign makes runs repeat.
    axes = axes * np.sign(axes[np.abs(axes).argmax(0), np.arange(width)])
    return centred @ axes.astype(np.float32)
