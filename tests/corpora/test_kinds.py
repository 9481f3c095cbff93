import pytest

from karaka.corpora.kinds import predicate_kind
from karaka.document import Sentence
from karaka.structures.brackets import tree_from_brackets


@pytest.mark.parametrize(
    ("brackets", "kind"),
    [
        ("(NP (DT a) (VBN X) (NN fence))", "adjective"),
        ("(NP (DT a) (VP (RB newly) (VBN X)) (NN fence))", "adjective"),
        ("(VP (VBZ looks) (ADJP (VBN X)))", "adjective"),
        ("(ADJP (JJ X))", "adjective"),
        ("(NP (DT the) (VBG X))", "noun"),
        ("(NP (DT the) (VBG X) (CC and) (NN sale))", "noun"),
        ("(NP (NNS X))", "noun"),
        ("(NP (NP (NNS fences)) (VP (VBN X)))", "verb"),
        ("(NP (NP (NNS fences)) (VP (VBN X)) (PP (IN in) (NP (NN May))))", "verb"),
        ("(VP (VBD was) (VP (VBG X) (NP (NNS fences))))", "verb"),
    ],
)
def test_kind_goes_by_use(brackets, kind):
    words, tags, tree = tree_from_brackets(brackets)
    sentence = Sentence(0, 0, tags=tags, tree=tree)
    assert predicate_kind(sentence, words.index("X"), "paint.01", True) == kind


@pytest.mark.parametrize(
    ("tag", "roleset", "has_arguments", "kind"),
    [
        ("VBG", "go.04", False, "auxiliary"),
        ("VBD", "get.03", False, "auxiliary"),
        ("VBD", "get.03", True, "verb"),
        ("VB", "go.02", False, "verb"),
        ("MD", None, False, "auxiliary"),
    ],
)
def test_auxiliaries(tag, roleset, has_arguments, kind):
    assert predicate_kind(Sentence(0, 0, tags=(tag,)), 0, roleset, has_arguments) == kind
