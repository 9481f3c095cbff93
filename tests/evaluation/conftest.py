from dataclasses import replace

import pytest

from karaka.document import QUESTIONS, Argument, Document, Frame


@pytest.fixture
def labelled():
    """Build a sentence from frames such as `(1, [("ARG0", 0, 1)], {"kind": "noun"})`.

    An argument is a label, a range of words and perhaps a score. A label is a role, a question,
    or both as `"ARG0 who"`.
    """

    def build(text, *frames, **sentence_fields):
        document = Document.from_words(text.split())
        (sentence,) = document.sentences

        def argument(labels, first, last, score=None):
            start, end = sentence.words[first].start, sentence.words[last - 1].end
            role = next((label for label in labels.split() if label not in QUESTIONS), None)
            question = next((label for label in labels.split() if label in QUESTIONS), None)
            return Argument(text[start:end], start, end, role, question, score)

        def frame(head, arguments=(), fields=None):
            spans = tuple(argument(*item) for item in arguments)
            return Frame(sentence.words[head], arguments=spans, **(fields or {}))

        built = tuple(frame(*item) for item in frames)
        return replace(document, sentences=(replace(sentence, frames=built, **sentence_fields),))

    return build


@pytest.fixture
def counts():
    """A score as (correct, excess, missed)."""
    return lambda score: (score.correct, score.excess, score.missed)
