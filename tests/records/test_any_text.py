"""Any text, from a file through the bundled model to every format."""

import io
import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import karaka
from karaka.records import OUTPUT_FORMATS, read_stream, write_stream
from karaka.views.terminal import TerminalView

pytestmark = pytest.mark.slow

PIECES = [
    "Ana ",
    "didn't ",
    "give ",
    "up ",
    "the keys ",
    "in Rome",
    ". ",
    "\n",
    "@bo ",
    "👩‍🔬",
    "\u200b",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=25).map("".join)


@pytest.fixture(scope="module")
def labeler():
    return karaka.load(threads=1)


def check_spans(doc):
    for sentence in doc.sentences:
        for frame in sentence.frames:
            for span in (frame.predicate, *frame.arguments):
                assert doc.text[span.start : span.end] == span.text
            assert all(a.end <= b.start for a, b in pairwise(frame.arguments))


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(TEXTS, min_size=4, max_size=8))
def test_spans_slice_back_and_never_overlap(labeler, texts):
    file = io.BytesIO("\n".join(json.dumps({"text": text}) for text in texts).encode())
    docs = list(labeler.pipe(read_stream(file, "a.jsonl")))
    assert [(doc.text, doc.error) for doc in docs] == [(text, None) for text in texts]
    for doc in docs:
        check_spans(doc)
        assert "\x1b" not in TerminalView().render(doc)
    for format in OUTPUT_FORMATS:
        write_stream(docs, io.BytesIO(), format)


@pytest.mark.parametrize(
    "text",
    ["a" * 100_000, "😀" * 2000, "they came and saw and " * 150],
    ids=["one word", "emoji", "no full stop"],
)
def test_endless_texts(labeler, text):
    [doc] = labeler.pipe(read_stream(io.BytesIO(text.encode()), "a.txt"))
    check_spans(doc)
    assert doc.sentences[-1].end == len(text.rstrip())
