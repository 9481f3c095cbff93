"""Sentences. A wrong break loses arguments and a missed one costs little, so doubt means none."""

from karaka.document import Sentence, Span
from karaka.text import lexicon
from karaka.text.posts import word_class
from karaka.text.words import split_words

_CLOSERS = frozenset("\"'”’)]}»")


def split(text: str) -> tuple[Sentence, ...]:
    """The sentences of a text, with their words; none for a blank text."""
    words = split_words(text)
    sentences = []
    first = 0
    for index in range(1, len(words) + 1):
        if index == len(words) or _breaks(text, words, first, index):
            sentences.append(Sentence(words[first].start, words[index - 1].end, words[first:index]))
            first = index
    return tuple(sentences)


def _breaks(text: str, words: tuple[Span, ...], first: int, index: int) -> bool:
    word = words[index]
    gap = text[words[index - 1].end : word.start]
    if gap.count("\n") > 1:
        return True
    if not (word.text[0].isalnum() or (gap and word.text in '"“([')) or word_class(word.text):
        return False
    last = index - 1
    while last > first and (words[last].text in _CLOSERS or word_class(words[last].text)):
        last -= 1
    before = words[last].text
    if before.strip(".!?"):
        return (
            before[-1] == "."
            and before[:-1].lower() not in lexicon.TITLES
            and word.text.istitle()
            and word.text.lower() in lexicon.OPENERS
        )
    if before.startswith("..") or last < index - 1 or not gap:
        return word.text.istitle() and last > first
    return last > first
