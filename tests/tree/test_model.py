import json
from dataclasses import replace

import pytest

import karaka
from karaka.corpora import read_corpus
from karaka.document import Constituent
from karaka.errors import InputError, ModelError
from karaka.evaluation import score_roles, with_predicates_given
from karaka.models.tree.settings import Settings
from karaka.structures.brackets import tree_from_brackets
from karaka.training.recipe import parse_table

pytestmark = pytest.mark.slow

TREE = "(S (NP (NNP Ann)) (VP (VBD opened) (NP (DT the) (NN box)) (PP (IN in) (NP (NNP Paris)))))"
ROLES = [("ARG0", "Ann"), ("ARG1", "the box"), ("ARGM-LOC", "in Paris")]


def document_from_brackets(text):
    return tree_from_brackets(text).to_document()


def roles(document):
    (frame,) = document.frames
    return [(argument.role, argument.text) for argument in frame.arguments]


@pytest.mark.parametrize("name", ["paper", "unpruned", "tuned"])
def test_each_recipe_learns_the_corpus(trained, corpus, name):
    gold = list(read_corpus(corpus / "test-set"))
    predicted = list(karaka.load(trained(name)).pipe(map(with_predicates_given, gold)))
    assert score_roles(gold, predicted).overall.f1 == 100


def test_conll_2005_is_labelled_and_scored_from_the_command_line(trained, corpus, command):
    gold, props, model = corpus / "test-set", corpus / "system.props", trained("paper")
    options = ("--input-format", "conll", "--given-predicates", "--model", model)
    assert command("label", gold, *options, "-o", props)[0] == 0
    assert props.read_text().startswith("-\t(A0*)\n")
    _, out, _ = command("evaluate", gold, "--predictions", props, "--predicates-given", "--json")
    assert json.loads(out)["roles_given"]["f1"] == 100


def test_scoring_on_gold_trees(trained, corpus, command):
    gold = corpus / "test-set"
    _, out, _ = command("evaluate", gold, "--model", trained("tuned"), "--gold-trees", "--json")
    report = json.loads(out)
    assert report["gold_trees"] and "brackets" not in report
    assert report["roles_given"]["f1"] == report["roles_end_to_end"]["f1"] == 100
    status, _, error = command("evaluate", gold, "--gold-trees")
    assert status == 1 and "a model that reads trees" in error


def test_a_given_tree_needs_no_other_model(trained, monkeypatch):
    monkeypatch.delattr("karaka.models.families.open_default")
    given = document_from_brackets(TREE)
    (document,) = karaka.load(trained("tuned")).pipe([given])
    assert roles(document) == ROLES
    (frame,) = document.events
    assert (frame.lemma, frame.roleset, frame.who[0].text) == ("open", "open.01", "Ann")
    assert document.sentences[0].tree == given.sentences[0].tree


@pytest.mark.parametrize("name", ["paper", "tuned"])
def test_arguments_are_phrases_of_the_given_tree(trained, name):
    attached_low = TREE.replace("(NN box))", "(NN box)") + ")"
    (document,) = karaka.load(trained(name)).pipe([document_from_brackets(attached_low)])
    assert ("ARG0", "Ann") in roles(document)
    assert {text for _, text in roles(document)} <= {"Ann", "the box in Paris"}


def test_raw_text_gets_the_default_models_trees_and_predicates(trained, default_labeler):
    text = "Ann opened the box in Paris."
    labeler = karaka.load(trained("tuned"))
    document = labeler(text)
    assert roles(document)[0] == ROLES[0]
    assert document.frames[0].roleset == default_labeler(text).frames[0].roleset
    assert document.sentences[0].tree is None
    assert labeler.parse(text) == default_labeler.parse(text)


def test_given_trees_and_raw_text_share_a_batch(trained):
    labeler = karaka.load(trained("tuned"))
    untagged = document_from_brackets(TREE)
    untagged = replace(untagged, sentences=(replace(untagged.sentences[0], tags=None),))
    inputs = [document_from_brackets(TREE), "Tom cleaned the gate.", "", untagged]
    inputs.append(document_from_brackets("(S (VP (VBD opened)))"))
    assert list(labeler.pipe(inputs)) == [next(labeler.pipe([item])) for item in inputs]


def test_a_tree_that_does_not_fit_its_words_is_refused(trained):
    labeler, document = karaka.load(trained("tuned")), document_from_brackets(TREE)
    for change in {"tree": (Constituent("S", 0, 9),)}, {"tags": ("NN",)}:
        broken = replace(document, sentences=(replace(document.sentences[0], **change),))
        with pytest.raises(InputError):
            list(labeler.pipe([broken]))


def test_margin_scores_do_not_pass_for_probabilities(trained):
    with pytest.raises(ModelError, match="not probabilities"):
        karaka.load(trained("paper"), min_score=0.5)


@pytest.mark.parametrize("table", [{"decoding": "beam"}, {"node_width": 0}, {"vector_width": 9}])
def test_bad_settings_are_named(table):
    with pytest.raises(InputError, match=next(iter(table))):
        parse_table(Settings, {"vectors": "vectors.txt"} | table, "recipe")


def test_a_file_of_trees_is_labelled(trained, command, tmp_path):
    path = tmp_path / "own.mrg"
    path.write_text(f"{TREE}\n{TREE[:-1]}\n")
    status, out, error = command("label", path, "--model", trained("tuned"), "--format", "jsonl")
    assert roles(karaka.Document.from_dict(json.loads(out.splitlines()[0]))) == ROLES
    assert status == 1 and "line 2: '(S' is never closed" in error


def test_a_sentence_of_many_clauses_is_labelled_like_a_short_one():
    clause = "(S (NP (NNS dogs)) (VP (VBP chase) (NP (NNS cats)))) "
    given = document_from_brackets(f"(S {'(CC and) '.join([clause] * 400)})")
    given = replace(given, sentences=(replace(given.sentences[0], predicates=(1597,)),))
    (document,) = karaka.load("tree").pipe([given])
    assert roles(document) == [("ARG0", "dogs"), ("ARG1", "cats")]
