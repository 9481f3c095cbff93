"""Bare props files, which have roles but no words, set beside files that have words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter

from karaka.corpora.conll2005 import PLACEHOLDER_WORD
from karaka.corpora.propositions import labelled_document, to_propositions
from karaka.document import Document


def lacks_words(documents: Sequence[Document]) -> bool:
    return all(
        word.text == PLACEHOLDER_WORD
        for document in documents
        for sentence in document.sentences
        for word in sentence.words
    )


def share_words(
    gold: Sequence[Document], predicted: Sequence[Document]
) -> tuple[Sequence[Document], Sequence[Document]]:
    """Give a side that has no words those of the other, so that their offsets agree."""
    if len(gold) != len(predicted) or lacks_words(gold) == lacks_words(predicted):
        return gold, predicted
    if lacks_words(gold):
        return list(map(_with_words, gold, predicted)), predicted
    # The gold's tags tell modals and nouns from verbs, which a props file cannot.
    return gold, list(map(partial(_with_words, tagged=True), predicted, gold))


def _with_words(props: Document, worded: Document, *, tagged: bool = False) -> Document:
    lengths = [[len(sentence.words) for sentence in doc.sentences] for doc in (props, worded)]
    if lengths[0] != lengths[1] or len(lengths[0]) != 1:
        return props  # Pairing the two will report the mismatch.
    (sentence,) = worded.sentences
    words = [word.text for word in sentence.words]
    tags = sentence.tags if tagged else None
    in_text_order = (
        proposition._replace(spans=sorted(proposition.spans, key=attrgetter("start")))
        for proposition in to_propositions(props.sentences[0])
    )
    document = labelled_document(words, in_text_order, tags)
    return replace(props, text=document.text, sentences=document.sentences)
