"""The steps that drop posts, each of which is counted."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from karaka.curation.english import is_english
from karaka.document import Document, Span
from karaka.errors import InputError
from karaka.text import split_words
from karaka.text.copies import fingerprint, fold, passages, wording
from karaka.text.posts import word_class

UNREADABLE, NO_HASHTAG = "unreadable", "without the hashtags"
RETWEET, NO_WORDS, NOT_ENGLISH = "retweets", "without words", "not English"
DUPLICATE, EXCLUDED = "duplicates", "like an excluded post"

# "RT if you agree" is no retweet, and a comment before "RT @name" is its author's own.
_RETWEET_PREFIX = re.compile(r"\W{0,9}[RM]T(?:\W{0,3}[@＠]|\s?:)", re.IGNORECASE)


class Selection:
    """Judges posts one after another, and remembers those that it keeps.

    A post needs one of `hashtags`, if any are given; `*` in one stands for any letters.
    A post that shares a passage with one of `exclude` is dropped.
    """

    def __init__(self, hashtags: Iterable[str] = (), exclude: Iterable[Document] = ()) -> None:
        self.hashtags = [_pattern(hashtag) for hashtag in hashtags]
        self._excluded = {passage for doc in exclude for passage in passages(doc.text)}
        self._seen: set[int] = set()

    @property
    def steps(self) -> list[str]:
        """The reasons that `reason_to_drop` can give, in the order that it tries them."""
        return [
            UNREADABLE,
            *[NO_HASHTAG] * bool(self.hashtags),
            RETWEET,
            NO_WORDS,
            DUPLICATE,
            NOT_ENGLISH,
            *[EXCLUDED] * bool(self._excluded),
        ]

    def reason_to_drop(self, post: Document) -> str | None:
        if post.error is not None:
            return UNREADABLE
        words = split_words(post.text)
        if self.hashtags and not self._has_hashtag(words):
            return NO_HASHTAG
        if post.retweet_of or _RETWEET_PREFIX.match(post.text):
            return RETWEET
        if not (own_words := wording(words)):
            return NO_WORDS
        if (key := fingerprint(own_words)) in self._seen:
            return DUPLICATE
        if not is_english(post.text, words):
            return NOT_ENGLISH
        if self._excluded and not self._excluded.isdisjoint(passages(post.text)):
            return EXCLUDED
        self._seen.add(key)
        return None

    def _has_hashtag(self, words: Sequence[Span]) -> bool:
        tags = (fold(word.text) for word in words if word_class(word.text) == "hashtag")
        return any(fnmatchcase(tag, pattern) for tag in tags for pattern in self.hashtags)


def _pattern(hashtag: str) -> str:
    pattern = "#" + fold(hashtag).removeprefix("#")
    if word_class(pattern.replace("*", "a")) != "hashtag":
        raise InputError(f"{hashtag!r} is not a hashtag")
    return pattern
