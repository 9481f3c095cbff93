from dataclasses import replace

import pytest

from karaka.corpora.conll import format_document, format_sentence
from karaka.document import Argument, Document, Frame
from karaka.errors import InputError

PROPBANK = """\
farm 0 0 Ada   NNP (TOP(S(NP*) -    -       *    (ARG0*)
farm 0 1 did   VBD (VP*        do   do.01   (V*) *
farm 0 2 n't   RB  *           -    -       *    (ARGM-NEG*)
farm 0 3 Lock  VB  (VP*        Lock lock.04 *    (V*)
farm 0 4 -LRB- -LRB- (NP*      -    -       *    (ARG1*
farm 0 5 it    PRP *)          -    -       *    *)
farm 0 6 up    RP  (PRT*)))    -    -       *    (C-V*)
farm 0 7 /.    .   *))         -    -       *    *

farm 1 0 Oh    UH  (TOP(INTJ*)) -   -
"""
ONTONOTES = """\
#begin document (nw/farm); part 000
nw/farm 0 0 Geese NNS (TOP(S(NP*) goose -  1 Ada *     (ARG0*) (3)
nw/farm 0 1 honk  VBP (VP*)       honk  01 - Ada *     (V*)    -
nw/farm 0 2 ''    ''  *))         -     -  - Ada *     *       -

nw/farm 0 0 Ada   NNP (TOP(NP*))  -     -  - -   (PERSON*)     -

#end document
"""


def roles(frame):
    return [(argument.role, argument.text) for argument in frame.arguments]


def test_propbank_layout(read):
    first, second = read(PROPBANK)
    assert (first.text, first.source, first.id) == ("Ada did n't Lock ( it up .", "farm", "1")
    assert first.sentences[0].tags[:2] == ("NNP", "VBD")
    assert first.sentences[0].tree[:3] == (("S", 0, 8), ("NP", 0, 1), ("VP", 1, 7))
    did, lock = first.frames
    assert (did.kind, did.arguments) == ("auxiliary", ())
    assert (lock.kind, lock.lemma, lock.roleset) == ("verb", "lock", "lock.04")
    assert (lock.predicate.text, lock.particle.text, lock.negated) == ("Lock", "up", True)
    assert roles(lock) == [("ARG0", "Ada"), ("ARGM-NEG", "n't"), ("ARG1", "( it")]
    assert (second.text, second.frames) == ("Oh", ())


def test_conll2012_layout(read):
    first, second = read(ONTONOTES, "farm.v4_gold_conll")
    (honk,) = first.frames
    assert (first.text, first.source) == ('Geese honk "', "nw/farm")
    assert (honk.roleset, roles(honk)) == ("honk.01", [("ARG0", "Geese")])
    assert (second.text, second.frames) == ("Ada", ())


def test_a_span_with_two_labels_keeps_the_outer(read):
    (document,) = read("d 0 0 It - - - - (ARG0(ARG1*))\nd 0 1 ran - - run run.01 (V*)\n")
    assert roles(document.frames[0]) == [("ARG0", "It")]


def test_written_columns_read_back(read):
    documents = read(PROPBANK)
    written = "".join(format_document(document, "farm") for document in documents)
    assert read(written) == documents


def test_writer_needs_no_tags_tree_roles_or_rolesets(read):
    document = Document.from_words(["#1", "New York", "yeeted", "away", "-", "today"])
    (sentence,) = document.sentences
    words = sentence.words
    arguments = (
        Argument(words[1].text, words[1].start, words[1].end, "ARG0", "who"),
        Argument(words[5].text, words[5].start, words[5].end, None, "when"),
    )
    frames = (Frame(words[2], arguments=arguments, particle=words[3]), Frame(words[4], lemma="-"))
    (back,) = read(format_sentence(replace(sentence, frames=frames), "my post"))
    assert (back.text, back.source) == ("#1 New_York yeeted away - today", "my_post")
    assert (back.sentences[0].tags, back.sentences[0].tree) == (None, None)
    yeeted, dash = back.frames
    assert (yeeted.lemma, yeeted.roleset, yeeted.particle.text) == (None, None, "away")
    assert roles(yeeted) == [("ARG0", "New_York")]
    assert dash.predicate.text == "-"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(ARGM-NEG*)", "", "line 3: 9 columns, but"),
        ("(ARGM-NEG*)", "(ARGM-NEG*", "line 3: .* never closed"),
        ("(PRT*)))", "(PRT*))", r"line 1: '\(TOP' is never closed"),
        ("do   do.01", "- -", r"line 1: .* 1 predicate\(s\) but 2"),
        ("farm 0 5", "farm 0 9", "line 6: expected word number 5"),
        ("farm 0 0", "farm 0 1", "line 1: expected word number 0"),
        ("Oh ", "[WORD] ", "line 10: a skeleton"),
    ],
)
def test_faults_name_their_line(read, old, new, message):
    with pytest.raises(InputError, match=f"corpus.conll, {message}"):
        read(PROPBANK.replace(old, new))
