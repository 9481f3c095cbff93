from itertools import pairwise, product

from karaka.structures.bio import (
    OUTSIDE,
    allowed_transitions,
    spans_to_tags,
    tag_names,
    tags_to_spans,
)

NAMES = tag_names(["who", "what"])


def test_spans_of_one_label_stay_apart():
    spans = [(0, 2, 0), (3, 4, 1), (4, 6, 1)]
    tags = spans_to_tags(spans, predicate=2, length=7)
    assert " ".join(NAMES[tag] for tag in tags) == "B-who I-who V B-what B-what I-what O"
    assert tags_to_spans(tags) == spans


def test_only_an_inside_tag_needs_a_particular_tag_before_it():
    allowed = allowed_transitions(len(NAMES))
    for (i, previous), (j, tag) in product(enumerate(NAMES), repeat=2):
        assert allowed[i, j] == (not tag.startswith("I-") or previous[2:] == tag[2:])


def test_every_allowed_sequence_is_the_tagging_of_its_spans():
    allowed = allowed_transitions(len(NAMES))
    sequences = [[*tags, 1] for tags in product([0, 2, 3, 4, 5], repeat=4)]
    sequences = [s for s in sequences if all(allowed[pair] for pair in pairwise([OUTSIDE, *s]))]
    assert len(sequences) == 153
    for tags in sequences:
        assert spans_to_tags(tags_to_spans(tags), 4, 5) == tags
