"""The attention network's input: a sentence, repeated for each predicate. Training uses it too."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from karaka.models.lexicon import word_form
from karaka.models.pieces import word_shape

UNKNOWN = 0
ENDINGS = 2048
_ENDING_LETTERS = 3


class WordIds(NamedTuple):
    word: int
    ending: int
    shape: int


class Row(NamedTuple):
    """One predicate with the words around it."""

    words: list[WordIds]
    predicate: int
    """An index into `words`."""
    offset: int
    """The sentence's index of the first word."""


class Vocabulary:
    """Lower-case forms, most frequent first. A form's id is its position from 1."""

    def __init__(self, forms: Sequence[str]) -> None:
        self.forms = list(forms)
        self._ids = {form: number for number, form in enumerate(forms, 1)}
        self._cached_ids = lru_cache(maxsize=50_000)(self._word_ids)

    def _word_ids(self, word: str) -> WordIds:
        form = word_form(word)
        ending = crc32(form[-_ENDING_LETTERS:].encode()) % ENDINGS
        return WordIds(self._ids.get(form, UNKNOWN), ending, word_shape(word))

    def rows(self, words: Sequence[str], predicates: Iterable[int], window: int) -> list[Row]:
        """A row for each predicate: the sentence, or of a long one the `window` nearest words."""
        ids = list(map(self._cached_ids, words))
        rows = []
        for predicate in predicates:
            offset = max(0, min(predicate - window // 2, len(ids) - window))
            rows.append(Row(ids[offset : offset + window], predicate - offset, offset))
        return rows
