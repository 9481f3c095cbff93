"""Recognising a text that was posted before: a retweet, or a headline with another link."""

import re
import string

_RETWEET_PREFIX = re.compile(r"""(?:\s*(?:["“]?(?:RT|MT|rt|Rt):? ?["“]?@\w+:?|["“]@\w+:))+\s*""")
# The same after a comment. Without its colon, "please RT @name" would pass for one.
_QUOTED_POST = re.compile(r"""@(?:(?<=\b[RM]T @)|(?<=["“]@))\w+:\s*(?=(?:(?!http)\S{1,40} ){4})""")
_LINK_OR_CREDIT = re.compile(rb"http\S*|via @\w+")
# A question mark changes what a text claims, so it stays.
_IGNORED = (string.whitespace + string.punctuation.replace("?", "")).encode()
_TYPOGRAPHY = re.compile("[\u00a0«»\u2000-\u206f]")  # curly quotes, dashes and other spaces
_CUT_MARKS = ("…", "...", "…”", "...”")
# A retweet that was cut short is known by this many of its first letters.
_OPENING_LETTERS = 60
# The newest texts are remembered, between one and two times this many hashes.
_REMEMBERED = 1_500_000


def retweet_prefix_length(text: str) -> int:
    """The length of the "RT @name: " before a text."""
    match = _RETWEET_PREFIX.match(text)
    return match.end() if match else 0


def _letters(text: str) -> bytes:
    if not text.isascii():
        text = _TYPOGRAPHY.sub(" ", text)
    letters = text.lower().replace("&amp;", "").encode(errors="replace")
    if b"http" in letters or b"via @" in letters:
        letters = _LINK_OR_CREDIT.sub(b"", letters)
    return letters.translate(None, _IGNORED)


class Repeats:
    def __init__(self, remembered: int = _REMEMBERED) -> None:
        self._remembered = remembered
        self._recent: dict[int, int] = {}
        self._older: dict[int, int] = {}
        self.has_forgotten = False

    def first_post(self, text: str, post: int) -> int:
        """The number of the first post with this text: `post` itself if the text is new."""
        start = 0
        if "@" in text:
            start = retweet_prefix_length(text)
            if quoted := _QUOTED_POST.search(text, start):
                start = quoted.end() + retweet_prefix_length(text[quoted.end() :])
        letters = _letters(text[start:])
        first = self._find(whole := hash(letters))
        if first is None and len(letters) > _OPENING_LETTERS:
            # An opening's entry is its post's number, inverted if that post was cut short.
            is_cut = start > 0 and text.rstrip().endswith(_CUT_MARKS)
            similar = self._find(opening := hash(letters[:_OPENING_LETTERS]) + 1)
            if similar is None:
                self._recent[opening] = ~post if is_cut else post
            elif similar < 0 or is_cut:
                first = max(similar, ~similar)
        self._recent[whole] = first = post if first is None else first
        if len(self._recent) > self._remembered:
            self.has_forgotten = bool(self._older)
            self._older, self._recent = self._recent, {}
        return first

    def _find(self, key: int) -> int | None:
        found = self._recent.get(key)
        return self._older.get(key) if found is None else found
