"""Labelled bracket F1, by the conventions of evalb with its COLLINS.prm."""

import re
from collections.abc import Sequence
from itertools import accumulate

from karaka.document import Document, Sentence
from karaka.errors import InputError
from karaka.evaluation.counts import Item, Scores, add_up, compare
from karaka.evaluation.pairing import pair_documents

_DELETED_TAGS = {",", ":", "``", "''", ".", "-NONE-"}
_FUNCTION_TAGS = re.compile(r"(?<=.)[-=].*")


def score_brackets(gold: Sequence[Document], predicted: Sequence[Document]) -> Scores:
    """Score the phrases of every sentence that has a gold tree, whatever its length.

    Punctuation, going by the gold tags, is deleted first. TOP and the tags are not brackets,
    function tags are dropped, PRT counts as ADVP, and repeated brackets match one to one.
    """
    scores = []
    for number, (wanted, found) in enumerate(pair_documents(gold, predicted), 1):
        if not same_words(wanted, found):
            raise InputError(f"record {number}: trees over different words cannot be compared")
        for sentence, parsed in zip(wanted.sentences, found.sentences, strict=True):
            if sentence.tree is not None:
                tags = sentence.tags or [""] * len(sentence.words)
                position = list(accumulate((tag not in _DELETED_TAGS for tag in tags), initial=0))
                scores += compare(_brackets(sentence, position), _brackets(parsed, position))
    return Scores(add_up(scores))


def same_words(one: Document, other: Document) -> bool:
    return [s.words for s in one.sentences] == [s.words for s in other.sentences]


def _brackets(sentence: Sentence, position: Sequence[int]) -> list[Item]:
    """`position[i]` is the number of words before word `i` that are not punctuation."""
    brackets: list[Item] = []
    for label, start, end in sentence.tree or ():
        if position[start] < position[end]:
            label = _FUNCTION_TAGS.sub("", label)
            brackets.append(("ADVP" if label == "PRT" else label, (position[start], position[end])))
    return brackets
