import pytest

from karaka import Document
from karaka.frames import build_sentence
from karaka.models.protocol import Labelled, Prediction, Proposition


def frames(text, *propositions, min_score=None):
    """Each proposition is (predicate, kind, (start, end, role, question[, score]), ...)."""
    document = Document.from_words(text.split())
    prediction = Prediction(
        [
            Proposition(index, kind, None, None, [Labelled(*(*a, 0.9)[:5]) for a in arguments])
            for index, kind, *arguments in propositions
        ],
        None,
    )
    return build_sentence(document.text, document.sentences[0], prediction, min_score).frames


def labels(frame):
    return [(argument.text, argument.role, argument.question) for argument in frame.arguments]


def test_a_light_verb_takes_over_its_nouns_answers():
    made, _ = frames(
        "he made a decision on Monday",
        (1, "verb", (3, 4, "ARGM-PRR", "what")),
        (3, "noun", (0, 1, "ARG0", "who"), (1, 2, "ARGM-LVB", None), (4, 6, "ARGM-TMP", "when")),
    )
    assert labels(made) == [
        ("he", None, "who"),
        ("decision", "ARGM-PRR", "what"),
        ("on Monday", None, "when"),
    ]


def test_a_particle_is_a_field_and_no_argument():
    (frame,) = frames("call it off", (0, "verb", (1, 2, "ARG1", "what"), (2, 3, "C-V", "where")))
    assert frame.particle.text == "off"
    assert labels(frame) == [("it", "ARG1", "what")]


def test_a_continuation_shares_its_question_and_a_relative_has_none():
    arguments = (0, 1, "ARG1", "what"), (1, 2, "R-ARG0", "who"), (3, 4, "C-ARG1", "how")
    (frame,) = frames("a b said c", (2, "verb", *arguments))
    assert [argument.question for argument in frame.arguments] == ["what", None, "what"]


@pytest.mark.parametrize(
    ("subject", "negated"),
    [
        ("Nobody", True),
        ("No one", True),
        ("no pilots", True),
        ("None of them", True),
        ("No more than ten", False),
        ("No one but Ann", False),
        ("Somebody", False),
    ],
)
def test_a_negative_subject_negates(subject, negated):
    end = len(subject.split())
    (frame,) = frames(f"{subject} died", (end, "verb", (0, end, "ARG1", "who")))
    assert frame.negated is negated


@pytest.mark.parametrize(
    ("text", "role", "negated"),
    [("never ever won", "ARGM-TMP", True), ("not yet won", "ARGM-NEG", True),
     ("not only won", "ARGM-NEG", False)],
)  # fmt: skip
def test_negating_words(text, role, negated):
    assert frames(text, (2, "verb", (0, 1, role, None)))[0].negated is negated


def test_a_minimum_score_drops_arguments_but_flips_no_fact():
    arguments = (0, 1, "ARG0", "who"), (1, 2, "ARGM-MOD", None, 0.4), (2, 3, "ARGM-NEG", None, 0.4)
    (frame,) = frames("we wo n't go", (3, "verb", *arguments), min_score=0.5)
    assert labels(frame) == [("we", "ARG0", "who")]
    assert (frame.negated, frame.modal) == (True, "will")


def test_a_light_verb_is_also_found_from_its_noun():
    gave, _ = frames(
        "she gave a speech there",
        (1, "verb"),
        (3, "noun", (0, 1, "ARG0", "who"), (1, 2, "ARGM-LVB", None), (4, 5, "ARGM-LOC", "where")),
    )
    assert labels(gave) == [
        ("she", None, "who"),
        ("speech", None, "what"),
        ("there", None, "where"),
    ]
