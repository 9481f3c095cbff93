"""Words to the encoder's pieces, and long sentences to windows. Training uses the same code."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from tokenizers import Tokenizer

from karaka.text.posts import word_class

WINDOW_PIECES = 128
MAX_WORD_PIECES = 8
MAX_WORD_CHARACTERS = 48
SHAPES = ("other", "lower", "title", "upper", "mention", "hashtag", "link", "emoji")

_STAND_INS = {"mention": "@user", "link": "url", "emoji": ":)"}
_PLAIN_PUNCTUATION = str.maketrans("‘’´`“”„–—", "''''\"\"\"--")
_TREEBANK_SPELLINGS = {"''": '"', "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}


def normalise(word: str) -> str:
    """The word as models see it: bounded in length, with plain letters and punctuation."""
    plain = unicodedata.normalize("NFKC", word[:MAX_WORD_CHARACTERS].translate(_PLAIN_PUNCTUATION))
    return _STAND_INS.get(word_class(word) or "") or _TREEBANK_SPELLINGS.get(plain, plain)


def word_shape(word: str) -> int:
    shape: str | None = word_class(word)
    if shape is None:
        if word.islower():
            shape = "lower"
        elif word.isupper() and len(word) > 1:
            shape = "upper"
        else:
            shape = "title" if word[:1].isupper() else "other"
    return SHAPES.index(shape)


class Window(NamedTuple):
    """One encoder input: a sentence, or a stretch of a long one."""

    pieces: list[int]
    shapes: list[int]
    """The shape of each piece's word, which gives an uncased encoder the capitals."""
    firsts: list[int]
    """The position of each word's first piece."""
    offset: int
    """The sentence's index of the window's first word."""
    owned: range
    """The window's words that have their best context here. Each word has one owner."""


class PieceEncoder:
    def __init__(self, tokenizer_json: str) -> None:
        self.tokenizer_json = tokenizer_json
        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # a post's "[SEP]" is only text
        probe = self._tokenizer.encode(" a")
        first = probe.special_tokens_mask.index(0)
        last = len(probe.ids) - probe.special_tokens_mask[::-1].index(0)
        self._opening, self._closing = probe.ids[:first], probe.ids[last:]
        self._invisible = self._tokenizer.encode(" -", add_special_tokens=False).ids
        self._cached_word = lru_cache(maxsize=50_000)(self._word)

    def _word(self, word: str) -> tuple[list[int], list[int]]:
        # Byte-level tokenizers mark the start of a word by its leading space.
        pieces = self._tokenizer.encode(" " + normalise(word), add_special_tokens=False).ids
        pieces = pieces[:MAX_WORD_PIECES] or self._invisible
        return pieces, [word_shape(word)] * len(pieces)

    def windows(self, words: Sequence[str]) -> list[Window]:
        """One window for an ordinary sentence; for a long one, windows that overlap by half."""
        encoded = [
            self._cached_word(word) if len(word) <= MAX_WORD_CHARACTERS else self._word(word)
            for word in words
        ]
        positions = [0, *accumulate(len(pieces) for pieces, _ in encoded)]
        return [
            self._window(encoded[start:end], start, range(own_start - start, own_end - start))
            for start, own_start, own_end, end in _cut(positions)
        ]

    def _window(
        self, encoded: list[tuple[list[int], list[int]]], offset: int, owned: range
    ) -> Window:
        pieces, shapes, firsts = self._opening.copy(), [0] * len(self._opening), []
        for word_pieces, word_shapes in encoded:
            firsts.append(len(pieces))
            pieces += word_pieces
            shapes += word_shapes
        pieces += self._closing
        shapes += [0] * len(self._closing)
        return Window(pieces, shapes, firsts, offset, owned)


def _cut(positions: list[int]) -> list[tuple[int, int, int, int]]:
    """Word indices (start, first owned, end of owned, end) from the words' piece positions."""
    count, margin = len(positions) - 1, WINDOW_PIECES // 4
    if positions[-1] <= WINDOW_PIECES:
        return [(0, 0, count, count)] if count else []
    cuts, own_start = [], 0
    while own_start < count:
        earliest = min(positions[own_start] - margin, positions[-1] - WINDOW_PIECES)
        start = bisect_left(positions, earliest)
        end = bisect_right(positions, positions[start] + WINDOW_PIECES) - 1
        own_end = count if end == count else bisect_left(positions, positions[end] - margin)
        cuts.append((start, own_start, own_end, end))
        own_start = own_end
    return cuts
