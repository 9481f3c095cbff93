import pytest

from karaka.corpora.conll import format_props
from karaka.errors import InputError

PROPS = """\
-\t(A1*)
tidy\t(V*
-\t*)
-\t(C-A1*)
-\t(AM-TMP*)
-\t(R-A1-DSP*)

-

"""
WITH_TREES = """\
Ada    NNP (S1(S(NP*) -    (A0*)
mended VBD (VP*       mend (V*)
(      (   (NP*       -    (A1*
#      #   *))))      -    *)
"""
WITH_EVERYTHING = """\
Ada    (PER*) NNP (NP*) (S* (S(NP*) -  -    (A0*)
mended *      VBD (VP*) *   (VP*    01 mend (V*)
(      *      (   (NP*  *   (NP*    -  -    (A1*
#      *      #   *)    *)  *)))    -  -    *)
"""


def test_bare_props(read):
    first, second = read(PROPS, "gold.props")
    (frame,) = first.frames
    assert first.text == "_ _ _ _ _ _"
    assert [a.role for a in frame.arguments] == ["ARG1", "C-ARG1", "ARGM-TMP", "R-ARG1-DSP"]
    assert (frame.lemma, frame.predicate.start, frame.particle.start) == ("tidy", 2, 4)
    assert second.frames == ()


def test_props_are_written_as_they_were_read(read):
    assert "".join(format_props(d.sentences[0]) for d in read(PROPS, "gold.props")) == PROPS


@pytest.mark.parametrize(("text", "roleset"), [(WITH_TREES, None), (WITH_EVERYTHING, "mend.01")])
def test_columns_are_told_apart_by_content(read, text, roleset):
    (document,) = read(text, "train-set")
    (sentence,), (frame,) = document.sentences, document.frames
    assert sentence.tags == ("NNP", "VBD", "-LRB-", "#")
    assert sentence.tree == (("S", 0, 4), ("NP", 0, 1), ("VP", 1, 4), ("NP", 2, 4))
    assert frame.roleset == roleset
    assert [(a.role, a.text) for a in frame.arguments] == [("ARG0", "Ada"), ("ARG1", "( #")]


def test_chunks_are_not_taken_for_a_tree(read):
    (document,) = read("Ada (NP*) - (A0*)\nslept (VP*) sleep (V*)\n")
    assert (document.text, document.sentences[0].tree) == ("Ada slept", None)


def test_a_target_needs_its_column(read):
    with pytest.raises(InputError, match=r"line 3: .* 2 predicate\(s\) but 1"):
        read("-\n\nrun (V*)\nhop *\n", "gold.props")
