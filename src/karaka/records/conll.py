"""CoNLL columns, through the corpus readers and writers."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from karaka.document import Document, Sentence
from karaka.errors import InputError
from karaka.records.options import WriteOptions
from karaka.records.source import Post, Source


def read_conll(source: Source) -> Iterator[Document]:
    """Each sentence as a record of ready-made words, without its labels."""
    from karaka.corpora import read_corpus

    with TemporaryDirectory() as folder:
        # The corpus reader goes over its file more than once, which a pipe does not allow.
        copy = Path(folder, "columns")
        with copy.open("w", encoding="utf-8", errors="surrogateescape") as file:
            file.writelines(source.lines())
        try:
            for doc in read_corpus(copy):
                given = source.options.given_predicates
                sentences = tuple(_unlabelled(sentence, given) for sentence in doc.sentences)
                yield source.document(Post(doc.text), None, sentences=sentences)
        except InputError as error:
            raise InputError(str(error).replace(str(copy), source.name)) from error


def _unlabelled(sentence: Sentence, given_predicates: bool) -> Sentence:
    heads = sorted({sentence.word_range(frame.predicate)[0] for frame in sentence.frames})
    return replace(sentence, frames=(), predicates=tuple(heads) if given_predicates else None)


def conll_text(doc: Document, options: WriteOptions) -> str:
    from karaka.corpora.conll import format_document

    return format_document(doc)


def props_text(doc: Document, options: WriteOptions) -> str:
    from karaka.corpora.conll2005 import format_props

    return "".join(map(format_props, doc.sentences))
