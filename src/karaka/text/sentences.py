"""Sentences. A wrong break loses arguments and a missed one costs little, so doubt means none.

A sentence can end only between two content words (not punctuation, emoji, links, hashtags or
mentions). Each such stretch is judged once, so time is linear, and whatever trails the last
content word stays with it.
"""

from itertools import pairwise

from karaka.document import Sentence, Span
from karaka.text import lexicon
from karaka.text.lines import Lines
from karaka.text.posts import word_class
from karaka.text.words import split_words

_STOPS = ".!?…"
_CLOSERS = frozenset([*")]}”»", "’’"])
_QUOTES = frozenset([*"\"'’", "''"])
_JOINING = frozenset([*",;:-/&($", "'s", "’s"])
_RESUMING = lexicon.SUBJECTS | {"then", "but"}
_LONGEST_ASIDE = 8


def split(text: str) -> tuple[Sentence, ...]:
    """The sentences of a text, with their words; none for a blank text."""
    words = split_words(text)
    if not words:
        return ()
    return tuple(
        Sentence(words[first].start, words[end - 1].end, words[first:end])
        for first, end in pairwise([*_Splitter(text, words).starts(), len(words)])
    )


class _Splitter:
    """Throughout, `left` and `right` are the indices of two successive content words."""

    def __init__(self, text: str, words: tuple[Span, ...]) -> None:
        self.words = words
        self.texts = [word.text for word in words]
        lines = text.splitlines(keepends=True)
        self.lines = Lines(lines, words) if len(lines) > 1 else None

    def starts(self) -> list[int]:
        """The index of each sentence's first word."""
        texts, lines = self.texts, self.lines
        content = [i for i, word in enumerate(texts) if word[0].isalnum() and not word_class(word)]
        starts = [0]
        opening = content[0] if content else 0
        for left, right in pairwise(content):
            start = lines.new_start(left, right) if lines else None
            may_end = right > left + 1 or texts[left][-1] == "." or texts[right] == "RT"
            if start is None and may_end:
                start = self._start_between(left, right, left == opening)
            if start is not None:
                starts.append(start)
                opening = right
        return starts

    def _start_between(self, left: int, right: int, left_is_first: bool) -> int | None:
        texts = self.texts
        is_small_number = texts[left].isdigit() and len(texts[left]) < 3
        if is_small_number and (left_is_first or texts[left - 1] == ":"):
            return None  # An item's number: "1. Stir"
        if texts[right] == "RT" and self._text(right + 2) == ":" and texts[right + 1][0] == "@":
            return self._first_word(left, right)
        if right == left + 2 and texts[left + 1] in _JOINING:
            return None  # The commonest case, answered early for speed.
        stop = next((i for i in range(left + 1, right) if not texts[i].strip(_STOPS)), None)
        start = self._first_word(left if stop is None else stop, right)
        if texts[start] in (",", ";", ":"):
            return None
        if stop is not None:
            ends = self._ends_at_stop(left, stop, start, right)
        elif texts[left][-1] == ".":
            ends = self._ends_at_abbreviation(left, right)
        else:
            ends = self._ends_without_stop(left, start, right)
        return start if ends and not self._in_aside(left, right) else None

    def _first_word(self, end: int, right: int) -> int:
        """Where a sentence would start, after `end`, whose first content word is `right`."""
        # A hashtag is part of what follows in "#Dover port closed", but not in "#news The port".
        hashtags = sum(word_class(word) == "hashtag" for word in self.texts[end + 1 : right])
        tags_lead = not self._opens(right) and (hashtags == 1 or self.texts[right].islower())
        for index in range(right - 1, end, -1):
            word = self.texts[index]
            kind = word_class(word)
            if (
                kind in ("emoji", "link")
                or (kind == "hashtag" and not tags_lead)
                or word in _CLOSERS
                or not word.strip(_STOPS)
                or (word in _QUOTES and (self._touches(index) or not self._touches(index + 1)))
            ):
                return index + 1
        return end + 1

    def _ends_at_stop(self, left: int, stop: int, start: int, right: int) -> bool:
        texts = self.texts
        before, mark, word = texts[left], texts[stop], texts[right]
        after_mark = texts[stop + 1]
        if ".." in mark or "…" in mark or after_mark == ".":
            finished = before.lower() not in lexicon.UNFINISHED
            return (finished and self._opens(right) and word != "I") or (
                mark[-1] in "!?" and word.istitle()
            )
        if after_mark == "," or (mark == "!" and before.lower() in lexicon.EXCLAIMED_NAMES):
            return False
        if stop + 1 < start and (after_mark in _CLOSERS or after_mark in _QUOTES):
            # The sentence may go on after a quotation: "Why?" Ann asked.
            reported = any(w in lexicon.REPORTING_VERBS for w in texts[right + 1 : right + 3])
            return not word.islower() and (mark == "." or (self._opens(right) and not reported))
        if self._touches(start):
            # A missing space, unless this is a dotted name: Ann.Lee, os.path
            return len(before) > 1 and (
                self._opens(right)
                or word.lower() in _RESUMING
                or (word.istitle() and (before.islower() or mark != "."))
            )
        if word[0].isupper() or word in lexicon.SUBJECTS:
            return True
        # A link may be the subject of what follows, and "via @desk" is a trailer.
        if word == "via" or word_class(texts[start - 1]) == "link":
            return False
        if word in lexicon.OPENERS and word not in lexicon.UNFINISHED:
            return True
        return stop > left + 1 or (
            self._touches(stop) and not (mark == "." and _may_be_abbreviation(before))
        )

    def _ends_at_abbreviation(self, left: int, right: int) -> bool:
        # In a headline the word after the opener has a capital too: "U.S. Is Sending Aid".
        return (
            self.texts[left][:-1].lower() not in lexicon.TITLES
            and self._opens(right)
            and self.texts[right] != "I"
            and not self._text(right + 1)[:1].isupper()
        )

    def _ends_without_stop(self, left: int, start: int, right: int) -> bool:
        kind = word_class(self.texts[start - 1])
        if kind not in ("emoji", "link") or self.texts[left].lower() in lexicon.UNFINISHED:
            return False
        word = self.texts[right]
        return (
            self._opens(right)
            or word in lexicon.SUBJECTS
            or (word.istitle() and self.texts[start - 1].startswith("http"))
        )

    def _in_aside(self, left: int, right: int) -> bool:
        """Whether a short bracket is open here: "(prod. Lee)"."""
        before = self.texts[max(left - _LONGEST_ASIDE, 0) : left]
        return (
            before.count("(") > before.count(")")
            and ")" in self.texts[right : right + _LONGEST_ASIDE]
        )

    def _opens(self, index: int) -> bool:
        word = self.texts[index]
        return word.istitle() and word.lower() in lexicon.OPENERS

    def _touches(self, index: int) -> bool:
        """Whether no space comes before this word."""
        return self.words[index - 1].end == self.words[index].start

    def _text(self, index: int) -> str:
        return self.texts[index] if index < len(self.texts) else ""


def _may_be_abbreviation(word: str) -> bool:
    """No list holds them all, but most are short with a capital, or have no vowel."""
    return word.isalpha() and (
        (len(word) < 5 and not word.islower()) or set(word.lower()).isdisjoint("aeiouy")
    )
