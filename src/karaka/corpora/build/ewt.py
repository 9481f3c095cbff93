"""The English Web Treebank: PropBank's wordless skeletons, filled from Universal Dependencies."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import PurePosixPath

from karaka.corpora.conll import parse_block
from karaka.corpora.files import Block, split_blocks
from karaka.document import Document
from karaka.errors import InputError


def build_ewt(
    split: str, propbank: Mapping[str, bytes], treebank: Mapping[str, bytes]
) -> Iterator[Document]:
    """The sentences of an official split, less those whose lengths differ in the two sources."""
    listing = f"docs/evaluation/ewt.{split}.txt"
    if listing not in propbank:
        raise InputError(f"the copy of propbank-release has no {listing}")
    for entry in propbank[listing].decode(errors="replace").split():
        path = PurePosixPath(entry.removesuffix(".conllu"))
        skeleton = f"data/google/ewt/{path}.gold_skel"
        conllu = f"not-to-release/sources/{path.parts[0]}/{path.name}.conllu"
        if skeleton not in propbank:
            continue
        if conllu not in treebank:
            raise InputError(f"the copy of UD_English-EWT has no {conllu}")
        try:
            lines = propbank[skeleton].decode().splitlines()
            sentences = list(_read_conllu(treebank[conllu].decode()))
        except (UnicodeDecodeError, IndexError) as error:
            raise InputError(f"the copy of {skeleton} or of {conllu} is damaged") from error
        blocks = list(split_blocks(lines, skeleton))
        for first, second in _pair([len(b.rows) for b in blocks], [len(s) for s in sentences]):
            yield _fill(blocks[first], sentences[second])


def _pair(lengths: list[int], other_lengths: list[int]) -> list[tuple[int, int]]:
    """The indices of the sentences that correspond, and have as many words in both sources."""
    if len(lengths) == len(other_lengths):
        return [(i, i) for i, length in enumerate(lengths) if length == other_lengths[i]]
    # One source has split a sentence in two, which shifts those after it.
    runs = SequenceMatcher(None, lengths, other_lengths, autojunk=False).get_matching_blocks()
    return [(run.a + i, run.b + i) for run in runs for i in range(run.size)]


def _read_conllu(content: str) -> Iterator[list[tuple[str, str]]]:
    """The form and lemma of each word of each sentence, without ranges and empty nodes."""
    for sentence in content.replace("\r\n", "\n").split("\n\n"):
        rows = [line.split("\t") for line in sentence.split("\n")]
        if words := [(row[1], row[2]) for row in rows if row[0].isdigit()]:
            yield words


def _fill(block: Block, words: list[tuple[str, str]]) -> Document:
    if len(block.rows[0]) < 8:
        raise block.fault("a skeleton has at least 8 columns")
    rows = []
    for row, (form, lemma) in zip(block.rows, words, strict=True):
        # The later parts of a word that a stray space has split have no lemma of their own.
        own_lemma = "-" if row[7] == "-" else form if lemma == "_" else lemma
        rows.append([*row[:3], form, *row[4:6], own_lemma, *row[7:]])
    return parse_block(replace(block, rows=rows))
