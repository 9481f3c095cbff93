"""Words, in the conventions of the English Web Treebank."""

from functools import cache, lru_cache

import regex

from karaka.document import Span
from karaka.text import lexicon
from karaka.text.posts import EMOJI, HASHTAG, LETTER, LINK, MARK, MENTION

_LONGEST_CACHED = 40
_SPECIAL = frozenset(lexicon.FUSED) | frozenset(lexicon.AMBIGUOUS)

Cuts = tuple[tuple[str, int, int], ...]


def split_words(text: str) -> tuple[Span, ...]:
    """The words of a text, in order, without regard to sentences."""
    words: list[Span] = []
    chunks = text.split()
    end = 0
    for index, chunk in enumerate(chunks):
        start = text.find(chunk, end)
        end = start + len(chunk)
        if chunk.isalpha() and chunk.isascii() and chunk.lower() not in _SPECIAL:
            words.append(Span(chunk, start, end))
            continue
        cuts = _cut_cached(chunk) if len(chunk) <= _LONGEST_CACHED else _cut(chunk)
        if index + 1 < len(chunks):
            cuts = _recut(cuts, chunks[index + 1])
        for word, first, last in cuts:
            words.append(Span(word, start + first, start + last))
    return tuple(words)


def _recut(cuts: Cuts, following: str) -> Cuts:
    if not cuts:
        return cuts
    word, start, end = cuts[-1]
    if word == ".":
        if following[0].isdigit() and len(cuts) > 1:
            before, first, _ = cuts[-2]
            if before.lower() in lexicon.NUMBER_ABBREVIATIONS:
                return (*cuts[:-2], (before + word, first, end))
    elif word != "ID" and (entry := lexicon.AMBIGUOUS.get(word.lower())):
        at, clues = entry
        if following.lower().rstrip(".,!?") in clues:
            return (*cuts[:-1], (word[:at], start, start + at), (word[at:], start + at, end))
    return cuts


def _cut(chunk: str) -> Cuts:
    cuts = []
    for match in _word_pattern().finditer(chunk):
        start, end = match.span()
        for length in _lengths(match[0]) if match.lastgroup == "plain" else (end - start,):
            cuts.append((chunk[start : start + length], start, start + length))
            start += length
    return tuple(cuts)


_cut_cached = lru_cache(maxsize=2**15)(_cut)
_APOSTROPHES = str.maketrans("’‘`´ʼ", "'''''")
_CLITICS = ("n't", "'s", "'m", "'d", "'re", "'ve", "'ll")


def _lengths(word: str) -> tuple[int, ...]:
    word = word.translate(_APOSTROPHES)
    end = len(word)
    clitics: list[int] = []
    while end > 2 or (end == 2 and not clitics):
        tail = word[max(end - 3, 0) : end].lower()
        size = next((len(c) for c in _CLITICS if tail.endswith(c)), 0)
        if not 0 < size < end:
            break
        clitics.append(size)
        end -= size
    return (*lexicon.FUSED.get(word[:end].lower(), (end,)), *reversed(clitics))


def _any_of(words: frozenset[str]) -> str:
    return "|".join(sorted(words)).replace(".", r"\.")


@cache
def _word_pattern() -> regex.Pattern[str]:
    letters = rf"{LETTER}[{LETTER}{MARK}\u00ad\u200c]*+"
    capital = _any_of(frozenset(map(str.title, lexicon.CAPITAL_ABBREVIATIONS)))
    alternatives = [
        EMOJI,
        LINK,
        MENTION,
        HASHTAG,
        rf"(?:(?i:{_any_of(lexicon.ABBREVIATIONS)})|{capital})\.(?!\.)",
        r"(?:[A-Za-z]\.){2,9}(?!\w|\.)|(?:[A-Za-z]\.){1,9}[A-Za-z]\b|[A-HJ-Z]\.(?!\.)",
        r"(?i:w/o|b/c|n/a|a/c|c/o)\b|[wW]/",
        r"(?:\d{3}[-.]){1,2}\d{4}\b|\d-\d{3}-\d{3}-\d{4}\b|\d{1,4}-\d\d?-\d{2,4}\b",
        r"(?:\d++(?:[.,:/]\d++)*+)(?=(?i:[ap]\.?m|k|m|mm|bn|km|cm|kg|g|mg|gb|mb|mph|ft|lbs?|oz|hrs?|mins?|yrs?|years?|days?)\b)",
        r"\d++(?:[.,:/]\d++)++|(?<![\w.])\.\d++|\d++['’]s\b|(?<!\w)['’]\d\ds?\b",
        r"(?i:['’](?:s|m|d|re|ve|ll|em|til|cause)\b(?!['’]))",
        rf"(?P<plain>(?i:(?:{_any_of(lexicon.PREFIXES)})-(?={LETTER})){{0,3}}{letters}"
        rf"(?:(?:['’‘`´]|_++|(?<=\p{{Lu}})&(?=\p{{Lu}})|\*++){letters})*+)",
        r"&(?:amp|lt|gt|quot|#\d{1,6});",
        r"[.!?…]++|[-=]++>?|''|``",
        r"(?P<repeated>[*_~+<>$#,/\\^|—])(?P=repeated)*+",
        r"[^\p{Cf}\p{Cc}\ufe0e\ufe0f]\p{M}*+",
    ]
    return regex.compile("|".join(alternatives), regex.V1)
