"""Which line breaks end a sentence, and which only wrap it."""

from bisect import bisect_right
from collections import Counter
from itertools import accumulate

from karaka.document import Span
from karaka.text import lexicon
from karaka.text.posts import word_class

_BULLETS = frozenset("-*•‣◦▪●·–→")
_CONTINUING = frozenset(",;-–—&/([“‘")
# Wrapping fills a line to within a word of the next; this allows for proportional fonts.
_RAGGED_MARGIN = 20


class Lines:
    """The lines of a text, which must keep their line endings, and the words on them."""

    def __init__(self, lines: list[str], words: tuple[Span, ...]) -> None:
        self._words = words
        self._widths = [len(line.rstrip()) for line in lines]
        ends = list(accumulate(map(len, lines)))
        self._line = [bisect_right(ends, word.start) for word in words]
        openings = [line.lstrip()[:3] for line in lines if line.strip()]
        # A list without markers has no line that starts small, and no full stop at its end.
        self._is_list = (
            len(openings) > 2
            and not any(start[0].islower() for start in openings)
            and words[-1].text != "."
        )
        self._markers = Counter(start[0] for start in openings)
        numbers = (start.rstrip().rstrip(".)") for start in openings if set(start) & set(".)"))
        self._item_numbers = {int(number) for number in numbers if number.isdecimal()}

    def new_start(self, left: int, right: int) -> int | None:
        """The first word of the line that starts anew between two content words, if one does."""
        line = self._line[right]
        if line == self._line[left]:
            return None
        first = self._line.index(line, left)
        is_new = (
            self._is_set_apart(left, right)
            or self._is_item(first, right)
            or self._starts_anew(left, first, right)
        )
        return first if is_new else None

    def _is_set_apart(self, left: int, right: int) -> bool:
        """Whether a whole line lies between, other than a long link that wrapping left alone."""
        between = self._widths[self._line[left] + 1 : self._line[right]]
        if not all(between):
            return True
        has_link = any(word_class(word.text) == "link" for word in self._words[left + 1 : right])
        return bool(between) and not (has_link and self._words[right].text.islower())

    def _is_item(self, first: int, right: int) -> bool:
        words = self._words
        word = words[first]
        if first < right:
            # One dash before a small letter may be a wrapped aside; two lines of them are a list.
            is_marker = word.text in _BULLETS or word_class(word.text) == "emoji"
            is_repeated = self._markers[word.text[0]] > 1
            return is_marker and (is_repeated or words[right].text[0].isupper())
        # "2. Stir" is an item only beside a 1 or a 3: a wrapped sentence can end in a number.
        if len(word.text) > 2 or not word.text.isdecimal() or first + 2 >= len(words):
            return False
        return words[first + 1].text in (".", ")") and (
            int(word.text) - 1 in self._item_numbers or int(word.text) + 1 in self._item_numbers
        )

    def _starts_anew(self, left: int, first: int, right: int) -> bool:
        words = self._words
        last, word = words[first - 1].text, words[right].text
        if last in _CONTINUING or (first - 1 == left and last.lower() in lexicon.UNFINISHED):
            return False
        kind = word_class(last)
        if kind == "emoji" or (kind == "link" and word[0].isupper()):
            return True
        if not word[0].isupper() or (first - 1 == left and last[-1] == "."):
            return False
        # The capital may belong to a name, or to "I", that the wrapping put first.
        is_name = right + 1 < len(words) and words[right + 1].text[0].isupper()
        if word.istitle() and word.lower() in lexicon.OPENERS:
            if word != "I" and not is_name:
                return True
        elif is_name or last.endswith("ed") or (last.isupper() and word.isupper()):
            return False
        line = self._line[right]
        was_short = self._widths[line - 1] + len(word) + _RAGGED_MARGIN < self._widths[line]
        return self._is_list or was_short
