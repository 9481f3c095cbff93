"""Choosing the raw sentences that a teacher labels."""

from collections.abc import Iterable, Iterator, Sequence
from glob import glob
from random import Random

from karaka.document import Document
from karaka.errors import InputError
from karaka.records.reading import Records
from karaka.text import split
from karaka.text.copies import fingerprint, passages, runs, wording

_MIN_WORDS, _MAX_WORDS = 3, 80
# Copies of a post differ in where a retweet was cut off.
_KEY_LETTERS = 60


class RawText:
    """Gives out each English sentence once, and none that shares a passage with held-out text."""

    def __init__(self, held_out: Sequence[str], seed: int) -> None:
        self._seed = seed
        self._held_out: set[int] = set()
        self._seen = {""}
        for document in _read(held_out):
            self._held_out.update(passages(document.text))
            # A sentence can be too short to be a passage.
            sentences = document.sentences or split(document.text)
            self._seen.update(_key(wording(sentence.words)) for sentence in sentences)

    def choose(self, patterns: Sequence[str], word_limit: int | None) -> list[list[str]]:
        """A seeded sample of the sentences in the files that match the patterns."""
        sentences = list(self._new_sentences(patterns))
        Random(self._seed).shuffle(sentences)
        chosen, total = [], 0
        for joined in sentences:
            if word_limit is not None and total >= word_limit:
                break
            chosen.append(joined.split(" "))
            total += len(chosen[-1])
        return chosen

    def _new_sentences(self, patterns: Sequence[str]) -> Iterator[str]:
        for document in _read(patterns):
            if document.english is False:
                continue
            for sentence in document.sentences or split(document.text):
                words = wording(sentence.words)
                key = _key(words)
                if (
                    _MIN_WORDS <= len(sentence.words) <= _MAX_WORDS
                    and key not in self._seen
                    and self._held_out.isdisjoint([fingerprint(words), *runs(words)])
                ):
                    self._seen.add(key)
                    yield " ".join(word.text for word in sentence.words)


def _key(words: Sequence[str]) -> str:
    return "".join(words)[:_KEY_LETTERS]


def _read(patterns: Iterable[str]) -> Iterator[Document]:
    for pattern in patterns:
        paths = sorted(glob(pattern))  # noqa: PTH207  (Path.glob takes no absolute pattern)
        if not paths:
            raise InputError.at(pattern, None, "no such file")
        for document in Records(paths):
            if document.error is not None:
                raise InputError.at(document.source or pattern, document.line, document.error)
            yield document
