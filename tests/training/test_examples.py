from random import Random

import pytest
import torch

from karaka.corpora.answers import parse_answers
from karaka.corpora.propositions import Proposition, labelled_document
from karaka.corpora.rolesets import Role, Roleset
from karaka.document import Constituent
from karaka.training.examples import gold_examples
from karaka.training.noise import add_noise, run_on
from karaka.training.transformer.loss import belief_loss


def example_of(tagged, head, roleset, spans, annotates="all", rolesets=None):
    words, tags = zip(*(item.split("/") for item in tagged.split()), strict=True)
    ranges = [Constituent("V", head, head + 1), *(Constituent(*span) for span in spans)]
    proposition = Proposition(head, roleset.partition(".")[0], roleset, ranges)
    document = labelled_document(words, [proposition], tags)
    return next(gold_examples(document, annotates, rolesets or {}))


def questions(example):
    return [set(span.questions) for span in example.predicates[0].spans]


def test_the_subject_of_an_active_verb_is_who_whatever_its_role():
    example = example_of("Prices/NNS fell/VBD", 1, "fall.01", [("ARG1", 0, 1)])
    assert questions(example) == [{"who"}]


def test_the_subject_of_a_passive_is_what():
    spans = [("ARG1", 0, 1), ("ARG0", 3, 5)]
    example = example_of("Sam/NNP was/VBD hit/VBN by/IN Jo/NNP", 2, "hit.01", spans)
    assert questions(example) == [{"what"}, {"who"}]


@pytest.mark.parametrize(
    ("phrase", "tag", "description", "expected"),
    [
        ("with/IN sticks/NNS", "MNR", "tool", {"how"}),
        ("to/IN Geneva/NNP", "GOL", "end point", {"where"}),
        ("to/IN her/PRP", "GOL", "end point", {"what"}),
        ("to/IN Lee/NNP", "GOL", "hearer", {"what", "where"}),
    ],
)
def test_a_numbered_role_goes_by_its_function_tag_and_words(phrase, tag, description, expected):
    roles = {"ARG2": Role(function_tag=tag, description=description)}
    rolesets = {"send.01": Roleset(id="send.01", name="", aliases=(), roles=roles)}
    spans = [("ARG0", 0, 1), ("ARG2", 2, 4)]
    example = example_of(f"We/PRP sent/VBD {phrase}", 1, "send.01", spans, rolesets=rolesets)
    assert questions(example)[1] == expected


def test_a_corpus_of_verbs_leaves_its_nouns_open():
    example = example_of("The/DT sale/NN ended/VBD", 2, "end.01", [("ARG1", 0, 2)], "verbs")
    assert [set(kind) for kind in example.kinds] == [{"-"}, {"-", "noun", "adjective"}, {"verb"}]


def test_a_corpus_of_content_predicates_leaves_only_auxiliaries_open():
    example = example_of("Sales/NNS have/VBP ended/VBN", 2, "end.01", [], "content")
    assert [set(kind) for kind in example.kinds] == [{"-", "auxiliary"}] * 2 + [{"verb"}]


def test_a_place_preposition_stays_open_where_the_roleset_is_unknown():
    spans = [("ARG0", 0, 1), ("ARG3", 2, 4)]
    example = example_of("We/PRP stayed/VBD in/IN Peoria/NNP", 1, "stay.01", spans)
    assert questions(example)[1] == {"where", "what"}


@pytest.mark.parametrize(
    ("fused", "verb"), [("wanna", "wan"), ("isnt", "is"), ("Let's", "Let"), ("I'm", "'m")]
)
def test_a_fused_word_marked_whole_teaches_its_verb(fused, verb):
    event = {"predicate": {"start": 0, "end": len(fused)}, "answers": []}
    document = parse_answers({"text": f"{fused} there", "events": [event]})
    (example,) = gold_examples(document, "events", {})
    assert example.words[example.predicates[0].index] == verb


def test_labels_follow_their_words_through_noise():
    tagged = "The/DT 1/CD stopped/VBD the/DT 2/CD ,/, 3/CD ./."
    example = example_of(tagged, 2, "stop.01", [("ARG0", 0, 2), ("ARG1", 3, 5), ("ARGM-TMP", 6, 7)])
    rewritten = [add_noise(example, Random(seed)) for seed in range(300)]
    rewritten.append(run_on(example, example, Random(0)))
    assert len({tuple(item.words) for item in rewritten}) > 100
    for item in rewritten:
        assert len(item.words) == len(item.tags) == len(item.kinds)
        for predicate in item.predicates:
            assert item.words[predicate.index].lower() == "stopped"
            assert [item.words[span.end - 1] for span in predicate.spans] == ["1", "2", "3"]


def test_the_loss_of_a_distribution_a_choice_and_nothing():
    logits = torch.tensor([[0.5, 0.25, 0.25]] * 3).log()
    beliefs = torch.tensor([[0.5, 0.5, 0.0], [1.0, 1.0, 0.0], [0.0, 0.0, 0.0]])
    expected = -torch.tensor([(0.5 * 0.25) ** 0.5, 0.75, 1.0]).log()
    torch.testing.assert_close(belief_loss(logits, beliefs), expected)
