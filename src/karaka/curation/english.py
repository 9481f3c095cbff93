"""Whether a post is English enough to learn from.

Language identifiers know Hindi only in its own script, and give it in Latin letters to English as
readily as to any language. So a post must also be made mostly of English words.
"""

from collections.abc import Sequence
from functools import cache

from karaka.document import Span
from karaka.errors import require_extra
from karaka.text.language import is_foreign

_MIN_UNKNOWN_WORDS = 3
# Far down the list, most short strings are words of any language: "ki", "hai", "na".
_LONG_WORD_RANKS, _SHORT_WORD_RANKS, _SHORT_WORD_LETTERS = 20_000, 5_000, 3


def is_english(text: str, words: Sequence[Span]) -> bool:
    """False if the identifier is sure of another language, or half the words are unknown."""
    common = _common_words()
    plain = [word.text for word in words if word.text.isalpha()]
    known = sum(word.lower() in common for word in plain)
    # An unknown word with a capital may be a name.
    unknown = sum(word.islower() and word not in common for word in plain)
    return unknown < max(known, _MIN_UNKNOWN_WORDS) and not is_foreign(text)


@cache
def _common_words() -> frozenset[str]:
    require_extra("corpus", "wordfreq")
    from wordfreq import top_n_list

    return frozenset(
        word
        for rank, word in enumerate(top_n_list("en", _LONG_WORD_RANKS, "small"))
        if rank < _SHORT_WORD_RANKS or len(word) > _SHORT_WORD_LETTERS
    )
