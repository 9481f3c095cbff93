"""`gold_conll` columns, in the layouts of the PropBank release and of CoNLL-2012.

Both begin `document number index word tag tree lemma`. PropBank goes on `roleset ARGUMENTS...`,
and CoNLL-2012 `frameset sense speaker entities ARGUMENTS... coreference`.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from karaka.corpora.conll2005 import format_props
from karaka.corpora.files import Block, read_lines, split_blocks
from karaka.corpora.propositions import (
    Proposition,
    labelled_document,
    read_role_columns,
    to_propositions,
    treebank_word,
)
from karaka.document import Document, Sentence
from karaka.structures.brackets import (
    escape_word,
    spans_to_column,
    tree_from_column,
    tree_to_column,
    unescape_word,
)

__all__ = ["format_document", "format_props", "format_sentence", "parse_block", "read_conll"]

_UNKNOWN_LEMMA = "_"


def read_conll(path: Path) -> Iterator[Document]:
    """A document for each sentence, with `source` the name in the first column."""
    for number, block in enumerate(split_blocks(read_lines(path), str(path)), 1):
        if all(row[3:4] == ["[WORD]"] for row in block.rows):
            raise block.fault("a skeleton, with [WORD] for every word: fill in its words first")
        yield replace(parse_block(block), id=str(number))


def parse_block(block: Block) -> Document:
    """One sentence, in either layout."""
    columns = block.columns
    if len(columns) < 8:
        raise block.fault(f"gold_conll has at least 8 columns, but this has {len(columns)}")
    names, _, indices, words, tags, tree, lemmas, rolesets, *role_columns = columns
    for row, index in enumerate(indices):
        if index != str(row):
            raise block.fault(f"expected word number {row} in column 3, but found {index!r}", row)
    if len(columns) >= 12 and not any("*" in cell for cell in role_columns[0]):
        # CoNLL-2012 also gives lemmas to words that have a sense but no frame.
        heads = [row for row, frameset in enumerate(rolesets) if frameset != "-"]
        rolesets = tuple(map("{}.{}".format, lemmas, rolesets))
        role_columns = role_columns[3:-1]
        words = tuple(map(treebank_word, words))
    else:
        heads = [row for row, lemma in enumerate(lemmas) if (lemma, rolesets[row]) != ("-", "-")]
        words = tuple(map(unescape_word, words))
    propositions = [
        Proposition(
            head,
            None if lemmas[head] in ("-", _UNKNOWN_LEMMA) else unescape_word(lemmas[head]).lower(),
            None if rolesets[head] == "-" else rolesets[head],
            spans,
        )
        for head, spans in zip(heads, read_role_columns(block, role_columns, heads), strict=True)
    ]
    has_tree = not set(tree) <= {"-", "*"}
    document = labelled_document(
        words,
        propositions,
        None if set(tags) == {"-"} else tags,
        tree_from_column(tree, block.source, block.line) if has_tree else None,
    )
    return replace(document, source=names[0])


def format_sentence(sentence: Sentence, name: str = "-", number: int = 0) -> str:
    """The sentence in the PropBank layout, with the blank line that ends it.

    A missing tag, tree or roleset is written as `-`. Arguments with no role are left out.
    """
    count = len(sentence.words)
    if not count:
        return ""
    lemmas, rolesets, role_columns = ["-"] * count, ["-"] * count, []
    for head, lemma, roleset, spans in to_propositions(sentence):
        lemmas[head] = escape_word(lemma) if lemma and lemma != "-" else _UNKNOWN_LEMMA
        rolesets[head] = escape_word(roleset or "-")
        role_columns.append(spans_to_column(spans, count))
    rows = zip(
        map(str, range(count)),
        (escape_word(word.text) for word in sentence.words),
        sentence.tags or ["-"] * count,
        ["-"] * count if sentence.tree is None else tree_to_column(sentence.tree, count),
        lemmas,
        rolesets,
        *role_columns,
        strict=True,
    )
    prefix = f"{escape_word(name)}\t{number}\t"
    return "".join(prefix + "\t".join(row) + "\n" for row in rows) + "\n"


def format_document(document: Document, name: str | None = None) -> str:
    """Every sentence of the document, under `name` or else the document's id."""
    return "".join(
        format_sentence(sentence, name or document.id or "-", number)
        for number, sentence in enumerate(document.sentences)
    )
