"""CoNLL columns, through the corpus readers and writers."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from karaka.document import Document, Sentence
from karaka.errors import InputError
from karaka.records.options import WriteOptions
from karaka.records.source import Post, Source

MAX_WORDS = 5_000
"""Each predicate adds a column, so the output grows with the square of a sentence's length."""

_GIVEN_LEMMAS = "lemmas"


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
                record = source.document(Post(doc.text), None, sentences=sentences)
                lemmas = {_GIVEN_LEMMAS: [frame.lemma for frame in doc.frames]}
                yield replace(record, columns=lemmas) if given else record
        except InputError as error:
            raise InputError(str(error).replace(str(copy), source.name)) from error


def _unlabelled(sentence: Sentence, given_predicates: bool) -> Sentence:
    heads = sorted({sentence.word_range(frame.predicate)[0] for frame in sentence.frames})
    return replace(sentence, frames=(), predicates=tuple(heads) if given_predicates else None)


def within_word_limit(doc: Document) -> Document:
    """The record, with an `error` if one of its sentences is too long to write as columns."""
    from karaka.text import split

    if len(doc.text) > MAX_WORDS:
        doc = replace(doc, sentences=doc.sentences or split(doc.text))
        if (count := max((len(s.words) for s in doc.sentences), default=0)) > MAX_WORDS:
            error = f"a sentence has {count:,} words; the limit for columns is {MAX_WORDS:,}"
            return replace(doc, sentences=(), error=error)
    return doc


def conll_text(doc: Document, options: WriteOptions) -> str:
    """A record with no words leaves an empty pair of CoNLL-2012's document markers."""
    from karaka.corpora.conll import format_document
    from karaka.structures.brackets import escape_word

    doc = within_word_limit(doc)
    note = "" if doc.error is None else f"; error: {' '.join(doc.error.split())}"
    return format_document(doc) or (
        f"#begin document ({escape_word(doc.id or '-')}){note}\n#end document\n"
    )


def props_text(doc: Document, options: WriteOptions) -> str:
    from karaka.corpora.conll2005 import format_props

    if doc.error is None and (error := within_word_limit(doc).error):
        raise InputError(f"record {doc.id}: {error}")  # This format has no place to say so.
    lemmas = (doc.columns or {}).get(_GIVEN_LEMMAS)
    if lemmas and _GIVEN_LEMMAS not in options.keep and len(lemmas) == len(doc.frames):
        # The official scorer misses every argument of a target that is spelled another way.
        frames = tuple(replace(f, lemma=lemma) for f, lemma in zip(doc.frames, lemmas, strict=True))
        return format_props(replace(doc.sentences[0], frames=frames))
    return "".join(map(format_props, doc.sentences))
