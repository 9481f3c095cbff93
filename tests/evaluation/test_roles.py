from dataclasses import replace
from pathlib import Path

import pytest

from karaka.corpora import read_corpus
from karaka.errors import InputError
from karaka.evaluation import Score, score_predicates, score_roles, score_senses

SCORER = Path(__file__).parent / "scorer"
TEXT = "Ann will sell the boat after repairs"
SELL = (2, [("ARG0", 0, 1), ("ARG1", 3, 5)], {"roleset": "sell.01"})
REPAIRS = (6, [("ARG1", 3, 5)], {"kind": "noun", "roleset": "repair.01"})


def test_equals_the_official_scorer():
    gold, predicted = (list(read_corpus(SCORER / f"{n}.props")) for n in ("gold", "predicted"))
    scores = score_roles(gold, predicted, predicates_given=True)

    rows = {"Overall": scores.overall, "V": scores.verb}
    rows |= {role.replace("ARG", "A"): score for role, score in scores.by_label.items()}
    ours = {
        name: f"{s.correct} {s.excess} {s.missed} {s.precision:.2f} {s.recall:.2f} {s.f1:.2f}"
        for name, s in rows.items()
    }
    lines = [line.split() for line in (SCORER / "expected.txt").read_text().splitlines()]
    assert ours == {line[0]: " ".join(line[1:]) for line in lines if len(line) == 7}
    perfect = scores.to_dict()["perfect_propositions"]
    totals = [str(len(gold)), str(scores.propositions), f"{perfect:.2f}"]
    assert totals == [line[-1] for line in lines[:3]]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([("ARG1", 0, 1), ("C-ARG1", 3, 5)], (1, 0, 0)),
        ([("C-ARG1", 0, 1), ("C-ARG1", 3, 5)], (1, 0, 0)),
        ([("ARG1", 0, 1)], (0, 1, 1)),
        ([("ARG1", 0, 1), ("ARG1", 3, 5)], (0, 2, 1)),
        ([("ARG1", 0, 1), ("ARG1", 1, 2), ("C-ARG1", 3, 5)], (0, 2, 1)),
        ([("ARG1", 0, 1), ("C-ARG1", 3, 5), ("when", 5, 7)], (1, 0, 0)),
    ],
)
def test_an_argument_is_right_only_with_all_its_parts(labelled, counts, arguments, expected):
    gold = labelled(TEXT, (2, [("ARG1", 0, 1), ("C-ARG1", 3, 5)]))
    assert counts(score_roles([gold], [labelled(TEXT, (2, arguments))]).overall) == expected


def test_missed_and_spurious_predicates_cost_their_arguments(labelled, counts):
    gold, predicted = [labelled(TEXT, SELL)], [labelled(TEXT, (4, [("ARG0", 0, 1)]))]
    assert counts(score_roles(gold, predicted).overall) == (0, 1, 2)
    assert counts(score_predicates(gold, predicted).overall) == (0, 1, 1)
    assert counts(score_roles(gold, predicted, predicates_given=True).overall) == (0, 0, 2)


def test_modals_are_never_spurious_but_other_auxiliaries_are(labelled, counts):
    auxiliary = {"kind": "auxiliary", "roleset": "be.03"}
    gold = [labelled("it may be going", (2, [], auxiliary))]
    modal = labelled("it may be going", (1, [], {"kind": "auxiliary"}), (2, [], auxiliary))
    other = labelled("it may be going", (1, [], auxiliary), (2, [], auxiliary))
    assert counts(score_predicates(gold, [modal]).overall) == (1, 0, 0)
    assert counts(score_predicates(gold, [other]).overall) == (1, 1, 0)


def test_nouns_are_spurious_only_where_the_corpus_labels_nouns(labelled, counts):
    verb, both = labelled(TEXT, SELL), labelled(TEXT, SELL, REPAIRS)
    assert counts(score_roles([verb], [both]).overall) == (2, 0, 0)
    assert counts(score_roles([verb, both], [both, both]).overall) == (5, 1, 0)
    # One stray noun among a hundred verbs does not make a corpus of nouns, yet it is scored.
    assert counts(score_predicates([verb] * 99 + [both], [both] * 100).overall) == (101, 0, 0)


def test_participles_do_not_make_a_corpus_of_adjectives(labelled, counts):
    text, tags = "broken promises hurt", ("VBN", "NNS", "VBP")
    verbs = [(0, [], {"kind": "adjective"}), (2, [])]
    predicted = labelled(text, *verbs, (1, [], {"kind": "noun"}))
    scores = score_predicates([labelled(text, *verbs, tags=tags)], [predicted])
    assert counts(scores.overall) == (2, 0, 0)


def test_kind_and_genre_go_by_the_gold(labelled, counts):
    gold = [
        replace(labelled(TEXT, SELL, REPAIRS), source="google/ewt/email/00/letter"),
        replace(labelled(TEXT, SELL), source="nw/wsj/23/wsj_2300"),
        replace(labelled(TEXT, SELL), source="letter"),
    ]
    as_verb = labelled(TEXT, SELL, (6, [("ARG1", 4, 5)]))
    scores = score_roles(gold, [as_verb, labelled(TEXT), gold[2]])
    assert scores.by_kind == {"noun": Score(0, 1, 1), "verb": Score(4, 0, 2)}
    assert scores.by_genre == {"email": Score(2, 1, 1), "nw": Score(0, 0, 2)}


def test_a_wrong_particle_costs_only_the_v_row(labelled, counts):
    plain = labelled("Ann gave up", (1, [("ARG0", 0, 1)]))
    particle = {"particle": plain.sentences[0].words[2]}
    scores = score_roles([labelled("Ann gave up", (1, [("ARG0", 0, 1)], particle))], [plain])
    assert (counts(scores.verb), counts(scores.overall), scores.perfect) == (
        (0, 1, 1),
        (1, 0, 0),
        1,
    )


@pytest.mark.parametrize("roleset", ["repair.02", "mend.01", None])
def test_a_sense_is_the_whole_roleset(labelled, roleset):
    predicted = labelled(TEXT, SELL, (6, [], {"roleset": roleset}))
    assert score_senses([labelled(TEXT, SELL, REPAIRS)], [predicted]).accuracy == 50


def test_no_predictions_score_zero(labelled):
    overall = score_roles([labelled(TEXT, SELL)], [labelled(TEXT)]).overall
    assert (overall.precision, overall.recall, overall.f1) == (0, 0, 0)


def test_other_texts_are_refused(labelled):
    gold = [labelled(TEXT, SELL)]
    with pytest.raises(InputError, match="gold has 1 records but the predictions have 2"):
        score_roles(gold, gold * 2)
    with pytest.raises(InputError, match=r"record 1 .*boat.*goat"):
        score_roles(gold, [labelled(TEXT.replace("boat", "goat"), SELL)])
