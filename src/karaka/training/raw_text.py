"""Choosing the raw sentences that a teacher labels."""

import re
from collections.abc import Iterable, Iterator, Sequence
from glob import glob
from random import Random

from karaka.document import Sentence
from karaka.errors import InputError
from karaka.records.reading import Records
from karaka.text import split
from karaka.text.posts import word_class

_MIN_WORDS, _MAX_WORDS = 3, 80
# Copies of a post differ in their prefix, their links, and where a retweet was cut off.
_KEY_LETTERS = 60
_LETTERS = re.compile(r"[^\W_]+")


def sentence_key(sentence: Sentence) -> str:
    """What copies of a sentence have in common, however they were split into words."""
    words = [
        word.text.lower()
        for word in sentence.words
        if word_class(word.text) in (None, "hashtag") and word.text != "RT"
    ]
    return "".join(_LETTERS.findall(" ".join(words)))[:_KEY_LETTERS]


def read_sentences(patterns: Iterable[str], *, english_only: bool) -> Iterator[Sentence]:
    """The sentences of the files that match the patterns, in any format that Karaka reads."""
    for pattern in patterns:
        paths = sorted(glob(pattern))  # noqa: PTH207  (Path.glob takes no absolute pattern)
        if not paths:
            raise InputError.at(pattern, None, "no such file")
        for document in Records(paths):
            if document.error is not None:
                raise InputError.at(document.source or pattern, document.line, document.error)
            if not english_only or document.english is not False:
                yield from document.sentences or split(document.text)


def choose_sentences(
    patterns: Sequence[str], seen: set[str], word_limit: int | None, seed: int
) -> list[list[str]]:
    """A seeded sample of the English sentences whose keys are not in `seen`, which grows."""
    sentences = []
    for sentence in read_sentences(patterns, english_only=True):
        key = sentence_key(sentence)
        if _MIN_WORDS <= len(sentence.words) <= _MAX_WORDS and key and key not in seen:
            seen.add(key)
            sentences.append(" ".join(word.text for word in sentence.words))
    Random(seed).shuffle(sentences)
    chosen, total = [], 0
    for joined in sentences:
        if word_limit is not None and total >= word_limit:
            break
        chosen.append(joined.split(" "))
        total += len(chosen[-1])
    return chosen
