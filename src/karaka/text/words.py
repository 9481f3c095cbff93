"""Words, in the conventions of the English Web Treebank.

No word holds white space, so the text is first cut into the chunks between spaces. Most chunks
are one plain word; the rest go through a pattern, and the short ones' cuts are remembered.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

import regex

from karaka.document import Span
from karaka.text import lexicon
from karaka.text.posts import EMOJI, HASHTAG, LETTER, LINK, MARK, MENTION

_LONGEST_CACHED = 40
_NOT_PLAIN = frozenset(lexicon.FUSED) | frozenset(lexicon.AMBIGUOUS)
_APOSTROPHES = str.maketrans("’‘`´ʼ", "'''''")
_CLITICS = ("n't", "'s", "'m", "'d", "'re", "'ve", "'ll")

# Each word of a chunk, with its offset in the chunk.
_Cuts = tuple[tuple[str, int], ...]


def split_words(text: str) -> tuple[Span, ...]:
    """The words of a text, in order, without regard to sentences.

    Every visible character is in exactly one word.
    """
    words: list[Span] = []
    chunks = text.split()
    end = 0
    for index, chunk in enumerate(chunks):
        start = text.find(chunk, end)
        end = start + len(chunk)
        if chunk.isalpha() and chunk.isascii() and chunk.lower() not in _NOT_PLAIN:
            words.append(Span(chunk, start, end))
            continue
        cuts = _cut_cached(chunk) if len(chunk) <= _LONGEST_CACHED else _cut(chunk)
        if cuts and index + 1 < len(chunks):
            cuts = _recut_in_context(cuts, chunks, index)
        for word, offset in cuts:
            words.append(Span(word, start + offset, start + offset + len(word)))
    return tuple(words)


def _recut_in_context(cuts: _Cuts, chunks: list[str], index: int) -> _Cuts:
    """Settles the ends of chunks that only their neighbours decide: "No. 5", "its a"."""
    word, offset = cuts[-1]
    if word == "." and len(cuts) > 1 and chunks[index + 1][0].isdigit():
        stem, offset = cuts[-2]
        if stem.lower() in lexicon.NUMBER_ABBREVIATIONS and chunks[index].endswith(stem + word):
            return (*cuts[:-2], (stem + word, offset))
    elif word.lower() in lexicon.AMBIGUOUS and word != "ID":
        at, clues = lexicon.AMBIGUOUS[word.lower()]
        before = chunks[index - 1].lower() if index else ""
        following = chunks[index + 1].lower().rstrip(".,!?")
        if before not in lexicon.BEFORE_ORDINARY and (
            following in clues
            or (
                word.lower() == "its"
                and following in lexicon.QUALITIES
                and _ends(chunks, index + 1)
            )
        ):
            return (*cuts[:-1], (word[:at], offset), (word[at:], offset + at))
    return cuts


def _ends(chunks: list[str], index: int) -> bool:
    """Whether the adjective in this chunk ends its phrase."""
    return (
        index + 1 == len(chunks)
        or chunks[index][-1] in ".!?"
        or chunks[index + 1].lower() in lexicon.AFTER_QUALITY
    )


def _cut(chunk: str) -> _Cuts:
    cuts = []
    for match in _word_pattern().finditer(chunk):
        start, end = match.span()
        for length in _part_lengths(match[0]) if match.lastgroup == "plain" else (end - start,):
            cuts.append((chunk[start : start + length], start))
            start += length
    return tuple(cuts)


_cut_cached = lru_cache(maxsize=2**15)(_cut)


def _part_lengths(word: str) -> tuple[int, ...]:
    """The lengths of the words in a run of letters and apostrophes: should|n't|'ve, gon|na."""
    word = word.translate(_APOSTROPHES)
    end = len(word)
    clitics = []
    # The first letter is left out so that some stem always remains.
    while (tail := word[max(end - 3, 1) : end].lower()).endswith(_CLITICS):
        clitics.append(next(len(clitic) for clitic in _CLITICS if tail.endswith(clitic)))
        end -= clitics[-1]
    return (*lexicon.FUSED.get(word[:end].lower(), (end,)), *reversed(clitics))


def _any_of(words: Iterable[str]) -> str:
    return "(?:" + "|".join(sorted(words)).replace(".", r"\.") + ")"


@cache
def _word_pattern() -> regex.Pattern[str]:
    """The first alternative that matches wins. None may scan without bound and then fail, unless
    a later one takes all that it scanned."""
    letters = rf"{LETTER}[{LETTER}{MARK}\u00ad\u200c\u2060]*+"
    joiner = r"(?:['’‘`´]|_++|\*++|(?<=\p{Lu})&(?=\p{Lu}))"
    prefixes = rf"(?i:{_any_of(lexicon.PREFIXES)}[-‐‑](?={LETTER})){{0,3}}"
    capitals = _any_of(map(str.title, lexicon.CAPITAL_ABBREVIATIONS))
    alternatives = [
        EMOJI,
        LINK,
        MENTION,
        HASHTAG,
        # Abbreviations and initials, which leave their stop to an ellipsis.
        rf"(?:(?i:{_any_of(lexicon.ABBREVIATIONS)})|{capitals})\.(?!\.\.)",
        r"(?:[A-Za-z]\.){2,9}(?!\w|\.\.)|(?:[A-Za-z]\.){1,9}[A-Za-z]\b|[A-HJ-Z]\.(?!\.)",
        r"(?i:w/o(?:ut)?|b/c|b/t|n/a|a/c|c/o|s/o)\b|[wW]/",
        rf"{LETTER}[\w-]{{0,63}}+\.(?i:{_any_of(lexicon.FILE_ENDINGS)})\b",
        # Telephone numbers and dates, then amounts, times and years.
        r"(?:\d-)?(?:\d{3}[-./]){1,2}\d{4}\b|\d{1,4}-\d\d?-\d{2,4}\b|\d{5}-\d{4}\b",
        rf"\d++(?:[.,:/]\d++)*+(?=(?i:{_any_of(lexicon.UNITS)})\b)",
        r"\d++(?:[.,:/]\d++)++|(?<![\w.])\.\d++|\d++['’]s\b|(?<!\w)['’]\d\ds?\b",
        # A clitic after a mention or an abbreviation, or standing alone.
        r"(?i:['’](?:s|m|d|re|ve|ll|em|til|cause)\b(?!['’]))",
        rf"(?P<plain>{prefixes}{letters}(?:{joiner}{letters})*+)",
        r"&(?:amp|lt|gt|quot|#\d{1,6});",
        r"[.!?…]++|(?:<(?=-))?[-=]++>*+|''|``|’’|‘[‘’]",
        r"(?P<repeated>[*_~+<>$#,/\\^|—])(?P=repeated)*+",
        # Any other character, unless it is invisible.
        r"[^\p{Cf}\p{Cc}\ufe0e\ufe0f]\p{M}*+",
    ]
    return regex.compile("|".join(alternatives), regex.V1)
