"""The Manually Annotated Sub-Corpus, from a local file in `gold_conll` columns."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from karaka.corpora.build.lemmas import fit_lemma
from karaka.corpora.conll import parse_block
from karaka.corpora.files import Block, read_lines, split_blocks
from karaka.corpora.rolesets import Roleset
from karaka.document import Document, Frame

_NEWS_DOCUMENTS = "Article247_"


def build_masc(path: Path, rolesets: Mapping[str, Roleset]) -> dict[str, list[Document]]:
    """The train and dev sentences. MASC has no official split, so its news is set aside."""
    splits: dict[str, list[Document]] = {"train": [], "dev": []}
    for block in split_blocks(read_lines(path), str(path)):
        document = parse_block(_without_unbalanced_tree(block))
        (sentence,) = document.sentences
        frames = tuple(_with_own_lemma(frame, rolesets) for frame in sentence.frames)
        split = "dev" if (document.source or "").startswith(_NEWS_DOCUMENTS) else "train"
        splits[split].append(replace(document, sentences=(replace(sentence, frames=frames),)))
    return splits


def _without_unbalanced_tree(block: Block) -> Block:
    """One sentence's tree is never closed, though its roles are sound."""
    tree = "".join(cell for row in block.rows for cell in row[5:6])
    if tree.count("(") == tree.count(")"):
        return block
    return replace(block, rows=[[*row[:5], "-", *row[6:]] for row in block.rows])


def _with_own_lemma(frame: Frame, rolesets: Mapping[str, Roleset]) -> Frame:
    """The file's lemma column names the frame file, which may be another word's."""
    if frame.roleset is None:
        return frame
    lemma = fit_lemma(frame.predicate.text, frame.kind, frame.roleset, rolesets.get(frame.roleset))
    return replace(frame, lemma=lemma)
