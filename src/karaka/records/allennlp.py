"""The input and output of AllenNLP's SRL predictor: one sentence a record, one BIO tag a word."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from karaka.document import Document, Sentence
from karaka.records.options import WriteOptions

MAX_WORDS = 5_000
"""Each verb repeats every word, so the output grows with the square of a record's length."""

_VERB_KINDS = ("verb", "auxiliary")


def as_one_sentence(doc: Document) -> Document:
    """The record with its whole text as one sentence, or with an `error` if it is too long."""
    from karaka.text import split_words

    if not doc.sentences and (words := split_words(doc.text)):
        doc = replace(doc, sentences=(Sentence(words[0].start, words[-1].end, words),))
    if (count := sum(len(sentence.words) for sentence in doc.sentences)) > MAX_WORDS:
        error = (
            f"the sentence has {count:,} words; the limit for AllenNLP's format is {MAX_WORDS:,}"
        )
        return replace(doc, sentences=(), error=error)
    return doc


def prediction(doc: Document) -> dict[str, Any]:
    """A labelled document as AllenNLP's `verbs` and `words`."""
    spans = [word for sentence in doc.sentences for word in sentence.words]
    words = [span.text for span in spans]
    # Unlike a search by offset, these also find a given word that is empty.
    firsts = {span.start: index for index, span in enumerate(spans)}
    lasts = {span.end: index for index, span in enumerate(spans)}
    verbs = []
    for sentence in doc.sentences:
        for frame in sentence.frames:
            if frame.kind not in _VERB_KINDS and sentence.predicates is None:
                continue
            tags = ["O"] * len(words)
            for argument in frame.arguments:
                if argument.role is not None:
                    first, last = firsts[argument.start], lasts[argument.end]
                    tags[first] = f"B-{argument.role}"
                    tags[first + 1 : last + 1] = [f"I-{argument.role}"] * (last - first)
            tags[firsts[frame.predicate.start]] = "B-V"
            verbs.append(
                {"verb": frame.predicate.text, "description": describe(words, tags), "tags": tags}
            )
    return {"verbs": verbs, "words": words}


def describe(words: Sequence[str], tags: Sequence[str]) -> str:
    """The words with their roles in brackets: "[ARG0: Dogs] [V: bark] ."."""
    parts = []
    for word, tag, following in zip(words, tags, [*tags, "O"][1:], strict=True):
        opening = f"[{tag[2:]}: " if tag.startswith("B-") else ""
        closing = "]" if tag != "O" and not following.startswith("I-") else ""
        parts.append(opening + word + closing)
    return " ".join(parts)


def allennlp_data(doc: Document, options: WriteOptions) -> dict[str, Any]:
    """One line of the output file. Only a bad record or `--keep` adds to AllenNLP's fields."""
    data = prediction(doc)
    if doc.columns:
        data["columns"] = doc.columns
    if doc.error is not None:
        data |= {"id": doc.id, "source": doc.source, "line": doc.line, "error": doc.error}
    return data
