"""The columns of the CoNLL-2005 shared task (Carreras and Màrquez, 2005).

A row is `[word [tag tree]] [others...] target ARGUMENTS...`. The task's scripts paste together
whichever annotations a user asks for, so columns are told apart by what they hold.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from karaka.corpora.files import Block, read_lines, split_blocks
from karaka.corpora.propositions import (
    Proposition,
    labelled_document,
    read_role_columns,
    to_propositions,
    treebank_word,
)
from karaka.document import Constituent, Document, Sentence
from karaka.structures.brackets import escape_word, spans_from_column, spans_to_column, without_root

PLACEHOLDER_WORD = "_"
_SHORT_ROLE = re.compile(r"^((?:[CR]-)*)A(?=\d|A$|M\b)")
_LONG_ROLE = re.compile(r"^((?:[CR]-)*)ARG")
_SENSE = re.compile(r"-|\d+|XX")
_TAG = re.compile(r"[A-Z]+\$?|-[LR]RB-|[^\w*\s]+")


def read_conll2005(path: Path) -> Iterator[Document]:
    """A document for each sentence. A bare props file has no words, so each is `_`."""
    for number, block in enumerate(split_blocks(read_lines(path), str(path)), 1):
        yield replace(_parse_block(block), id=str(number), source=path.name)


def _parse_block(block: Block) -> Document:
    columns = block.columns
    target = len(columns) - 1
    while target > 0 and any("*" in cell for cell in columns[target]):
        target -= 1
    lemmas = columns[target]
    heads = [row for row, lemma in enumerate(lemmas) if lemma != "-"]
    role_columns = read_role_columns(block, columns[target + 1 :], heads)
    words = columns[0] if target else [PLACEHOLDER_WORD] * len(lemmas)
    others = columns[1:target]
    senses = others.pop() if others and all(map(_SENSE.fullmatch, others[-1])) else None
    propositions = [
        Proposition(
            head,
            lemmas[head].lower(),
            f"{lemmas[head]}.{senses[head]}" if senses and senses[head].isdigit() else None,
            [span._replace(label=_SHORT_ROLE.sub(r"\1ARG", span.label)) for span in spans],
        )
        for head, spans in zip(heads, role_columns, strict=True)
    ]
    tags = next((column for column in others if all(map(_TAG.fullmatch, column))), None)
    return labelled_document(
        [treebank_word(word) for word in words],
        propositions,
        tags and tuple(map(escape_word, tags)),  # This format alone tags a bracket as itself.
        _find_tree(block, others),
    )


def _find_tree(block: Block, columns: Sequence[Sequence[str]]) -> tuple[Constituent, ...] | None:
    """The full parse: of the columns with one bracket round the sentence, the most detailed."""
    whole = []
    for column in columns:
        if any("*" in cell for cell in column):
            spans = spans_from_column(column, block.source, block.line)
            if spans and (spans[0].start, spans[0].end) == (0, len(column)):
                whole.append(spans)
    return without_root(max(whole, key=len)) if whole else None


def format_props(sentence: Sentence) -> str:
    """The sentence as the official scorer reads it, with the blank line that ends it."""
    count = len(sentence.words)
    if not count:
        return ""
    targets, role_columns = ["-"] * count, []
    for head, lemma, _, spans in to_propositions(sentence):
        target = escape_word(lemma or sentence.words[head].text.lower())
        targets[head] = PLACEHOLDER_WORD if target == "-" else target
        short = [span._replace(label=_LONG_ROLE.sub(r"\1A", span.label)) for span in spans]
        role_columns.append(spans_to_column(short, count))
    return "".join("\t".join(row) + "\n" for row in zip(targets, *role_columns, strict=True)) + "\n"
