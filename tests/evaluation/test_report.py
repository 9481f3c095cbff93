import json
from dataclasses import replace

import pytest

from karaka.document import Constituent
from karaka.errors import InputError
from karaka.evaluation import evaluate, evaluate_predictions, headline, with_predicates_given

TEXT = "Ann sold the boat to buy bread"
SOLD = (1, [("ARG0", 0, 1), ("ARG1", 2, 4)], {"roleset": "sell.01"})
BUY = (5, [("ARG0", 0, 1), ("ARG1", 6, 7)], {"roleset": "buy.01"})
ANSWERS = (1, [("who", 0, 1), ("what", 2, 4), ("why", 4, 7)])
TREE = (Constituent("S", 0, 7), Constituent("NP", 0, 1))


@pytest.fixture
def labeler(labelled):
    class FindsOneVerb:
        """Takes the first word for the doer of each predicate, and finds only the second word."""

        def __init__(self):
            self.inputs = []

        def pipe(self, documents):
            for document in documents:
                self.inputs.append(document)
                sentence = (document.sentences or labelled(document.text).sentences)[0]
                heads = (1,) if sentence.predicates is None else sentence.predicates
                frames = [(h, [("ARG0 who", 0, 1, 0.75)], {"roleset": "sell.01"}) for h in heads]
                yield labelled(document.text, *frames, tree=sentence.tree)

    return FindsOneVerb()


def test_roles_are_scored_with_predicates_given_and_end_to_end(labelled, labeler):
    gold = [labelled(TEXT, SOLD, BUY)]
    report = evaluate(labeler, gold)
    assert json.loads(json.dumps(report)) == report
    assert report["roles_given"]["f1"] == headline(labeler, gold) == pytest.approx(200 / 3)
    assert report["roles_end_to_end"]["f1"] == 40
    assert report["predicates"]["recall"] == 50
    assert report["senses"]["accuracy"] == 50
    assert report["calibration_error"] == 0.25
    assert report["unannotated_kinds"] == ["auxiliary", "noun", "adjective"]
    assert report["roles_given"]["predicates_given"] and report["senses"]["predicates_given"]
    assert not report["roles_end_to_end"]["predicates_given"]
    assert not report.keys() & {"questions_by_word", "qasrl"}


def test_the_model_sees_no_gold_label(labelled, labeler):
    gold = labelled(TEXT, SOLD, tree=TREE, tags=("NN",) * 7, predicates=(1,))
    assert "brackets" not in evaluate(labeler, [gold])
    assert labeler.inputs == [labelled(TEXT, predicates=(1,)), labelled(TEXT)]


def test_answers_are_scored_from_raw_text(labelled, labeler):
    gold = [labelled(TEXT, ANSWERS)]
    report = evaluate(labeler, gold)
    assert [document.sentences for document in labeler.inputs] == [()]
    assert report["questions_by_word"]["f1"] == headline(labeler, gold) == pytest.approx(200 / 7)
    assert report["questions_by_span"]["f1"] == 50
    assert not report.keys() & {"roles_given", "calibration_error"}


def test_qasrl_is_scored_with_predicates_given(labelled, labeler):
    questions = [{"predicate": 5, "question": "who", "spans": [[0, 1]]}]
    gold = [replace(labelled(TEXT), columns={"questions": questions})]
    assert evaluate(labeler, gold)["qasrl"]["f1"] == headline(labeler, gold) == 100


def test_a_carried_column_named_questions_is_not_qasrl(labelled):
    gold = [replace(labelled(TEXT, ANSWERS), columns={"questions": ["Why?"]})]
    assert evaluate_predictions(gold, gold)["questions_by_word"]["f1"] == 100


def test_results_count_as_given_only_if_they_were_given_the_gold_predicates(labelled):
    gold = [labelled(TEXT, SOLD)]
    assert "roles_given" in evaluate_predictions(gold, [labelled(TEXT, SOLD, predicates=(1,))])
    others = evaluate_predictions(gold, [labelled(TEXT, SOLD, BUY, predicates=(1, 5))])
    assert others["roles_end_to_end"]["excess"] == 2


def test_a_score_must_be_a_probability(labelled):
    with pytest.raises(InputError, match=r"'Ann' is 7\.5, not a probability"):
        evaluate_predictions([labelled(TEXT, SOLD)], [labelled(TEXT, (1, [("ARG0", 0, 1, 7.5)]))])


def test_a_sentence_without_frames_is_given_no_predicates(labelled):
    assert with_predicates_given(labelled(TEXT)).sentences[0].predicates == ()
    assert with_predicates_given(labelled(TEXT, SOLD, BUY)).sentences[0].predicates == (1, 5)


def test_gold_without_labels_is_refused(labelled, labeler):
    with pytest.raises(InputError, match="no roles or answers"):
        evaluate(labeler, [labelled(TEXT)])


def test_brackets_need_trees_on_both_sides(labelled):
    gold = [labelled(TEXT, SOLD, tree=TREE)]
    assert evaluate_predictions(gold, [labelled(TEXT, tree=TREE[:1])])["brackets"]["recall"] == 50
    assert "brackets" not in evaluate_predictions(gold, [labelled(TEXT, SOLD)])


def test_calibration_weighs_each_bin_by_its_size(labelled):
    sure = [("ARG0", 0, 1, 1.0), ("ARG2", 2, 4, 0.9), ("when", 4, 5, 0.9)]
    predicted = labelled(TEXT, (1, sure), (5, [("ARG1", 6, 7, 0.2)]))
    report = evaluate_predictions([labelled(TEXT, SOLD, BUY)], [predicted])
    assert report["calibration_error"] == pytest.approx((2 * (0.95 - 0.5) + (1 - 0.2)) / 3)
    assert [bin["arguments"] for bin in report["calibration"]["bins"]] == [1, 2]


def test_a_model_without_roles_is_calibrated_on_its_questions(labelled):
    predicted = labelled(TEXT, (1, [("who", 0, 1, 0.6), ("where", 2, 4, 0.6)]))
    report = evaluate_predictions([labelled(TEXT, ANSWERS)], [predicted])
    assert report["calibration_error"] == pytest.approx(0.1)
    assert "roles_by_question" not in report


def test_no_scores_mean_no_calibration(labelled):
    gold = [labelled(TEXT, SOLD)]
    assert "calibration_error" not in evaluate_predictions(gold, gold)


def test_spans_match_exactly_in_part_or_not_at_all(labelled):
    predicted = labelled(
        TEXT, (1, [("what", 0, 1), ("what", 3, 4)]), (5, [("who", 0, 1)]), (6, [("how", 4, 6)])
    )
    spans = evaluate_predictions([labelled(TEXT, ANSWERS)], [predicted])["question_spans"]
    assert spans["predicted"] == {"spans": 4, "exact": 25, "partial": 25, "no_overlap": 50}
    third = pytest.approx(100 / 3)
    assert spans["gold"] == {"spans": 3, "exact": third, "partial": third, "no_overlap": third}


def test_roles_against_questions(labelled):
    predicted = [
        labelled(TEXT, (1, [("ARG0", 0, 1), ("ARG1", 2, 5), ("ARGM-PRP", 5, 7)])),
        labelled(TEXT, (1, [("ARG1", 0, 1), ("C-ARG1", 2, 4)])),
        labelled(TEXT),
    ]
    report = evaluate_predictions([labelled(TEXT, ANSWERS)] * 3, predicted)
    assert report["roles_by_question"] == {
        "who": {"ARG0": 50, "ARG1": 50},
        "what": {"ARG1": 100},
        "why": {"ARGM-PRP": 50, "none": 50},
    }
