"""Trees as CoNLL columns, `(S(NP*)` `(VP*))`, and in bracket notation, `(S (NP (PRP I)) ...)`.

A tree is a tuple of constituents, parents before children, without the TOP node and the tags.
Nothing here recurses, so depth is no limit.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from karaka.document import Constituent, Document, Sentence
from karaka.errors import InputError

_NO_TAG = "XX"
_ROOTS = frozenset({"", "TOP", "ROOT", "S1"})
_CELL = re.compile(r"((?:\([^()*\s]+)*)\*((?:[^()*\s]*\))*)")
_TOKEN = re.compile(r"\(\s*([^()\s]+)\s+([^()\s]+)\s*\)|\(\s*([^()\s]*)|\)|[^()\s]+")
_FUNCTION_TAGS = re.compile(r"(?<=\w)[-=].*")
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPE = re.compile(r"-[LR][RSC]B-|\\[/*]|^/[.?-]$")


class ParsedTree(NamedTuple):
    words: tuple[str, ...]
    tags: tuple[str, ...]
    tree: tuple[Constituent, ...]

    def to_document(self) -> Document:
        """An unlabelled document of one sentence, which carries the tree to a model."""
        document = Document.from_words(self.words)
        tags = None if set(self.tags) == {_NO_TAG} else self.tags
        sentences = tuple(replace(s, tags=tags, tree=self.tree) for s in document.sentences)
        return replace(document, sentences=sentences)


def escape_word(word: str) -> str:
    """The word without the spaces and round brackets that would break a tree or a column."""
    return re.sub(r"\s", "_", word).replace("(", "-LRB-").replace(")", "-RRB-") or "_"


def unescape_word(word: str) -> str:
    """Undo the treebanks' escapes, such as `-LRB-`, `1\\/2` and `/.`."""
    return _ESCAPE.sub(lambda match: _BRACKETS.get(match[0], match[0][1]), word)


def spans_from_column(
    cells: Sequence[str], source: str = "column", first_line: int = 1
) -> tuple[Constituent, ...]:
    """Every bracket of a column, in the order of opening. Errors count lines from `first_line`."""
    spans: list[Constituent] = []
    unclosed: list[int] = []
    for index, cell in enumerate(cells):
        if cell == "*":
            continue
        match = _CELL.fullmatch(cell)
        if match is None:
            cause = f"expected brackets round a star, such as '(NP*)', but found {cell!r}"
            raise InputError.at(source, first_line + index, cause)
        for label in match[1].split("(")[1:]:
            unclosed.append(len(spans))
            spans.append(Constituent(label, index, index))
        for _ in range(match[2].count(")")):
            if not unclosed:
                cause = f"{cell!r} closes a bracket that is not open"
                raise InputError.at(source, first_line + index, cause)
            position = unclosed.pop()
            spans[position] = spans[position]._replace(end=index + 1)
    if unclosed:
        label, start, _ = spans[unclosed[-1]]
        raise InputError.at(source, first_line + start, f"'({label}' is never closed")
    return tuple(spans)


def spans_to_column(spans: Sequence[Constituent], word_count: int) -> list[str]:
    """The inverse of `spans_from_column`."""
    return [
        "".join(f"({label}" for label in labels) + "*" + ")" * closed
        for labels, closed in _brackets_by_word(spans, word_count)
    ]


def tree_from_column(
    cells: Sequence[str], source: str = "tree", first_line: int = 1
) -> tuple[Constituent, ...]:
    return without_root(spans_from_column(cells, source, first_line))


def tree_to_column(tree: Sequence[Constituent], word_count: int) -> list[str]:
    return spans_to_column(_with_root(tree, word_count), word_count)


def tree_to_brackets(
    tree: Sequence[Constituent], words: Sequence[str], tags: Sequence[str] | None = None
) -> str:
    """One line of bracket notation under a TOP node. Without tags, each word is tagged XX."""
    brackets = _brackets_by_word(_with_root(tree, len(words)), len(words))
    return " ".join(
        "".join(f"({label} " for label in labels)
        + f"({escape_word(tag)} {escape_word(word)})"
        + ")" * closed
        for (labels, closed), word, tag in zip(
            brackets, words, tags or [_NO_TAG] * len(words), strict=True
        )
    )


class _OpenPhrase(NamedTuple):
    position: int
    offset: int


def sentence_to_brackets(sentence: Sentence) -> str:
    words = [word.text for word in sentence.words]
    return tree_to_brackets(sentence.tree or (), words, sentence.tags)


def trees_from_brackets(text: str, source: str = "tree") -> Iterator[ParsedTree]:
    """Each tree of a text in bracket notation, without empty elements and function tags."""

    def fault(offset: int, cause: str) -> InputError:
        return InputError.at(source, text.count("\n", 0, offset) + 1, cause)

    words: list[str] = []
    tags: list[str] = []
    spans: list[Constituent] = []
    unclosed: list[_OpenPhrase] = []
    for token in _TOKEN.finditer(text):
        tag, word, label = token.groups()
        if tag is not None:
            if tag != "-NONE-":
                words.append(unescape_word(word))
                tags.append(tag)
        elif label is not None:
            unclosed.append(_OpenPhrase(len(spans), token.start()))
            spans.append(Constituent(_FUNCTION_TAGS.sub("", label), len(words), len(words)))
        elif token[0] != ")":
            raise fault(token.start(), f"{token[0]!r} is not inside a '(TAG word)' pair")
        elif not unclosed:
            raise fault(token.start(), "')' closes a bracket that is not open")
        else:
            position = unclosed.pop().position
            spans[position] = spans[position]._replace(end=len(words))
        if not unclosed:
            tree = without_root([span for span in spans if span.start < span.end])
            yield ParsedTree(tuple(words), tuple(tags), tree)
            words, tags, spans = [], [], []
    if unclosed:
        phrase = unclosed[-1]
        raise fault(phrase.offset, f"'({spans[phrase.position].label}' is never closed")


def tree_from_brackets(text: str, source: str = "tree") -> ParsedTree:
    """The one tree that the text holds."""
    trees = list(trees_from_brackets(text, source))
    if len(trees) != 1:
        raise InputError.at(source, None, f"expected one tree, but found {len(trees)}")
    return trees[0]


def _with_root(tree: Sequence[Constituent], word_count: int) -> list[Constituent]:
    return [Constituent("TOP", 0, word_count), *tree] if word_count else list(tree)


def without_root(spans: Sequence[Constituent]) -> tuple[Constituent, ...]:
    """The spans, less the wrapper that treebanks put round each tree."""
    return tuple(spans[1:] if spans and spans[0].label in _ROOTS else spans)


def _brackets_by_word(spans: Sequence[Constituent], word_count: int) -> list[tuple[list[str], int]]:
    """For each word, the labels that open before it and how many brackets close after it."""
    opened: list[list[str]] = [[] for _ in range(word_count)]
    closed = [0] * word_count
    ends = [word_count]
    for label, start, end in sorted(spans, key=lambda span: (span.start, -span.end)):
        while len(ends) > 1 and ends[-1] <= start:
            ends.pop()
        if not 0 <= start < end <= ends[-1]:
            raise InputError(f"{label} over words {start} to {end} does not nest in the tree")
        ends.append(end)
        opened[start].append(label)
        closed[end - 1] += 1
    return list(zip(opened, closed, strict=True))
