"""The results of recent texts, so that a retweet is not labelled again."""

from collections import OrderedDict
from collections.abc import Iterable, Mapping
from threading import Lock

from karaka.document import Sentence

Results = dict[str | int, tuple[Sentence, ...]]

# About 4,000 posts. A result takes some fifty times the memory of its text.
_MAX_CHARACTERS = 500_000
_LONGEST_TEXT = 2_000
_ENTRY_OVERHEAD = 20


class RecentTexts:
    """Holds the texts that were used last, within a fixed size. Safe to share between threads."""

    def __init__(self) -> None:
        self._results: OrderedDict[str, tuple[Sentence, ...]] = OrderedDict()
        self._size = 0
        self._lock = Lock()

    def recall(self, keys: Iterable[str | int]) -> Results:
        with self._lock:
            texts = (key for key in keys if isinstance(key, str))
            return {text: self._results[text] for text in texts if text in self._results}

    def keep(self, results: Mapping[str | int, tuple[Sentence, ...]]) -> None:
        """Remember the results whose key is a text."""
        with self._lock:
            for key, sentences in results.items():
                if isinstance(key, str) and len(key) <= _LONGEST_TEXT:
                    if self._results.pop(key, None) is None:
                        self._size += len(key) + _ENTRY_OVERHEAD
                    self._results[key] = sentences
            while self._size > _MAX_CHARACTERS:
                self._size -= len(self._results.popitem(last=False)[0]) + _ENTRY_OVERHEAD
