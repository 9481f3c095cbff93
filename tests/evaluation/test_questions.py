from dataclasses import replace

import pytest

from karaka.document import Span
from karaka.evaluation import Score, score_qasrl, score_questions_by_span, score_questions_by_word

TEXT = "Zoë's dog , Rex , swam in the lake today"
SWAM = (5, [("who", 0, 5), ("where", 6, 9), ("when", 9, 10)])


def test_words_earn_part_credit_and_spans_do_not(labelled):
    gold = [labelled(TEXT, SWAM)]
    predicted = [labelled(TEXT, (5, [("who", 0, 4), ("where", 6, 10), ("ARGM-DIS", 4, 5)]))]
    by_word = score_questions_by_word(gold, predicted)
    assert list(by_word.by_label.items()) == [
        ("who", Score(4, 0, 0)),  # Zoë, s, dog and Rex: commas are not words.
        ("when", Score(0, 0, 1)),
        ("where", Score(3, 1, 0)),
    ]
    assert by_word.overall.f1 == 87.5
    assert score_questions_by_span(gold, predicted).overall == Score(0, 2, 3)


def test_missed_and_spurious_events_cost_all_their_words(labelled):
    predicted = labelled(TEXT, (1, [("where", 6, 9)]))
    assert score_questions_by_word([labelled(TEXT, SWAM)], [predicted]).overall == Score(0, 3, 8)


def test_only_verbs_are_events(labelled):
    predicted = labelled(TEXT, (1, [("who", 0, 1)], {"kind": "noun"}), SWAM)
    assert score_questions_by_word([labelled(TEXT, SWAM)], [predicted]).overall == Score(8, 0, 0)


def test_events_match_on_where_their_predicates_end(labelled):
    whole = (0, [("what", 1, 2)])
    (sentence,) = (gold := labelled("its cold", whole)).sentences
    clitic = replace(sentence.frames[0], predicate=Span("s", 2, 3))
    predicted = replace(gold, sentences=(replace(sentence, frames=(clitic,)),))
    assert score_questions_by_span([gold], [predicted]).overall == Score(1, 0, 0)


def test_scores_by_source(labelled):
    gold = [replace(labelled(TEXT, SWAM), source=source) for source in ("news", "posts", "news")]
    scores = score_questions_by_span(gold, [gold[0], gold[1], labelled(TEXT)])
    assert scores.by_source == {"news": Score(3, 0, 3), "posts": Score(3, 0, 0)}


@pytest.mark.parametrize(
    ("questions", "answers", "expected"),
    [
        ([("where", [[6, 10]])], [("where", 6, 8)], (1, 0, 0)),
        ([("where", [[6, 9]])], [("where", 7, 10)], (1, 0, 0)),
        ([("where", [[6, 9]])], [("where", 8, 9)], (0, 1, 1)),
        ([("where", [[6, 9]])], [("when", 6, 9)], (0, 1, 1)),
        ([("what", [[0, 2], [3, 4]])], [("who", 3, 4)], (1, 0, 0)),
        ([("what", [[0, 2], [3, 4]])], [("who", 0, 2), ("who", 3, 4)], (1, 1, 0)),
        ([("who", [[0, 2]]), ("what", [[0, 2]])], [("who", 0, 2)], (1, 0, 1)),
        # The first answer fits both questions, and must leave the first one to the second.
        ([("who", [[0, 2], [3, 4]]), ("who", [[0, 2]])], [("who", 0, 2), ("who", 3, 4)], (2, 0, 0)),
        ([("how long", [[9, 10]])], [("when", 9, 10)], (1, 0, 0)),
        ([("how much", [[9, 10]])], [("what", 9, 10), ("ARGM-DIS", 4, 5)], (1, 0, 0)),
        ([], [("who", 0, 2)], (0, 1, 0)),
    ],
)
def test_qasrl(labelled, counts, questions, answers, expected):
    asked = [{"predicate": 5, "question": word, "spans": spans} for word, spans in questions]
    gold = replace(labelled(TEXT, predicates=(5,)), columns={"questions": asked})
    not_asked_about = (1, [("who", 0, 1)])
    predicted = labelled(TEXT, not_asked_about, (5, answers))
    assert counts(score_qasrl([gold], [predicted]).overall) == expected
