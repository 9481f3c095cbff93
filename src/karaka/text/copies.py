"""What copies of a post have in common, whole or in part."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from hashlib import blake2b

from karaka.document import Span
from karaka.text import split
from karaka.text.posts import word_class

# Shorter runs, such as "thoughts and prayers go out to", recur in posts that are not copies.
_RUN_WORDS = 8
_MIN_SENTENCE_WORDS = 4
_LETTERS = re.compile(r"[^\W_]+")
_SHARING_WORDS = frozenset({"rt", "mt", "via"})


def wording(words: Sequence[Span]) -> list[str]:
    """The words, without case, punctuation, mentions, links, emoji or closing hashtags."""
    kept: list[str] = []
    end = 0
    for word in words:
        kind = word_class(word.text)
        folded = fold(word.text)
        if kind in (None, "hashtag") and folded not in _SHARING_WORDS:
            letters = _LETTERS.findall(folded)
            kept += letters
            if letters and kind is None:
                end = len(kept)
    return kept[:end]


def fold(word: str) -> str:
    return unicodedata.normalize("NFKC", word).casefold()


def fingerprint(words: Sequence[str]) -> int:
    """64 bits that are the same on every run, however the letters were cut into words."""
    return int.from_bytes(blake2b("".join(words).encode(), digest_size=8).digest())


def runs(words: Sequence[str]) -> Iterator[int]:
    """The fingerprint of each stretch that is too long to recur by chance."""
    for start in range(len(words) - _RUN_WORDS + 1):
        yield fingerprint(words[start : start + _RUN_WORDS])


def passages(text: str) -> Iterator[int]:
    """Fingerprints that a post shares with its quoted, cut or lightly edited copies."""
    sentences = split(text)
    whole = wording([word for sentence in sentences for word in sentence.words])
    yield fingerprint(whole)
    yield from runs(whole)
    for sentence in sentences:
        if len(words := wording(sentence.words)) >= _MIN_SENTENCE_WORDS:
            yield fingerprint(words)
