"""Parse trees in bracket notation, as treebanks, parsers and `karaka parse` write them."""

import re
from collections.abc import Iterable, Iterator

from karaka.document import Document
from karaka.errors import InputError
from karaka.records.source import Post, Source
from karaka.structures.brackets import trees_from_brackets

TREE_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*\((?:TOP|ROOT|S1|S?\s*\([A-Z][-\w]*)\s*\(")
_TREEBANK_NOTICE = "*x*"


def read_trees(source: Source) -> Iterator[Document]:
    """Each tree as a record of ready-made words. A malformed tree spoils only its own record."""
    for line, text in _blocks(source.lines()):
        try:
            documents = [tree.to_document() for tree in trees_from_brackets(text, "")]
        except InputError as error:
            within, _, cause = str(error).removeprefix(", line ").partition(": ")
            yield source.fault(line + int(within) - 1, cause)
            continue
        for document in documents:
            yield source.document(Post(document.text), line, sentences=document.sentences)


def _blocks(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each run of lines that a bracket in the first column starts, after its line number."""
    first, block = 0, list[str]()
    for number, line in enumerate(lines, 1):
        if block and line.startswith("("):
            yield first, "".join(block)
            block = []
        if block or (line.strip() and not line.startswith(_TREEBANK_NOTICE)):
            first = first if block else number
            block.append(line)
    if block:
        yield first, "".join(block)
