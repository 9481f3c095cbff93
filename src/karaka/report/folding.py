"""Folding the many wordings of an answer into one, so that they count together."""

import re

from karaka.records import bare_answer
from karaka.report import vocabulary

NUMBER = "[number]"
"""Stands for an answer that is only a quantity: "at least 14", "dozens"."""

_MAX_WORDS = 8
_MAX_CHARACTERS = 200
# A link, a word, or a mark that ends a phrase. Quotes and emoji fall between the tokens.
_TOKEN = re.compile(
    r"https?:\S*|(?:[A-Za-z]\.){2,}|[@#$£€]?\w+(?:[-'’.&]\w+|,\d{3})*|&(?!\w)|[-–—,:;(\[|!?…/]"
)
_QUANTITY = re.compile(r"[$£€]?\d[\d,.-]*(?:k|m|bn|s)?")
_BREAKS = frozenset("-–—,:;([|!?…/")
_SKIPPED_AT_START = (
    vocabulary.DETERMINERS | vocabulary.INTENSIFIERS | vocabulary.PHRASE_ENDS | _BREAKS | {"of"}
)
_NOUN_PHRASE_ENDS = vocabulary.PHRASE_ENDS | _BREAKS
_PRONOUNS = vocabulary.PRONOUNS | vocabulary.DETERMINERS
# In capitals, these are not the pronouns, nor the short "with".
_ACRONYMS = {"US": "u.s.", "U.S": "u.s.", "WHO": "w.h.o.", "W": "w."}
_RESPELLED = {"&": "and", "ppl": "people"}
_RANGE_WORDS = frozenset({"to", "and", "or", "as", "over", "under", "-", "–"})
_NOT_PLAIN = frozenset().union(
    _SKIPPED_AT_START, vocabulary.NUMBERS, vocabulary.LOWER_CASE_INTENSIFIERS, _RESPELLED,
    ("us", "and", "or", "http", "https"),
)  # fmt: skip


def fold_phrase(text: str) -> str:
    """A noun phrase's core: "by at least 3 Russian ships near Kiev" is "russian ships".

    Gives "" where there is none.
    """
    # The search for a preposition is slow, and most answers plainly have none.
    if not (text.isalpha() or text[:1].isdigit() or text.startswith(("the ", "a "))):
        text = bare_answer(text)
    return _fold_plain(text) or _fold_tokens(tokens(text))


def _fold_tokens(words: list[str]) -> str:
    # What the answer comes to if all its words are dropped: a pronoun such as "some", or a number.
    emptied = ""
    for index, word in enumerate(words):
        lower = word.lower()
        if word in _ACRONYMS:
            pass
        elif _is_quantity(lower):
            emptied = "nobody" if (emptied, lower) == ("no", "one") else NUMBER
            continue
        elif emptied and lower in _RANGE_WORDS and any(map(_is_quantity, words[index + 1 :][:1])):
            continue
        elif emptied and lower in _NOUN_PHRASE_ENDS and lower not in vocabulary.DETERMINERS:
            break
        elif lower in _SKIPPED_AT_START or word in vocabulary.LOWER_CASE_INTENSIFIERS:
            if lower in _PRONOUNS and emptied != NUMBER:
                emptied = lower
            continue
        return _joined(words[index:], _NOUN_PHRASE_ENDS) or emptied
    return emptied


def _fold_plain(text: str) -> str | None:
    """A short cut for most answers: ordinary words, perhaps after an article or a number."""
    lower = text.lower()
    words = lower.split()
    if words and (words[0] in vocabulary.ARTICLES or words[0].isdecimal()):
        del words[0]
    is_plain = _NOT_PLAIN.isdisjoint(words) and "".join(words).isalpha() and lower.isascii()
    if is_plain and len(words) <= _MAX_WORDS and len(text) <= _MAX_CHARACTERS:
        return " ".join(words)
    return None


def _is_quantity(word: str) -> bool:
    return word.lower() in vocabulary.NUMBERS or _QUANTITY.fullmatch(word) is not None


def fold_reason(text: str) -> str:
    """A reason's first clause: "because of the rain" is "rain", "to help them" is "help them"."""
    words = tokens(bare_answer(text))
    for index, word in enumerate(words):
        if word.lower() not in vocabulary.REASON_OPENERS and word not in _BREAKS:
            return _joined(words[index:], _BREAKS)
    return ""


def is_pronoun(folded: str) -> bool:
    return folded in _PRONOUNS or (" " in folded and _PRONOUNS.issuperset(folded.split()))


def is_function_word(folded: str) -> bool:
    return folded in _SKIPPED_AT_START or folded in _PRONOUNS or folded in vocabulary.FUNCTION_WORDS


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text[:_MAX_CHARACTERS].replace("&amp;", "&"))


def fold_word(word: str) -> str:
    lower = word.lower().removeprefix("#").replace("’", "'")
    return _ACRONYMS.get(word) or _RESPELLED.get(lower, lower)


def _joined(words: list[str], ends: frozenset[str]) -> str:
    kept: list[str] = []
    after_hashtag = False
    for word in words:
        folded = fold_word(word)
        is_hashtag = word[0] == "#"
        # A run of hashtags is the post's tail, not part of a name.
        if (
            folded in ends
            or (is_hashtag and after_hashtag)
            or folded.startswith(("http:", "https:"))
            or folded == "http"
        ):
            break
        after_hashtag = is_hashtag
        if folded not in vocabulary.ARTICLES:
            kept.append(folded)
    del kept[_MAX_WORDS:]
    while kept and kept[-1] in ("and", "or", "of"):
        kept.pop()
    return " ".join(kept)
