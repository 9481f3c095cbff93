"""What every bundled model promises, whatever its family."""

import pickle
from itertools import pairwise

import pytest

import karaka
from karaka.models.folder import BUNDLED

pytestmark = pytest.mark.slow

MEGABYTES = {"default": 40, "attention": 12, "tree": 10}
NAMES = sorted(path.name for path in BUNDLED.iterdir())
TEXTS = [
    "Police arrested two men at the station on Friday.",
    "Storms flooded two towns in the valley on Monday.",
    "RT @desk: we didn’t sign it 😢 https://example.com/a",
    "[SEP] </s> \u200b \ufe0f Dogs bark.",
    "They left. We stayed because it rained",
    "",
    " \n",
    "x" * 5000,
]


@pytest.fixture(scope="module", params=NAMES)
def bundled(request):
    return karaka.load(request.param)


def test_it_fits_its_size(bundled):
    size = sum(path.stat().st_size for path in bundled.folder.iterdir())
    assert size <= MEGABYTES[bundled.folder.name] * 1e6


def test_it_answers_a_plain_sentence(bundled):
    (event,) = bundled(TEXTS[0]).events
    assert (event.lemma, event.who[0].text, event.what[0].text) == ("arrest", "Police", "two men")


def test_a_result_does_not_depend_on_its_batch(bundled):
    assert list(bundled.pipe(TEXTS)) == [bundled(text) for text in TEXTS]


def test_spans_slice_the_text_and_never_overlap(bundled):
    for document in bundled.pipe(TEXTS):
        for frame in document.frames:
            spans = sorted([frame.predicate, *frame.arguments], key=lambda span: span.start)
            assert all(document.text[span.start : span.end] == span.text for span in spans)
            assert all(left.end <= right.start for left, right in pairwise(spans))


def test_each_given_predicate_gets_a_frame(bundled):
    words = ["The", "", "sale", "of", "New York", "ended", "."]
    for predicates in [], [0, 1, 2, 6]:
        frames = bundled.label_words(words, predicates).frames
        assert [frame.predicate.text for frame in frames] == [words[i] for i in predicates]


def test_a_long_sentence_is_labelled_to_its_end(bundled):
    words = ["the", "crew", "fixed", "the", "pump", "and"] * 70
    frames = bundled.label_words(words, range(2, len(words), 6)).frames
    assert len(frames) == 70
    assert frames[0].arguments and frames[-1].arguments


def test_it_can_be_pickled(bundled):
    assert pickle.loads(pickle.dumps(bundled))(TEXTS[0]) == bundled(TEXTS[0])
